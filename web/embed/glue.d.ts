// The bundle of web/glue/glue.ts.

export * from "../glue/glue.ts";
