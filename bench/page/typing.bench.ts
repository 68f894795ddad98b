// From a keystroke to the listing and to the picture, and the longest task of the main thread while typing.

import type { Browser, Page } from "@playwright/test";
import { loadavg } from "node:os";
import type { Playground } from "../../e2e/support/playground.ts";
import { expect, test } from "../../e2e/support/visits.ts";
import { shader } from "./shader.ts";

const KEYSTROKES = 7;
const BURST = { keystrokes: 30, gapMs: 120 };

const COUNTS = ".listing-pane .foot .clipped";

const SIZE = [320, 200];

const median = (times: number[]) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);
const load = () => `load average ${loadavg()[0].toFixed(1)}`;

async function prepare(play: Playground, lines: number, text = shader(lines)): Promise<void> {
  const scene = { program: { files: [{ name: "long.frag", text }] }, view: { size: SIZE } };
  await play.open("scene.json", JSON.stringify({ triptych: 1, scene }));
  await expect(play.page.locator(COUNTS)).toContainText(`${lines / 10 + 1} functions`);
  await play.source.content.press("ControlOrMeta+End");
  for (const _ of "seed))); }") await play.page.keyboard.press("ArrowLeft");
}

/** Milliseconds from each key's event to the frame after an element has changed, and is not pending. */
async function timeKeystrokes(page: Page, watched: string): Promise<number[]> {
  const times: number[] = [];
  while (times.length < KEYSTROKES) {
    const measure = await page.evaluateHandle((selector) => {
      const element = document.querySelector<HTMLElement>(selector);
      const pressed = new Promise<number>((done) =>
        addEventListener("keydown", (event) => done(event.timeStamp), { once: true, capture: true }),
      );
      const changed = new Promise((done) => {
        const observer = new MutationObserver(() => element.dataset.status !== "pending" && done(observer.disconnect()));
        observer.observe(element, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-status"] });
      });
      return { time: changed.then(() => new Promise(requestAnimationFrame)).then(async () => performance.now() - (await pressed)) };
    }, watched);
    await page.keyboard.press("~");
    times.push(await measure.evaluate(({ time }) => time));
  }
  return times;
}

/** Runs in an empty page: the milliseconds from each source to the frame after the browser's own WebGL 2 has drawn it. */
async function timeInWebGl({ sources, size: [width, height] }: { sources: string[]; size: number[] }): Promise<number[]> {
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width, height }));
  const gl = canvas.getContext("webgl2", { antialias: false });
  const compiled = (stage: number, text: string): WebGLShader => {
    const made = gl.createShader(stage);
    gl.shaderSource(made, text);
    gl.compileShader(made);
    return made;
  };
  const cover = compiled(gl.VERTEX_SHADER, "#version 300 es\nvoid main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }");
  const times: number[] = [];
  for (const source of sources) {
    const [start, program] = [performance.now(), gl.createProgram()];
    gl.attachShader(program, cover);
    gl.attachShader(program, compiled(gl.FRAGMENT_SHADER, source));
    gl.linkProgram(program);
    gl.useProgram(program);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    if (gl.getError()) throw new Error("WebGL 2 did not draw");
    await new Promise(requestAnimationFrame);
    times.push(performance.now() - start);
  }
  return times;
}

/** The CPU time, in milliseconds, of each task of the main thread during an action. Other programs do not add to it. */
async function tasks(browser: Browser, page: Page, action: () => Promise<void>): Promise<number[]> {
  await browser.startTracing(page, { categories: ["disabled-by-default-devtools.timeline", "__metadata"] });
  await action();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const mainThreads = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid));
  return traceEvents.filter(({ name, tid }) => name === "RunTask" && mainThreads.has(tid)).map(({ tdur = 0 }) => tdur / 1000);
}

for (const lines of [100, 5000]) {
  test(`the listing of ${lines} lines @listing`, async ({ visit, browser }) => {
    const play = await visit();
    const { page } = play;
    await play.drawn();
    // Each edit is still lowered, but a software driver takes minutes to compile 5,000 lines.
    await page.locator(".stage").evaluate((stage: HTMLElement) => (stage.hidden = true));
    await prepare(play, lines);
    const times = await timeKeystrokes(page, COUNTS);

    const instructions = async () => parseInt(await page.locator(COUNTS).textContent());
    const atEnd = (await instructions()) + BURST.keystrokes;
    const burst = await tasks(browser, page, async () => {
      await page.keyboard.type("~".repeat(BURST.keystrokes), { delay: BURST.gapMs });
      await expect.poll(instructions).toBe(atEnd);
    });
    console.log(`${lines} lines, ${atEnd} instructions, ${await play.listing.rows().count()} rows in the DOM, ${load()}
  keystroke to listing: ${median(times)} ms (median of ${KEYSTROKES})
  longest task in ${BURST.keystrokes} keystrokes ${BURST.gapMs} ms apart: ${Math.max(...burst).toFixed(0)} ms of CPU time`);
  });
}

for (const lines of [100, 500]) {
  test(`the picture of ${lines} lines`, async ({ visit, context }) => {
    const [play, text] = [await visit(), shader(lines, "webgl")];
    await prepare(play, lines, text);
    await play.drawn();
    const ours = median(await timeKeystrokes(play.page, "canvas[data-status]"));
    await play.page.close();
    const sources = Array.from({ length: KEYSTROKES }, (_, typed) => text.replace("seed))); }", `${"~".repeat(typed + 1)}$&`));
    const theirs = median(await (await context.newPage()).evaluate(timeInWebGl, { sources, size: SIZE }));
    console.log(`${lines} lines, ${load()}
  keystroke to picture: ${ours} ms, and ${theirs} ms in the browser's WebGL 2: ${(ours / theirs).toFixed(2)}× (medians of ${KEYSTROKES})`);
  });
}
