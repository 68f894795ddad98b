// Small programs with buffers, in which every value can be worked out by hand.

import { fragmentOf } from "../support/links.ts";

const main = (body: string) => `void mainImage(out vec4 c, vec2 p) {\n  ivec2 at = ivec2(p);\n  ${body}\n}`;

/** Red counts the frames, from 1. */
export const COUNTER = main("c = texelFetch(iChannel0, at, 0) + vec4(1, 0, 0, 0);");

/** Green while the buffer has counted every frame, and with the buffer's own green as its blue. */
export const CHECKER = main("vec4 t = texelFetch(iChannel0, at, 0);\n  c = vec4(t.r != float(iFrame + 1), t.r == float(iFrame + 1), t.g, 1);");

/** The link of an image that reads Buffer A, which reads itself. */
export function counting(view: object, { buffer = COUNTER, image = CHECKER } = {}): string {
  const textures = { iChannel0: { source: { pass: "Buffer A" }, filter: "nearest" } };
  const files = [{ name: "Image.glsl", text: image }, { name: "Buffer A.glsl", text: buffer }];
  const passes = [
    { name: "Buffer A", kind: "buffer", shaders: [{ file: 1 }], textures },
    { name: "Image", shaders: [{ file: 0 }], textures },
  ];
  return fragmentOf({ files, passes, view: { size: [16, 16], ...view } }, { triptych: 2 });
}

export const SHOWS_COUNT = main("c = texelFetch(iChannel0, at, 0) / 255.0;");

/**
 * Shadertoy's JSON. In frame 4, Buffer A takes the root of -0.5 at 3, 2 from the bottom left. Buffer B moves that one
 * to the left, and the image moves it one down.
 */
export function leaking(): string {
  const sampler = { filter: "nearest", wrap: "clamp", vflip: "true" };
  const pass = (name: string, type: string, id: number, reads: number, body: string) => {
    return { name, type, code: main(body), outputs: [{ id, channel: 0 }], inputs: [{ channel: 0, ctype: "buffer", id: reads, sampler }] };
  };
  const root = "float count = texelFetch(iChannel0, at, 0).r + 1.0;\n  float room = at == ivec2(3, 2) ? 4.5 : 1e6;\n  c = vec4(count, sqrt(room - count), 0, 1);";
  const renderpass = [
    pass("Image", "image", 37, 258, "c = texelFetch(iChannel0, at + ivec2(0, 1), 0) / 8.0;"),
    pass("Buffer A", "buffer", 257, 257, root),
    pass("Buffer B", "buffer", 258, 257, "c = texelFetch(iChannel0, at + ivec2(1, 0), 0);"),
  ];
  return JSON.stringify({ Shader: { info: { id: "0aB1cD", name: "Leak", username: "someone" }, renderpass } });
}

/** The link of a grey image and a Sound pass, which returns this GLSL. */
export function sounding(samples: string, view: object = {}): string {
  const sound = `vec2 mainSound(int samp, float time) { return ${samples}; }`;
  const files = [{ name: "Image.glsl", text: main("c = vec4(0.5);") }, { name: "Sound.glsl", text: sound }];
  const passes = [{ name: "Sound", kind: "sound", shaders: [{ file: 1 }] }, { name: "Image", shaders: [{ file: 0 }] }];
  return fragmentOf({ files, passes, view: { size: [16, 16], ...view } }, { triptych: 2 });
}
