// Usage: rehearse.ts FOLDER SHADER…
// Has the worker in FOLDER take each shader to its first picture, and writes which functions ran to FOLDER/profile.
// FOLDER also has instrumented.wasm, the worker as `wasm-split --instrument` gives it.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

interface Worker {
  initSync(options: { module: Uint8Array }): Exports;
  firstRequests(source: string): Uint8Array[];
  answer(request: Uint8Array): Uint8Array | undefined;
}

interface Exports {
  memory: WebAssembly.Memory;
  /** Gives the profile's length, and writes it if there is room. */
  __write_profile(address: number, room: number): number;
}

const PAGE_BYTES = 65_536;

const [folder = "", ...shaders] = process.argv.slice(2);

async function start(wasm: string): Promise<[Worker, Exports]> {
  // A script holds one instance, so each gets a copy under an address of its own.
  const worker = (await import(`${pathToFileURL(join(folder, "triptych-worker.js")).href}?${wasm}`)) as Worker;
  return [worker, worker.initSync({ module: readFileSync(join(folder, wasm)) })];
}

// Another instance writes the requests, so that the code for that counts as rare.
const [asker] = await start("triptych-worker_bg.wasm");
const [answerer, exports] = await start("instrumented.wasm");
const requests = shaders.flatMap((shader): Uint8Array[] => asker.firstRequests(readFileSync(shader, "utf8")));
if (requests.length === 0) throw new Error("none of the shaders compiles");
for (const request of requests) answerer.answer(request);

const length = exports.__write_profile(0, 0);
const address = exports.memory.grow(Math.ceil(length / PAGE_BYTES)) * PAGE_BYTES;
exports.__write_profile(address, length);
writeFileSync(join(folder, "profile"), new Uint8Array(exports.memory.buffer, address, length));
