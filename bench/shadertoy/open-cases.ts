// Traces the commonest kinds of mismatch. SwiftShader drops the sign of an odd power of a negative base, turns a `clamp`
// with reversed bounds the other way, and gives a NaN for `tanh` of a large value. So Chromium plays the program again
// with the results that docs/picture.md promises.

import type { Pass } from "./program.ts";

const DEFINITIONS = `
float surveyPow(float x, float y) { return x < 0.0 && mod(y, 2.0) == 1.0 ? -pow(-x, y) : pow(x, y); }
vec2 surveyPow(vec2 x, vec2 y) { return vec2(surveyPow(x.x, y.x), surveyPow(x.y, y.y)); }
vec3 surveyPow(vec3 x, vec3 y) { return vec3(surveyPow(x.xy, y.xy), surveyPow(x.z, y.z)); }
vec4 surveyPow(vec4 x, vec4 y) { return vec4(surveyPow(x.xy, y.xy), surveyPow(x.zw, y.zw)); }
#define tanh(x) tanh(min(max(x, -10.0), 10.0))
#define pow surveyPow
#define clamp(x, low, high) min(max(x, low), high)
`;

export function withOpenCasesSettled(passes: Pass[]): Pass[] {
  const common = passes.find((pass) => pass.type === "common")?.code ?? "";
  return [{ type: "common", code: DEFINITIONS + common, inputs: [] }, ...passes.filter((pass) => pass.type !== "common")];
}
