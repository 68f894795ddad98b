// The npm package beside @webgpu/glslang, in Chromium. Usage: main.js WORKLOADS_JSON PAGE_SCRIPT

import { chromium, type Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { launchOptions } from "../../e2e/support/browser.ts";
import type * as inPage from "./page.ts";

declare const bench: typeof inPage;

const FOLDERS = { ours: "target/npm", theirs: "bench/node_modules/@webgpu/glslang/dist/web-devel" };
const FIRST_ROUNDS = 15;
/** A new context starts processes of its own, which would compete with what is timed. */
const SETTLE_MILLISECONDS = 1000;

const [workloadsFile = "", pageScript = ""] = process.argv.slice(2);
const workloads: { name: string; shaders: inPage.Shader[] }[] = JSON.parse(readFileSync(workloadsFile, "utf8"));

const server = createServer(({ url = "" }, response): void => {
  const folder = Object.entries(FOLDERS).find(([name]) => url.startsWith(`/${name}/`))?.[1];
  response.writeHead(200, {
    "Content-Type": url.endsWith(".wasm") ? "application/wasm" : folder ? "text/javascript" : "text/html",
    "Cache-Control": "no-store",
    // An isolated page has a finer clock.
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
  });
  response.end(folder ? readFileSync(join(folder, basename(url))) : "");
});
await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
const browser = await chromium.launch(launchOptions("webgl2"));

/** Each has a context of its own, which shares no compiled code with earlier ones. */
async function freshPage(): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  await page.addScriptTag({ path: pageScript });
  // @webgpu/glslang logs its errors, and each log would cross to this process.
  await page.evaluate(() => void (console.log = console.warn = console.error = (): void => {}));
  return page;
}

const mean = (values: number[]): number => Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

function row(name: string, ours: number, theirs: number, unit: string): void {
  const show = (value: number): string => `${Number(value.toPrecision(3))} ${unit}`;
  console.log(`| ${name} | ${show(ours)} | ${show(theirs)} | ${(theirs / ours).toFixed(2)}× |`);
}

console.log(`| Chromium ${browser.version()} | Triptych | \`@webgpu/glslang\` | Ratio |\n|---|---|---|---|`);
const page = await freshPage();
const all: [number, number][] = [];
const warmRow = (name: string, times: [number, number][]): void =>
  row(`Warm: ${name}, on ${times.length}`, mean(times.map((pair) => pair[0])), mean(times.map((pair) => pair[1])), "ms");
for (const { name, shaders } of workloads) {
  const times: [number, number][] = [];
  for (const shader of shaders) {
    const pair = await page.evaluate((shader) => bench.warm(shader), shader);
    if (pair) times.push(pair);
  }
  warmRow(name, times);
  all.push(...times);
}
warmRow("all", all);
await page.close();

const shader = { stage: "frag", text: readFileSync("bench/shaders/small.frag", "utf8") };
const firsts = { triptych: [] as number[], glslang: [] as number[] };
for (let round = 0; round < FIRST_ROUNDS; round++) {
  for (const compiler of ["triptych", "glslang"] as const) {
    const fresh = await freshPage();
    await fresh.waitForTimeout(SETTLE_MILLISECONDS);
    firsts[compiler].push(await fresh.evaluate(([compiler, shader]) => bench.first(compiler, shader), [compiler, shader] as const));
    await fresh.close();
  }
}
row("First compile, with loading", median(firsts.triptych), median(firsts.glslang), "ms");

const gzipped = (file: string): number => gzipSync(readFileSync(file), { level: 9 }).length / 1000;
row("The wasm, gzipped", gzipped(`${FOLDERS.ours}/triptych-package_bg.wasm`), gzipped(`${FOLDERS.theirs}/glslang.wasm`), "KB");

await browser.close();
server.close();
