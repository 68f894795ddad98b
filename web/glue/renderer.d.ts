// The bundle of web/renderer.

export * from "../renderer/renderer.ts";
