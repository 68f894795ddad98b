// The same source through Triptych and through the browser's own WebGL 2. docs/picture.md states the tolerance.

import type { Page } from "@playwright/test";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { randomShader } from "../support/generate.ts";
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

/** `wrapped` is what the browser is given. Gives the share of pixels that differ by more than the tolerance. */
async function compare(play: Playground, source: string, wrapped: string, drawing: Drawing, tolerance = TOLERANCE): Promise<number> {
  const { size, values } = drawing;
  const fed = { ...shadertoyValues(size, TIME), time: [TIME], resolution: size };
  const theirs = await drawInBrowser(blank, wrapped, { ...drawing, values: { ...fed, ...values } });
  const colours = new Set(new Uint32Array(Uint8Array.from(theirs).buffer));
  expect(colours.size, "colours in the browser's picture").toBeGreaterThan(8);

  await play.load(source, { inputs: sceneInputs(drawing), view: { size, moment: { time: TIME, frame: TIME * 60 } } });
  expect(await play.canvas.getAttribute("data-backend")).toBe(test.info().project.name);
  return difference(await pixelsOf(play.canvas), theirs, tolerance);
}

function shadersIn(folder: string): [name: string, source: string][] {
  const path = `e2e/picture/${folder}`;
  return readdirSync(path).map((name) => [name, readFileSync(`${path}/${name}`, "utf8")]);
}

for (const [name, source] of shadersIn("shadertoy")) {
  test(`Shadertoy: ${name} @both`, async ({ play }) => {
    const drawing: Drawing = { size: SIZE, values: {}, textures: ["iChannel0", "iChannel1"], filter: "mipmap" };
    expect(await compare(play, source, shadertoyWrapped(source), drawing)).toBeLessThanOrEqual(SHARE);
  });
}

for (const [name, source] of shadersIn("webgl1")) {
  test(`WebGL 1: ${name} @both`, async ({ play }) => {
    const drawing: Drawing = { size: SIZE, values: {}, textures: ["tex", "sky"], filter: "mipmap" };
    expect(await compare(play, source, source, drawing)).toBeLessThanOrEqual(SHARE);
  });
}

for (let seed = 0; seed < Number(process.env.TRIPTYCH_SEEDS ?? 4); seed++) {
  test(`random shader ${seed} gives the same bits @both`, async ({ play }) => {
    const source = randomShader(seed);
    const drawing: Drawing = { size: [16, 12], values: {}, textures: [], filter: "linear" };
    expect(await compare(play, source, shadertoyWrapped(source), drawing, 0)).toBe(0);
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

/** The package misses one default, and two transitions are all but blank at the usual progress. */
const ADJUSTED: Record<string, Transition["defaultParams"]> = {
  burn: { color: [0.9, 0.4, 0.2] },
  CircleCrop: { progress: 0.2 },
  RectangleCrop: { progress: 0.2 },
};

for (const { name, glsl, defaultParams } of createRequire(import.meta.url)("gl-transitions") as Transition[]) {
  test(`gl-transitions: ${name}`, async ({ play }) => {
    const source = transitionWrapped(glsl);
    const parameters = Object.entries({ ...defaultParams, progress: 0.37, ratio: SIZE[0] / SIZE[1], ...ADJUSTED[name] });
    const values = Object.fromEntries(parameters.map(([key, value]) => [key, [value].flat().map(Number)]));
    const others = [...glsl.matchAll(/uniform\s+sampler2D\s+(\w+)/g)].map((match) => match[1]);
    const drawing: Drawing = { size: SIZE, values, textures: ["from", "to", ...others], filter: "linear" };
    expect(await compare(play, source, source, drawing)).toBeLessThanOrEqual(SHARE);
  });
}
