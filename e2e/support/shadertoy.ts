// Programs in the form that Shadertoy's API gives.

import { flat } from "./links.ts";

/** A program of one colour, whose components are GLSL. Its channels are each a type and Shadertoy's id. */
export function program(rgb: string, channels: [string, number][] = []): string {
  const sampler = { filter: "nearest", wrap: "clamp", vflip: "true" };
  const inputs = channels.map(([ctype, id], channel) => ({ channel, ctype, id, sampler }));
  const info = { id: "0aB1cD", name: "Tide <b>", username: "someone" };
  return JSON.stringify({ Shader: { info, renderpass: [{ type: "image", code: flat(rgb), inputs }] } });
}
