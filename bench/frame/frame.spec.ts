// The time of one frame of a heavy ray marcher, in the playground and in the browser's own WebGL 2. It prints a ratio
// and asserts nothing about it.

import { readFileSync } from "node:fs";
import { difference, drawInBrowser, pixelsOf, shadertoyValues, shadertoyWrapped } from "../../e2e/support/pictures.ts";
import { CONTEXT, expect, Playground, test } from "../../e2e/support/playground.ts";
import type { OpenRenderer, Picture } from "../../web/renderer/types.ts";

const SOURCE = readFileSync(process.env.TRIPTYCH_SHADER ?? "e2e/picture/shadertoy/arches.glsl", "utf8");
const SIZE: [number, number] = [320, 180];
const ROUNDS = 15;

declare global {
  /** The playground's own picture. */
  var shown: Picture;
}

async function exposePicture(): Promise<void> {
  const { openRenderer } = (await import(new URL("renderer.js", location.href).href)) as { openRenderer: OpenRenderer };
  const probe = (await openRenderer())!.picture(document.createElement("canvas"));
  const prototype = Object.getPrototypeOf(probe) as Picture;
  const { setProgram } = prototype;
  prototype.setProgram = function (program: Uint8Array): void {
    Object.assign(globalThis, { shown: this });
    setProgram.call(this, program);
  };
}

/** Milliseconds from asking for a frame until one of its pixels has been read from the canvas: ours, then the browser's. */
async function timeBoth([width, height]: [number, number]): Promise<[number, number]> {
  const start = performance.now();
  await shown.draw(width, height, new Uint8Array());
  document.querySelector<HTMLCanvasElement>("canvas[data-status]")!.getContext("2d")!.getImageData(0, 0, 1, 1);
  const between = performance.now();
  const gl = reference!;
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return [between - start, performance.now() - between];
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b): number => a - b)[numbers.length >> 1]!;
}

test.use({ contextOptions: CONTEXT });

test("frame time @both", async ({ page }): Promise<void> => {
  const play = new Playground(page);
  await page.goto("./");
  await page.evaluate(exposePicture);
  await play.load(SOURCE, { view: { size: SIZE } });
  const values = shadertoyValues(SIZE, 0);
  const theirs = await drawInBrowser(page, shadertoyWrapped(SOURCE), { size: SIZE, values, textures: [], filter: "linear" });
  expect(difference(await pixelsOf(play.canvas), theirs, 2)).toBeLessThan(0.01);

  const rounds: [number, number][] = [];
  while (rounds.length < ROUNDS) rounds.push(await page.evaluate(timeBoth, SIZE));
  const [ours, browsers] = [0, 1].map((side): string => median(rounds.map((round): number => round[side]!)).toFixed(0));
  const ratio = median(rounds.map((round): number => round[0] / round[1])).toFixed(2);
  console.log(`| ${await play.canvas.getAttribute("data-backend")} | ${ours} ms | ${browsers} ms | ${ratio} |`);
});
