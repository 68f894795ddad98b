import init from "./triptych-package.js";

export { compile } from "./compiler.ts";

// Bundlers know this form, and copy the file.
await init({ module_or_path: new URL("./triptych-package_bg.wasm", import.meta.url) });
