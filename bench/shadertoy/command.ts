// Triptych's side: pictures and stand-in textures, both from the command.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FRAME_COUNT, type Input, PATIENCE_MILLISECONDS, type Played, type Shape, shapeOf, SIZE, type Size, type Texels } from "./program.ts";

const MOVING = ["music", "musicstream", "mic", "video", "webcam"];

/** For each shape: its width, height and slices, and the texel at `p` when the slices lie one above another. */
const PROBES: Record<Shape, { size: string; texel: string }> = {
  "2D": { size: "textureSize(iChannel0, 0), 1", texel: "c = texelFetch(iChannel0, p, 0);" },
  "3D": {
    size: "textureSize(iChannel0, 0)",
    texel: "int side = textureSize(iChannel0, 0).y; c = texelFetch(iChannel0, ivec3(p.x, p.y % side, p.y / side), 0);",
  },
  Cube: {
    size: "textureSize(iChannel0, 0), 6",
    texel: `int side = textureSize(iChannel0, 0).y; vec2 s = mod(at, float(side)) / float(side) * 2.0 - 1.0;
      vec3 ways[] = vec3[](vec3(1, -s.yx), vec3(-1, -s.y, s.x), vec3(s.x, 1, s.y), vec3(s.x, -1, -s.y),
        vec3(s.x, -s.y, 1), vec3(-s, -1));
      c = textureLod(iChannel0, ways[p.y / side], 0.0);`,
  },
};

/** The command writes a BMP as BGRA from the bottom row, which is WebGL's order of rows. */
function readBmp(path: string): string {
  const file = readFileSync(path);
  const texels = file.subarray(file.readUInt32LE(10));
  for (let at = 0; at < texels.length; at += 4) {
    const blue = texels.readUInt8(at);
    texels[at] = texels.readUInt8(at + 2);
    texels[at + 2] = blue;
  }
  return texels.toString("base64");
}

export class Command {
  constructor(
    private readonly program: string,
    private readonly scratch: string,
  ) {}

  private run(...words: string[]): string {
    const env = { ...process.env, NODEVICE_SELECT: "1" };
    return execFileSync(this.program, words, { encoding: "utf8", stdio: "pipe", env, timeout: PATIENCE_MILLISECONDS });
  }

  private frames(file: string, size: Size, count: number, ...options: string[]): string[] {
    this.run("render", file, "--size", size.join("x"), "--frames", String(count), "-o", join(this.scratch, "%d.bmp"), ...options);
    return Array.from({ length: count }, (_, frame) => readBmp(join(this.scratch, `${frame}.bmp`)));
  }

  play(file: string): Played {
    try {
      return { frames: this.frames(file, SIZE, FRAME_COUNT) };
    } catch (error) {
      const { code, status, stderr } = error as { code?: string; status: number | null; stderr: string };
      if (code === "ETIMEDOUT") return { stop: "too slow", why: stderr };
      return { stop: status === null || stderr.includes("panicked") ? "crashed" : "refused", why: stderr };
    }
  }

  /** What an input shows, read back through a buffer that copies it. */
  texels(input: Input): Texels {
    const file = join(this.scratch, "probe.json");
    const write = (statements: string): void => {
      const code = `void mainImage(out vec4 c, vec2 at) { ivec2 p = ivec2(at); ${statements} }`;
      const inputs = [{ ...input, channel: 0, sampler: { ...input.sampler, filter: "nearest" } }];
      writeFileSync(file, JSON.stringify({ Shader: { renderpass: [{ type: "buffer", code, inputs }] } }));
    };
    const probe = PROBES[shapeOf(input)];
    write(`c = vec4(${probe.size}, 0);`);
    const [width, height, slices]: Texels["size"] = JSON.parse(this.run("inspect", file, "--pixel", "0,0", "--json")).outputs.outColor;
    write(probe.texel);
    const frames = this.frames(file, [width, height * slices], MOVING.includes(input.ctype) ? FRAME_COUNT : 1, "--alpha");
    return { size: [width, height, slices], frames };
  }
}
