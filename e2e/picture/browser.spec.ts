// The same source through Triptych and through the browser's own WebGL 2. docs/picture.md states the tolerance.

import type { Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { difference, drawInBrowser, type Drawing, pixelsOf, sceneInputs, shadertoyValues, shadertoyWrapped } from "../support/pictures.ts";
import { expect, type Playground, test } from "../support/playground.ts";

const SIZE: [number, number] = [64, 48];
const TIME = 1.5;
/** Two pictures match if no more than this share of their pixels differs by more than so many 255ths. */
const [SHARE, TOLERANCE] = [0.01, 2];

let blank: Page;
test.beforeAll(async ({ browser }) => {
  blank = await browser.newPage();
});
test.afterAll(() => blank.close());

async function expectMatch(play: Playground, theirs: Buffer): Promise<void> {
  const colours = new Set(new Uint32Array(Uint8Array.from(theirs).buffer));
  expect(colours.size, "colours in the browser's picture").toBeGreaterThan(8);
  expect(await play.canvas.getAttribute("data-backend")).toBe(test.info().project.name);
  expect(difference(await pixelsOf(play.canvas), theirs, TOLERANCE)).toBeLessThanOrEqual(SHARE);
}

const folder = new URL("shadertoy/", import.meta.url);
for (const name of readdirSync(folder)) {
  test(`Shadertoy: ${name} @both`, async ({ play }) => {
    const source = readFileSync(new URL(name, folder), "utf8");
    const drawing: Drawing = { size: SIZE, values: {}, textures: ["iChannel0", "iChannel1"], filter: "mipmap" };
    const theirs = await drawInBrowser(blank, shadertoyWrapped(source), { ...drawing, values: shadertoyValues(SIZE, TIME) });
    await play.load(source, { inputs: sceneInputs(drawing), view: { size: SIZE, moment: { time: TIME, frame: TIME * 60 } } });
    await expectMatch(play, theirs);
  });
}

interface Transition {
  name: string;
  glsl: string;
  defaultParams: Record<string, number | boolean | number[]>;
}

function transitionWrapped(glsl: string): string {
  return `precision highp float;
    uniform sampler2D from, to;
    uniform float progress, ratio;
    vec4 getFromColor(vec2 uv) { return texture2D(from, uv); }
    vec4 getToColor(vec2 uv) { return texture2D(to, uv); }
    ${glsl}
    void main() { gl_FragColor = transition(gl_FragCoord.xy / vec2(${SIZE.join(", ")})); }`;
}

for (const { name, glsl, defaultParams } of createRequire(import.meta.url)("gl-transitions") as Transition[]) {
  test(`gl-transitions: ${name}`, async ({ play }) => {
    const source = transitionWrapped(glsl);
    const parameters = Object.entries({ ...defaultParams, progress: 0.37, ratio: SIZE[0] / SIZE[1] });
    const values = Object.fromEntries(parameters.map(([key, value]) => [key, [value].flat().map(Number)]));
    const others = [...glsl.matchAll(/uniform\s+sampler2D\s+(\w+)/g)].map((match) => match[1]);
    const drawing: Drawing = { size: SIZE, values, textures: ["from", "to", ...others], filter: "linear" };
    const theirs = await drawInBrowser(blank, source, drawing);
    await play.load(source, { inputs: sceneInputs(drawing), view: { size: SIZE } });
    await expectMatch(play, theirs);
  });
}
