// The cost of one frame of a ray marcher, in the playground and in the browser's own WebGL 2.

import { readFileSync } from "node:fs";
import { difference, drawInBrowser, pixelsOf, shadertoyValues, shadertoyWrapped } from "../../e2e/support/pictures.ts";
import { CONTEXT, expect, Playground, test } from "../../e2e/support/playground.ts";
import { cells, compareCosts, exposePicture, ourFrame } from "./measure.ts";

const MARCHER = readFileSync("e2e/picture/shadertoy/arches.glsl", "utf8");
const SIZE: [number, number] = [320, 180];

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

function theirFrame(): void {
  const gl = reference!;
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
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

    const costs = await compareCosts(browser, page, () => page.evaluate(ourFrame, SIZE), () => page.evaluate(theirFrame));
    console.log(`| ${await play.canvas.getAttribute("data-backend")} | ${side * side} | ${cells(costs)} |`);
  });
}
