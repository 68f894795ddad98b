// The browser's side: plays a program in WebGL 2, as Shadertoy does. It shares no code with Triptych.

import { FRAME_COUNT, type Input, keyOf, type Pass, type Played, type Shape, shapeOf, showsPass, SIZE, type Size, type Texels } from "./program.ts";

const GL = WebGL2RenderingContext;
const CUBE_SIDE = 1024;
const TARGETS: Record<Shape, number> = { "2D": GL.TEXTURE_2D, Cube: GL.TEXTURE_CUBE_MAP, "3D": GL.TEXTURE_3D };
const FACES = [0, 1, 2, 3, 4, 5];

const VERTEX = `#version 300 es
void main() { gl_Position = vec4(gl_VertexID % 2 * 4 - 1, gl_VertexID / 2 * 4 - 1, 0, 1); }`;

const HEADER = `#version 300 es
precision highp float; precision highp int; precision mediump sampler3D;
#define HW_PERFORMANCE 1
uniform vec3 iResolution, iChannelResolution[4];
uniform float iTime, iTimeDelta, iFrameRate, iSampleRate, iChannelTime[4];
uniform vec4 iMouse, iDate;
uniform int iFrame, surveyFace;
out vec4 surveyColor;`;

/** It comes before the program's text, so that none of the program's macros reach it. */
const MAINS: Record<string, string> = {
  image: `void mainImage(out vec4 c, in vec2 f);
    void main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); surveyColor = vec4(c.rgb, 1); }`,
  buffer: `void mainImage(out vec4 c, in vec2 f);
    void main() { vec4 c = vec4(0); mainImage(c, gl_FragCoord.xy); surveyColor = c; }`,
  cubemap: `void mainCubemap(out vec4 c, in vec2 f, in vec3 o, in vec3 d);
    void main() {
      vec2 s = gl_FragCoord.xy / iResolution.xy * 2.0 - 1.0;
      vec3 ways[] = vec3[](vec3(1, -s.yx), vec3(-1, -s.y, s.x), vec3(s.x, 1, s.y), vec3(s.x, -1, -s.y),
        vec3(s.x, -s.y, 1), vec3(-s, -1));
      vec4 c = vec4(0); mainCubemap(c, gl_FragCoord.xy, vec3(0), normalize(ways[surveyFace])); surveyColor = c;
    }`,
};

class Refusal extends Error {}

interface Stage {
  pass: Pass;
  program: WebGLProgram;
  size: Size;
  /** The one that was drawn last, and the other. */
  textures: WebGLTexture[];
}

const stored = new Map<string, Texels>();

export function store(key: string, texels: Texels): void {
  stored.set(key, texels);
}

function link(gl: WebGL2RenderingContext, pass: Pass, common: string): WebGLProgram {
  const channels = [0, 1, 2, 3].map((channel) => {
    const input = pass.inputs.find((each) => each.channel === channel);
    return `uniform highp sampler${input ? shapeOf(input) : "2D"} iChannel${channel};`;
  });
  const fragment = [HEADER, ...channels, MAINS[pass.type], "#line 1", common, "#line 1", pass.code].join("\n");
  const program = gl.createProgram();
  let log = "";
  for (const [stage, text] of [[GL.VERTEX_SHADER, VERTEX], [GL.FRAGMENT_SHADER, fragment]] as const) {
    const shader = gl.createShader(stage)!;
    gl.shaderSource(shader, text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    log += gl.getShaderInfoLog(shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, GL.LINK_STATUS)) throw new Refusal(`${pass.type}: ` + log + gl.getProgramInfoLog(program));
  return program;
}

function stageOf(gl: WebGL2RenderingContext, pass: Pass, common: string, picture: Size): Stage {
  const isCube = pass.type === "cubemap";
  const [width, height] = isCube ? [CUBE_SIDE, CUBE_SIDE] : picture;
  const textures = (pass.type === "image" ? [] : [0, 1]).map(() => {
    const [texture, target] = [gl.createTexture(), isCube ? TARGETS.Cube : TARGETS["2D"]];
    gl.bindTexture(target, texture);
    gl.texStorage2D(target, Math.floor(Math.log2(Math.max(width, height))) + 1, GL.RGBA32F, width, height);
    return texture;
  });
  return { pass, program: link(gl, pass, common), size: [width, height], textures };
}

function upload(gl: WebGL2RenderingContext, shape: Shape, { size, frames }: Texels, frame: number): void {
  const [width, height, slices] = size;
  const bytes = Uint8Array.from(atob(frames[frame % frames.length] ?? ""), (letter) => letter.charCodeAt(0));
  if (shape === "3D") {
    gl.texImage3D(TARGETS["3D"], 0, GL.RGBA8, width, height, slices, 0, GL.RGBA, GL.UNSIGNED_BYTE, bytes);
    return;
  }
  for (let slice = 0; slice < slices; slice++) {
    const target = shape === "Cube" ? GL.TEXTURE_CUBE_MAP_POSITIVE_X + slice : TARGETS["2D"];
    gl.texImage2D(target, 0, GL.RGBA8, width, height, 0, GL.RGBA, GL.UNSIGNED_BYTE, bytes, slice * width * height * 4);
  }
}

function samplerOf(gl: WebGL2RenderingContext, input: Input): WebGLSampler {
  const isTile = ["texture", "volume"].includes(input.ctype);
  const { filter, wrap } = input.sampler ?? (isTile ? { filter: "mipmap", wrap: "repeat" } : { filter: "linear", wrap: "clamp" });
  const sampler = gl.createSampler();
  const near = filter === "nearest" ? GL.NEAREST : GL.LINEAR;
  gl.samplerParameteri(sampler, GL.TEXTURE_MAG_FILTER, near);
  gl.samplerParameteri(sampler, GL.TEXTURE_MIN_FILTER, filter === "mipmap" ? GL.LINEAR_MIPMAP_LINEAR : near);
  for (const axis of [GL.TEXTURE_WRAP_S, GL.TEXTURE_WRAP_T, GL.TEXTURE_WRAP_R]) {
    gl.samplerParameteri(sampler, axis, wrap === "clamp" ? GL.CLAMP_TO_EDGE : GL.REPEAT);
  }
  if (filter === "mipmap") gl.generateMipmap(TARGETS[shapeOf(input)]);
  return sampler;
}

class Player {
  private readonly uploaded = new Map<string, WebGLTexture>();

  constructor(
    private readonly gl: WebGL2RenderingContext,
    private readonly stages: Stage[],
  ) {}

  /** Binds an input to the active unit, and gives its size. */
  private bind(input: Input, frame: number): number[] | undefined {
    const { gl } = this;
    const shape = shapeOf(input);
    if (showsPass(input)) {
      const writes = ({ pass }: Stage): boolean =>
        shape === "Cube" ? pass.type === "cubemap" : pass.type === "buffer" && pass.outputs?.[0]?.id === input.id;
      const writer = this.stages.find(writes);
      gl.bindTexture(TARGETS[shape], writer?.textures[0] ?? null);
      return writer && [...writer.size, 1];
    }
    const key = keyOf(input);
    const texels = stored.get(key)!;
    const known = this.uploaded.get(key);
    const texture = known ?? gl.createTexture();
    this.uploaded.set(key, texture);
    gl.bindTexture(TARGETS[shape], texture);
    if (!known || texels.frames.length > 1) upload(gl, shape, texels, frame);
    return shape === "Cube" ? [texels.size[0], texels.size[1], 1] : texels.size;
  }

  draw({ pass, program, size, textures }: Stage, frame: number): void {
    const { gl } = this;
    const time = frame / 60;
    const uniform = (name: string): WebGLUniformLocation | null => gl.getUniformLocation(program, name);
    gl.useProgram(program);
    for (const channel of [0, 1, 2, 3]) {
      gl.activeTexture(GL.TEXTURE0 + channel);
      for (const target of Object.values(TARGETS)) gl.bindTexture(target, null);
      const input = pass.inputs.find((each) => each.channel === channel);
      const resolution = input && this.bind(input, frame);
      if (input && resolution) gl.bindSampler(channel, samplerOf(gl, input));
      gl.uniform1i(uniform(`iChannel${channel}`), channel);
      gl.uniform3fv(uniform(`iChannelResolution[${channel}]`), resolution ?? [0, 0, 0]);
      gl.uniform1f(uniform(`iChannelTime[${channel}]`), /^(music|video)/.test(input?.ctype ?? "") ? time : 0);
    }
    gl.uniform3fv(uniform("iResolution"), [...size, 1]);
    gl.uniform4fv(uniform("iDate"), [2000, 0, 1, time]);
    gl.uniform1i(uniform("iFrame"), frame);
    for (const [name, value] of Object.entries({ iTime: time, iTimeDelta: 1 / 60, iFrameRate: 60, iSampleRate: 44_100 })) {
      gl.uniform1f(uniform(name), value);
    }

    gl.viewport(0, 0, size[0], size[1]);
    gl.bindFramebuffer(GL.FRAMEBUFFER, textures.length > 0 ? gl.createFramebuffer() : null);
    for (const face of pass.type === "cubemap" ? FACES : [0]) {
      const target = pass.type === "cubemap" ? GL.TEXTURE_CUBE_MAP_POSITIVE_X + face : TARGETS["2D"];
      if (textures.length > 0) gl.framebufferTexture2D(GL.FRAMEBUFFER, GL.COLOR_ATTACHMENT0, target, textures[1] ?? null, 0);
      gl.uniform1i(uniform("surveyFace"), face);
      gl.drawArrays(GL.TRIANGLES, 0, 3);
    }
    textures.reverse();
  }
}

/** Gives a function that draws a frame, and returns it as RGBA from the bottom row. */
export function load(gl: WebGL2RenderingContext, passes: Pass[], size: Size): (frame: number) => Uint8Array {
  gl.getExtension("EXT_color_buffer_float");
  gl.getExtension("OES_texture_float_linear");
  const common = passes.find((pass) => pass.type === "common")?.code ?? "";
  const byOutput = (one: Pass, other: Pass): number => Number(one.outputs?.[0]?.id) - Number(other.outputs?.[0]?.id);
  const ordered = ["buffer", "cubemap", "image"].flatMap((type) => passes.filter((pass) => pass.type === type).toSorted(byOutput));
  const stages = ordered.map((pass) => stageOf(gl, pass, common, size));
  const player = new Player(gl, stages);
  return (frame) => {
    gl.bindFramebuffer(GL.FRAMEBUFFER, null);
    gl.clear(GL.COLOR_BUFFER_BIT);
    for (const stage of stages) player.draw(stage, frame);
    const pixels = new Uint8Array(size[0] * size[1] * 4);
    gl.readPixels(0, 0, ...size, GL.RGBA, GL.UNSIGNED_BYTE, pixels);
    return pixels;
  };
}

export function contextOf(size: Size): WebGL2RenderingContext {
  return new OffscreenCanvas(...size).getContext("webgl2", { antialias: false, preserveDrawingBuffer: true })!;
}

export function play(passes: Pass[]): Played {
  const gl = contextOf(SIZE);
  try {
    const draw = load(gl, passes, SIZE);
    const frames = Array.from({ length: FRAME_COUNT }, (_, frame) => btoa(String.fromCharCode(...draw(frame))));
    if (gl.isContextLost()) throw new Error("the context was lost");
    return { frames };
  } catch (error) {
    if (error instanceof Refusal && !gl.isContextLost()) return { stop: "refused", why: error.message };
    throw error;
  } finally {
    gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
