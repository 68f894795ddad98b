// A program of four buffers: the cost of its frame beside the browser's own WebGL 2, and its memory over many frames.

import type { Browser, Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { readFileSync } from "node:fs";
import { fragmentOf } from "../../e2e/support/links.ts";
import { difference, pixelsOf } from "../../e2e/support/pictures.ts";
import { CONTEXT, expect, Playground, test } from "../../e2e/support/playground.ts";
import type * as inPage from "../shadertoy/page.ts";
import type { Pass, Size } from "../shadertoy/program.ts";
import { cells, compareCosts, exposePicture, ourFrame } from "./measure.ts";

declare const survey: typeof inPage;
declare const theirFrame: ReturnType<typeof inPage.load>;

const SIZE: Size = [640, 360];
const COMMON = readFileSync("bench/shaders/smoke.glsl", "utf8");
/** Each pass calls the function of its name in Common, and reads the passes with these ids. */
const STEPS = [
  { name: "carry", id: 257, reads: [260] },
  { name: "press", id: 258, reads: [257, 259] },
  { name: "press", id: 259, reads: [257, 258] },
  { name: "settle", id: 260, reads: [257, 259] },
  { name: "show", id: 37, reads: [260] },
];

const PASSES: Pass[] = [
  { type: "common", code: COMMON, inputs: [] },
  ...STEPS.map(({ name, id, reads }): Pass => {
    const sampler = { filter: "linear", wrap: "clamp", vflip: "true" };
    const channels = reads.map((_, channel): string => `iChannel${channel}`).join(", ");
    return {
      type: name === "show" ? "image" : "buffer",
      code: `void mainImage(out vec4 color, vec2 at) { color = ${name}(at, ${channels}); }`,
      inputs: reads.map((read, channel) => ({ channel, id: read, ctype: "buffer", sampler })),
      outputs: [{ id }],
    };
  }),
];

/** Opens the program, paused at its first frame. */
async function open(page: Page, [width, height]: Size): Promise<Playground> {
  const play = new Playground(page);
  await page.goto(`./${fragmentOf({ program: { files: [{ name: "a.glsl", text: "" }] } })}`);
  await page.evaluate(exposePicture);
  await play.open("smoke.json", JSON.stringify({ Shader: { renderpass: PASSES } }));
  await play.button("Pause").click();
  await play.button("Rewind").click();
  await play.button("Size, output and range").click();
  await play.field("Width").fill(String(width));
  await play.field("Width").press("Enter");
  await expect(play.canvas).toHaveAttribute("width", String(width));
  await play.field("Height").fill(String(height));
  await page.keyboard.press("Escape");
  await expect(play.canvas).toHaveAttribute("height", String(height));
  await play.drawn();
  return play;
}

/** Runs in the page. A module that has been started gives its exports again. */
async function wasmBytes(): Promise<number> {
  const base = document.querySelector<HTMLLinkElement>("#main-script")!.href;
  const modules = await Promise.all(["app", "webgpu"].map((name) => import(new URL(`triptych-${name}.js`, base).href)));
  const started: { memory: WebAssembly.Memory }[] = await Promise.all(modules.map((module) => module.default()));
  return started.reduce((sum, each): number => sum + each.memory.buffer.byteLength, 0);
}

/** In MiB: the page's wasm, its JavaScript heap, and what all of Chromium's processes have resident. */
async function memory(page: Page, browser: Browser): Promise<number[]> {
  await page.requestGC();
  const session = await page.context().newCDPSession(page);
  const wasm = await page.evaluate(wasmBytes);
  const heap = await session.send("Runtime.getHeapUsage");
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const resident = processInfo.map(({ id }): number => 1024 * Number(/RssAnon:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))![1]));
  return [wasm, heap.usedSize, resident.reduce((sum, each): number => sum + each)].map((bytes): number => bytes / 2 ** 20);
}

test.use({ contextOptions: { ...CONTEXT, bypassCSP: true } });

test("frame time with four buffers @both", async ({ page, browser }): Promise<void> => {
  const play = await open(page, SIZE);
  const { outputFiles } = buildSync({ entryPoints: ["bench/shadertoy/page.ts"], bundle: true, globalName: "survey", write: false });
  await page.addScriptTag({ content: outputFiles[0]!.text });
  const theirs = await page.evaluate(({ passes, size }): number[] => {
    Object.assign(globalThis, { theirFrame: survey.load(survey.contextOf(size), passes, size) });
    const pixels = theirFrame(0);
    const rows = Array.from({ length: size[1] }, (_, row): number[] => [...pixels.subarray(4 * size[0] * row, 4 * size[0] * (row + 1))]);
    return rows.toReversed().flat();
  }, { passes: PASSES, size: SIZE });
  expect(difference(await pixelsOf(play.canvas), Buffer.from(theirs), 2)).toBeLessThan(0.01);

  const costs = await compareCosts(browser, page, () => page.evaluate(ourFrame, SIZE), () => page.evaluate((): void => void theirFrame(0)));
  console.log(`| ${await play.canvas.getAttribute("data-backend")} | Four buffers | ${cells(costs)} |`);
});

test("memory over 10,000 frames", async ({ page, browser }): Promise<void> => {
  const play = await open(page, [16, 16]);
  for (const frame of [1000, 2000, 5000, 10_000]) {
    const shown = await play.canvas.getAttribute("data-frames");
    await play.field("Frame").fill(String(frame));
    await expect(play.canvas).not.toHaveAttribute("data-frames", shown!);
    await expect(play.canvas).toHaveAttribute("data-status", "drawn", { timeout: 600_000 });
    console.log(`| ${frame} | ${(await memory(page, browser)).map((size): string => `${size.toFixed(1)} MiB`).join(" | ")} |`);
  }
});
