import { expect, expectColour, test } from "../embed/host.ts";
import { objOf } from "./pairs.ts";

const VERTEX = "attribute vec3 position, normal; varying vec3 n; void main() { n = normal; gl_Position = vec4(position, 1); }";
const FRAGMENT = "precision highp float; varying vec3 n; void main() { gl_FragColor = vec4(n, 1); }";

test("an embed takes a vertex shader and a mesh", async ({ article }) => {
  const wall = objOf([[-2, -2], [6, -2], [-2, 6]].map(([x, y]) => [x, y, 0, 0.6, 0.8, 0, 0, 0]));
  const element = (mesh: string) => `<triptych-shader panes="picture" vertex="a.vert" mesh="${mesh}"><pre>${FRAGMENT}</pre></triptych-shader>`;
  const files = { "a.vert": VERTEX, "wall.obj": wall, "empty.obj": "v 0 0 0" };
  const embeds = (await article(["wall.obj", "quad", "empty.obj"].map(element).join(""), { files })).locator("triptych-shader");
  await expectColour(embeds.nth(0), [153, 204, 0]);
  await expectColour(embeds.nth(1), [0, 0, 255]);
  await embeds.nth(2).scrollIntoViewIfNeeded();
  await expect(embeds.nth(2)).toContainText("empty.obj has no triangles");
});
