// Whole pictures: Triptych's, and what the browser's own WebGL 2 makes of the same source.

import type { Locator, Page } from "@playwright/test";
import { deflateRawSync } from "node:zlib";

/** 8-bit RGBA, from the top left. */
export function pixelsOf(canvas: Locator): Promise<Buffer> {
  const encoded = canvas.evaluate((element: HTMLCanvasElement) => {
    const { data } = element.getContext("2d")!.getImageData(0, 0, element.width, element.height);
    return btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(""));
  });
  return encoded.then((text) => Buffer.from(text, "base64"));
}

/** The share of pixels in which red, green or blue differs by more than `tolerance`. */
export function difference(ours: Buffer, theirs: Buffer, tolerance: number): number {
  let differing = 0;
  for (let at = 0; at < theirs.length; at += 4) {
    if (![0, 1, 2].every((channel) => Math.abs(ours[at + channel] - theirs[at + channel]) <= tolerance)) differing++;
  }
  return differing / (theirs.length / 4);
}

/** The side of each test image, which is that of Triptych's cube maps. */
const SIDE = 128;

/** An image in which no two neighbours are alike, and no two seeds give the same. */
function image(seed: number): number[] {
  return Array.from({ length: SIDE * SIDE }, (_, at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    const wave = (k: number) => Math.round(127 + 127 * Math.sin(x * 0.05 * k + seed) * Math.cos(y * 0.09 * (4 - k) + seed * k));
    return [wave(1), wave(2), ((x >> 4) + (y >> 3) + seed) % 2 ? wave(3) >> 1 : 230, 255];
  }).flat();
}

export interface Drawing {
  size: [number, number];
  values: Record<string, number[]>;
  /** Each of these samplers gets an image of its own. */
  textures: string[];
  filter: "linear" | "mipmap";
}

/** The drawing as a scene's `inputs`. docs/links.md gives the format of an image. */
export function sceneInputs({ values, textures, filter }: Drawing): object {
  const texture = (name: string, seed: number) => {
    const deltas = image(seed).map((byte, at, all) => byte - (all[at - 4] ?? 0));
    const data = deflateRawSync(Buffer.from(deltas)).toString("base64");
    return [name, { source: { image: { name, width: SIDE, height: SIDE, data } }, filter }];
  };
  return { values, textures: Object.fromEntries(textures.map(texture)) };
}

/** What Shadertoy puts around a shader. */
export function shadertoyWrapped(source: string): string {
  const main = "void main() { vec4 c = vec4(0, 0, 0, 1); mainImage(c, gl_FragCoord.xy); wrapped = vec4(c.rgb, 1); }";
  return `#version 300 es
    #define HW_PERFORMANCE 1
    precision highp float; precision highp int; precision highp sampler2D; precision highp samplerCube;
    uniform vec3 iResolution, iChannelResolution[4]; uniform float iTime; uniform int iFrame;
    uniform sampler2D iChannel0; uniform samplerCube iChannel1;
    void mainImage(out vec4 a, in vec2 b);
    out vec4 wrapped;
    ${(source.includes("#define mainImage(") ? [source, main] : [main, source]).join("\n")}`;
}

/** The values that Triptych feeds a Shadertoy shader. */
export function shadertoyValues([width, height]: number[], time: number): Drawing["values"] {
  return { iResolution: [width, height, 1], iTime: [time], iFrame: [time * 60], "iChannelResolution[0]": [SIDE, SIDE, 1] };
}

declare global {
  /** The context that `drawInBrowser` has left ready to draw again. */
  var reference: WebGL2RenderingContext | undefined;
  var contexts: Record<string, WebGL2RenderingContext> | undefined;
}

/** Draws with the browser's own WebGL 2, or WebGL 1 if that has the source's extensions. Throws what its compiler says. */
export async function drawInBrowser(page: Page, source: string, drawing: Drawing): Promise<Buffer> {
  const images = drawing.textures.map((_, seed) => Buffer.from(image(seed)).toString("base64"));
  const encoded = await page.evaluate(
    ({ text, size: [width, height], values, textures, filter, encodedImages, side }) => {
      const extensions = [...text.matchAll(/#extension GL_(\w+)/g)].map((match) => match[1]);
      const kind = (extensions.length > 0 ? "webgl" : "webgl2") as "webgl2";
      const gl = ((globalThis.contexts ??= {})[kind] ??= new OffscreenCanvas(1, 1).getContext(kind, { antialias: false })!);
      globalThis.reference = gl;
      extensions.forEach((name) => gl.getExtension(name));
      Object.assign(gl.canvas, { width, height });
      const vertex = text.startsWith("#version 300") ? "#version 300 es\nin" : "attribute";
      const sources = { [gl.VERTEX_SHADER]: `${vertex} vec4 p; void main() { gl_Position = p; }`, [gl.FRAGMENT_SHADER]: text };
      const program = gl.createProgram();
      for (const [stage, code] of Object.entries(sources)) {
        const shader = gl.createShader(Number(stage))!;
        gl.shaderSource(shader, code);
        gl.compileShader(shader);
        if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(String(gl.getShaderInfoLog(shader)));
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);

      const upload = (unit: number, isCube: boolean) => {
        const target = isCube ? gl.TEXTURE_CUBE_MAP : gl.TEXTURE_2D;
        const texels = Uint8Array.from(atob(encodedImages[unit]), (letter) => letter.charCodeAt(0));
        gl.activeTexture(gl.TEXTURE0 + unit);
        gl.bindTexture(target, gl.createTexture());
        gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, !isCube);
        for (const face of isCube ? [0, 1, 2, 3, 4, 5].map((n) => gl.TEXTURE_CUBE_MAP_POSITIVE_X + n) : [target]) {
          gl.texImage2D(face, 0, gl.RGBA, side, side, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
        }
        gl.generateMipmap(target);
        gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, filter === "linear" ? gl.LINEAR : gl.LINEAR_MIPMAP_LINEAR);
      };
      const floats: number[] = [gl.FLOAT, gl.FLOAT_VEC2, gl.FLOAT_VEC3, gl.FLOAT_VEC4];
      for (let index = 0; index < gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index++) {
        const { name, type } = gl.getActiveUniform(program, index)!;
        const unit = textures.indexOf(name);
        const numbers = unit < 0 ? values[name] : [unit];
        if (!numbers) throw new Error(`the test gives no value for ${name}`);
        if (unit >= 0) upload(unit, type === gl.SAMPLER_CUBE);
        const setter = `uniform${numbers.length}${floats.includes(type) ? "f" : "i"}v` as "uniform1fv";
        gl[setter](gl.getUniformLocation(program, name), numbers);
      }

      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
      gl.enableVertexAttribArray(0);
      gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      const rgba = new Uint8Array(width * height * 4);
      for (let y = 0; y < height; y++) gl.readPixels(0, height - 1 - y, width, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba.subarray(y * width * 4));
      if (gl.getError()) throw new Error("WebGL 2 did not draw");
      return btoa(Array.from(rgba, (byte) => String.fromCharCode(byte)).join(""));
    },
    { text: source, ...drawing, encodedImages: images, side: SIDE },
  );
  return Buffer.from(encoded, "base64");
}
