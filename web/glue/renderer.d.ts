// The bundle of web/renderer.

export const openRenderer: import("../renderer/types.ts").OpenRenderer;
