// The bundle of view.ts.

export * from "./view.ts";
