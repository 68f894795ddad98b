// A program as Shadertoy's API gives it.

export interface Input {
  channel: number;
  id: number | string;
  ctype: string;
  src?: string;
  sampler?: { filter: string; wrap: string; vflip: string };
}

export interface Pass {
  type: string;
  code: string;
  inputs: Input[];
  outputs?: { id: number | string }[];
}

export type Size = [width: number, height: number];
export type Shape = "2D" | "Cube" | "3D";

/** RGBA bytes in base64, in the order that WebGL takes them. A texture that moves has one picture for each frame. */
export interface Texels {
  size: [number, number, number];
  frames: string[];
}

/** What one side made of a program. Each frame is RGBA in base64, from the bottom row. */
export type Played = { frames: string[] } | { stop: "refused" | "too slow" | "crashed"; why: string };

export const SIZE: Size = [64, 36];
export const FRAME_COUNT = 4;
/** How long either side may take over one program. */
export const PATIENCE_MILLISECONDS = 10_000;

const CUBE_PASS_ID = "41";

export function shapeOf(input: Input): Shape {
  return input.ctype === "cubemap" ? "Cube" : input.ctype === "volume" ? "3D" : "2D";
}

export function showsPass(input: Input): boolean {
  return input.ctype === "buffer" || (input.ctype === "cubemap" && String(input.id) === CUBE_PASS_ID);
}

/** Inputs with the same key have the same texels. */
export function keyOf(input: Input): string {
  return [input.ctype, input.ctype.startsWith("music") ? "" : input.id, input.sampler?.vflip].join("-");
}

export function hasBuffers(passes: Pass[]): boolean {
  return passes.some((pass) => pass.type === "buffer" || pass.type === "cubemap");
}
