// Pairs of our own with their meshes, as a scene and as the browser's own WebGL 2 draws them.

import type { Page } from "@playwright/test";

export const SIDE = 48;

/** A position, a normal and a UV. */
type Corner = number[];

export interface Pair {
  vertex: string;
  fragment: string;
  /** Three for each triangle. */
  corners: Corner[];
  draw?: { cull?: string; blend?: string; depth?: string; instances?: number };
}

const HEAD = "#version 300 es\nprecision highp float;\n";
const ATTRIBUTES = `layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal; layout(location = 2) in vec2 uv;
uniform mat4 mvp;\n`;

/** A perspective from (0, 0.5, 3), with the near plane at 1 and the far one at 9. By columns. */
const MVP = [1.5, 0, 0, 0, 0, 1.5, 0, 0, 0, 0, -1.25, -1, 0, -0.75, 1.5, 3];

function pair(varyings: string, vertex: string, fragment: string, corners: Corner[], draw?: Pair["draw"]): Pair {
  return {
    vertex: `${HEAD}${ATTRIBUTES}${varyings.replaceAll("@", "out")}\nvoid main() { gl_Position = mvp * vec4(position, 1); ${vertex} }`,
    fragment: `${HEAD}${varyings.replaceAll("@", "in")}\nout vec4 c;\nvoid main() { ${fragment} }`,
    corners,
    draw,
  };
}

/** It stands at a slant, so that it hides some of itself. */
function torus(): Corner[] {
  const corner = (a: number, b: number) => {
    const [ring, tube] = [(a / 6) * Math.PI, (b / 3) * Math.PI];
    const slant = ([x, y, z]: number[]) => [x, 0.8 * y - 0.6 * z, 0.6 * y + 0.8 * z];
    const at = (radius: number, y: number) => slant([radius * Math.cos(ring), y, radius * Math.sin(ring)]);
    return [...at(1 + 0.45 * Math.cos(tube), 0.45 * Math.sin(tube)), ...at(Math.cos(tube), Math.sin(tube)), a / 12, b / 6];
  };
  const cell = (a: number, b: number) => [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]].map(([i, j]) => corner(a + i, b + j));
  return Array.from({ length: 72 }, (_, at) => cell(at % 12, Math.floor(at / 12))).flat();
}

/** One corner is behind the eye, and another beyond the far plane. */
const FLOOR = [
  [-4, -0.4, -1, 0, 1, 0, 0, 0],
  [0.7, -0.1, 6, 0, 1, 0, 1, 0],
  [5, 0.9, -9, 0, 1, 0, 0, 1],
];

export const PAIRS: Record<string, Pair> = {
  "a lit torus": pair(
    "@ vec3 n; @ vec2 st;",
    "n = normal; st = uv;",
    "c = vec4(vec3(st, 1) * (0.2 + 0.8 * max(dot(normalize(n), vec3(0.48, 0.6, 0.64)), 0.0)), 1);",
    torus(),
  ),
  "a triangle that crosses the near plane": pair(
    "@ vec2 st;",
    "st = uv;",
    "c = vec4(st.x * 2.0, gl_FragCoord.z, gl_FragCoord.w, 1);",
    FLOOR,
  ),
  "flat values, and the faces that culling leaves": pair(
    "flat @ vec2 st;",
    "st = uv;",
    "c = vec4(st, gl_FrontFacing ? 0.2 : 1.0, 1);",
    torus(),
    { cull: "front" },
  ),
  "derivatives, a discard and a written depth": pair(
    "@ vec3 p;",
    "p = position;",
    `vec3 n = normalize(cross(dFdx(p), dFdy(p))); if (gl_FragCoord.y < 14.0) discard;
     gl_FragDepth = 1.0 - gl_FragCoord.z; c = vec4(n * 0.5 + 0.5, 1);`,
    torus(),
  ),
  "blended instances": pair(
    "@ vec3 tint;",
    "gl_Position.x += float(gl_InstanceID - 1); tint = vec3(equal(ivec3(gl_InstanceID), ivec3(0, 1, 2)));",
    "c = vec4(tint, 0.4);",
    torus(),
    { cull: "back", blend: "alpha", depth: "off", instances: 3 },
  ),
};

export function objOf(corners: Corner[]): string {
  const lines = corners.flatMap((it) => [`v ${it.slice(0, 3).join(" ")}`, `vn ${it.slice(3, 6).join(" ")}`, `vt ${it.slice(6).join(" ")}`]);
  for (let at = 1; at < corners.length; at += 3) lines.push(`f ${[at, at + 1, at + 2].map((n) => `${n}/${n}/${n}`).join(" ")}`);
  return lines.join("\n");
}

/** docs/links.md gives the fields. */
export function sceneFile({ vertex, fragment, corners, draw }: Pair): string {
  const files = [{ name: "a.vert", text: vertex }, { name: "a.frag", text: fragment }];
  const shaders = [{ file: 0, stage: "vert" }, { file: 1, stage: "frag" }];
  const passes = [{ name: "Image", shaders, draw: { mesh: { file: { name: "a.obj", id: "a" } }, ...draw } }];
  const scene = { files, passes, values: { mvp: MVP }, view: { paused: true, size: [SIDE, SIDE] } };
  return JSON.stringify({ triptych: 2, scene, images: { a: Buffer.from(objOf(corners)).toString("base64") } });
}

/** 8-bit RGBA, from the top left. */
export async function drawInBrowser(page: Page, drawn: Pair): Promise<Buffer> {
  const bytes = await page.evaluate(
    ({ vertex, fragment, corners, draw = {}, mvp, side }) => {
      const gl = new OffscreenCanvas(side, side).getContext("webgl2", { antialias: false })!;
      const program = gl.createProgram();
      for (const [stage, text] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]] as const) {
        const shader = gl.createShader(stage)!;
        gl.shaderSource(shader, text);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
      gl.useProgram(program);
      gl.uniformMatrix4fv(gl.getUniformLocation(program, "mvp"), false, mvp);
      gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(corners.flat()), gl.STATIC_DRAW);
      [3, 3, 2].forEach((components, location) => {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, components, gl.FLOAT, false, 32, 12 * location);
      });
      if (draw.depth !== "off") gl.enable(gl.DEPTH_TEST);
      if (draw.cull) gl.enable(gl.CULL_FACE);
      if (draw.blend) gl.enable(gl.BLEND);
      gl.cullFace(draw.cull === "front" ? gl.FRONT : gl.BACK);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      gl.drawArraysInstanced(gl.TRIANGLES, 0, corners.length, draw.instances ?? 1);
      const rgba = new Uint8Array(side * side * 4);
      for (let y = 0; y < side; y++) gl.readPixels(0, side - 1 - y, side, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba.subarray(y * side * 4));
      if (gl.getError()) throw new Error("WebGL 2 did not draw");
      gl.getExtension("WEBGL_lose_context")!.loseContext();
      return [...rgba];
    },
    { ...drawn, mvp: MVP, side: SIDE },
  );
  return Buffer.from(bytes);
}
