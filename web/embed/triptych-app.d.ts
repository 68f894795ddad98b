// The app's wasm.

export * from "../glue/triptych-app.js";
export { default } from "../glue/triptych-app.js";
