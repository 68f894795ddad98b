// The cost of one frame of a ray marcher, in the playground and in the browser's own WebGL 2. Both draw in software, so
// the cost is the processor time of all Chromium's processes, which other work on the machine hardly changes.

import { readFileSync } from "node:fs";
import { difference, drawInBrowser, pixelsOf, shadertoyValues, shadertoyWrapped } from "../../e2e/support/pictures.ts";
import { CONTEXT, expect, Playground, test } from "../../e2e/support/playground.ts";
import type { OpenRenderer, Picture } from "../../web/renderer/types.ts";

const MARCHER = readFileSync("e2e/picture/shadertoy/arches.glsl", "utf8");
const SIZE: [number, number] = [320, 180];
const ROUNDS = 5;

declare global {
  /** The playground's own picture. */
  var shown: Picture;
}

async function exposePicture(): Promise<void> {
  const { openRenderer } = (await import(new URL("renderer.js", document.querySelector<HTMLLinkElement>("#main-script")!.href).href)) as { openRenderer: OpenRenderer };
  const probe = (await openRenderer())!.picture((): void => {});
  const prototype = Object.getPrototypeOf(probe) as Picture;
  const { setPasses } = prototype;
  prototype.setPasses = function (passes: Uint8Array): void {
    Object.assign(globalThis, { shown: this });
    setPasses.call(this, passes);
  };
}

function supersampled(side: number): string {
  return `${MARCHER.replace("mainImage", "trace")}
    void mainImage(out vec4 sum, vec2 at) {
      sum = vec4(0);
      for (int n = ZERO; n < ${side * side}; n++) {
        vec4 colour;
        trace(colour, at + vec2(n % ${side}, n / ${side}) / ${side}.0);
        sum += colour / ${side * side}.0;
      }
    }`;
}

async function ourFrame([width, height]: [number, number]): Promise<void> {
  await shown.draw(width, height, new Uint8Array());
  await shown.finish();
  document.querySelector<HTMLCanvasElement>("canvas[data-status]")!.getContext("2d")!.getImageData(0, 0, 1, 1);
}

function theirFrame(): void {
  const gl = reference!;
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b): number => a - b)[numbers.length >> 1]!;
}

test.use({ contextOptions: CONTEXT });

for (const side of [1, 5]) {
  test(`frame time with ${side * side} rays a pixel @both`, async ({ page, browser }): Promise<void> => {
    const [play, source] = [new Playground(page), supersampled(side)];
    await page.goto("./");
    await page.evaluate(exposePicture);
    await play.load(source, { view: { size: SIZE } });
    const values = shadertoyValues(SIZE, 0);
    const theirs = await drawInBrowser(page, shadertoyWrapped(source), { size: SIZE, values, textures: [], filter: "linear" });
    expect(difference(await pixelsOf(play.canvas), theirs, 2)).toBeLessThan(0.01);

    const session = await browser.newBrowserCDPSession();
    const spent = async (): Promise<number> => {
      const { processInfo } = await session.send("SystemInfo.getProcessInfo");
      return processInfo.reduce((sum, each): number => sum + each.cpuTime * 1000, 0);
    };
    const cost = async (frame: typeof ourFrame | typeof theirFrame): Promise<number> => {
      const before = await spent();
      await page.evaluate(frame, SIZE);
      return (await spent()) - before;
    };
    const rounds: [number, number][] = [];
    while (rounds.length < ROUNDS) rounds.push([await cost(ourFrame), await cost(theirFrame)]);
    const [ours, browsers] = [0, 1].map((column): string => median(rounds.map((round): number => round[column]!)).toFixed(0));
    const ratio = median(rounds.map((round): number => round[0] / round[1])).toFixed(2);
    console.log(`| ${await play.canvas.getAttribute("data-backend")} | ${side * side} | ${ours} ms | ${browsers} ms | ${ratio} |`);
  });
}
