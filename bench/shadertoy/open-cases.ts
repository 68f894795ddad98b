// Traces the commonest kinds of mismatch. SwiftShader drops the sign of an odd power of a negative base, turns a `clamp`
// with reversed bounds the other way, and gives a NaN for `tanh` of a large value. Unlike a GPU, it also mixes a trace of
// its neighbours into a lookup at a texel's centre. So Chromium plays the program again with the results that the docs promise.

import type { Pass } from "./program.ts";

const DEFINITIONS = `
float surveyPow(float x, float y) { return x < 0.0 && mod(y, 2.0) == 1.0 ? -pow(-x, y) : pow(x, y); }
vec2 surveyPow(vec2 x, vec2 y) { return vec2(surveyPow(x.x, y.x), surveyPow(x.y, y.y)); }
vec3 surveyPow(vec3 x, vec3 y) { return vec3(surveyPow(x.xy, y.xy), surveyPow(x.z, y.z)); }
vec4 surveyPow(vec4 x, vec4 y) { return vec4(surveyPow(x.xy, y.xy), surveyPow(x.zw, y.zw)); }
vec4 surveyTexture(sampler2D map, vec2 at) {
  vec2 size = vec2(textureSize(map, 0)), place = at * size - 0.5;
  vec4 filtered = texture(map, at);
  vec4 clamped = texelFetch(map, ivec2(clamp(round(place), vec2(0), size - 1.0)), 0);
  vec4 repeated = texelFetch(map, ivec2(mod(round(place), size)), 0);
  vec4 texel = distance(repeated, filtered) < distance(clamped, filtered) ? repeated : clamped;
  bool isCentre = all(lessThan(abs(place - round(place)), vec2(1.0 / 512.0)));
  return isCentre && distance(texel, filtered) < 0.01 * (1.0 + length(texel)) ? texel : filtered;
}
vec4 surveyTexture(sampler2D map, vec2 at, float bias) { return texture(map, at, bias); }
vec4 surveyTexture(samplerCube map, vec3 at) { return texture(map, at); }
vec4 surveyTexture(samplerCube map, vec3 at, float bias) { return texture(map, at, bias); }
vec4 surveyTexture(sampler3D map, vec3 at) { return texture(map, at); }
vec4 surveyTexture(sampler3D map, vec3 at, float bias) { return texture(map, at, bias); }
#define texture surveyTexture
#define tanh(x) tanh(min(max(x, -10.0), 10.0))
#define pow surveyPow
#define clamp(x, low, high) min(max(x, low), high)
`;

export function withOpenCasesSettled(passes: Pass[]): Pass[] {
  const common = passes.find((pass) => pass.type === "common")?.code ?? "";
  // A program that defines one of these names keeps its own meaning of it.
  const isTaken = (name: string): boolean => passes.some(({ code }) => new RegExp(String.raw`(#\s*define|float|vec\d)\s+${name}\b`).test(code));
  const definitions = DEFINITIONS.replaceAll(/^#define (\w+).*$/gm, (line, name) => (isTaken(name) ? "" : line));
  return [{ type: "common", code: definitions + common, inputs: [] }, ...passes.filter((pass) => pass.type !== "common")];
}
