import { readFileSync } from "node:fs";
import { initSync } from "./triptych-package.js";

export { compile } from "./compiler.ts";

initSync({ module: readFileSync(new URL("./triptych-package_bg.wasm", import.meta.url)) });
