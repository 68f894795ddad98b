// The bundle of web/editor.

export * from "../editor/index.ts";
