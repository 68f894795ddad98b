// What a user does with a pair in the playground.

import { flat, fragmentOf, linkTo } from "../support/links.ts";
import { pixelsOf } from "../support/pictures.ts";
import { expect, type Playground, test } from "../support/playground.ts";
import { SITE } from "../support/server.ts";
import { test as visitor } from "../support/visits.ts";
import { objOf } from "./pairs.ts";

const VERTEX = `#version 330 core
layout(location = 0) in vec3 aPos;
layout(location = 1) in vec3 aNormal;
uniform mat4 model, view, projection;
out vec3 normal;
void main() {
    normal = aNormal;
    gl_Position = projection * view * model * vec4(aPos, 1.0);
}`;
const FRAGMENT = `#version 330 core
in vec3 normal;
out vec4 colour;
void main() { colour = vec4(normal * 0.4 + 0.4, 1.0); }`;

/** The colours of the cube's faces. */
const [FRONT, RIGHT, BACK] = [[102, 102, 204], [204, 102, 102], [102, 102, 0]];

async function offer(play: Playground, files: Record<string, string>): Promise<void> {
  const all = Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
  await play.page.locator(".masthead input[type=file]").setInputFiles(all);
}

function onCube(vertex = VERTEX): object {
  const files = [{ name: "a.vert", text: vertex }, { name: "a.frag", text: FRAGMENT }];
  const shaders = [{ file: 0, stage: "vert" }, { file: 1, stage: "frag" }];
  return { files, passes: [{ name: "Image", shaders, draw: { mesh: { solid: "cube" } } }], view: { paused: true, size: [64, 64] } };
}

async function openCube(play: Playground, vertex?: string): Promise<void> {
  await play.open("scene.json", JSON.stringify({ triptych: 2, scene: onCube(vertex) }));
  await play.drawn();
}

test("two files are a pair, the listing follows the tab, and a mismatch is an error at its line", async ({ play }) => {
  await offer(play, { "two.frag": FRAGMENT, "two.vert": VERTEX });
  await play.tab("two.vert").click();
  await expect(await play.listing.row("EntryPoint")).toContainText("Vertex");
  await play.tab("two.frag").click();
  await expect(await play.listing.row("EntryPoint")).toContainText("Fragment");
  await play.drawn();
  await expect(play.field("Mesh").locator(":checked")).toHaveText("sphere (auto)");
  await play.paste(FRAGMENT.replace("in vec3 normal", "in vec3 normal, tint").replace("+ 0.4", "+ tint"));
  await expect(play.problems).toHaveText([/tint.*no output.*line 2/]);
});

test("a file with sections has a tab for each stage", async ({ play }) => {
  const body = (text: string) => text.replace("#version 330 core", "");
  await play.load(`#version 330 core\n#pragma stage vertex${body(VERTEX)}\n#pragma stage fragment${body(FRAGMENT)}`);
  await play.tab("shader.glsl (vertex)").click();
  await expect(await play.listing.row("EntryPoint")).toContainText("Vertex");
  expect((await play.pixel(8, 8))[2]).toBeGreaterThan(150);
});

test("the camera turns, the settings act, and a link holds both", async ({ play, page }) => {
  await openCube(play);
  await play.expectPixel(26, 36, FRONT);
  const { x, y } = await play.place(60, 32);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 110, y, { steps: 3 });
  await page.mouse.up();
  await play.expectPixel(26, 36, RIGHT);
  await play.button("Reset the camera").click();
  await play.field("Culling").selectOption({ label: "front" });
  await play.expectPixel(40, 28, BACK);
  await play.field("aNormal attribute").selectOption({ label: "constant" });
  await play.expectPixel(40, 28, [102, 102, 102]);
  await play.field("Camera distance").fill("2");
  await play.field("Camera distance").press("Enter");
  await play.expectPixel(18, 32, [0, 0, 0]);

  const picture = await pixelsOf(play.canvas);
  const link = await play.copied(() => play.button("Share").click());
  await page.keyboard.press("Escape");
  await play.load(flat("1, 1, 1"));
  await page.goto(link);
  await expect.poll(async () => picture.equals(await pixelsOf(play.canvas))).toBe(true);
});

test("a pixel leads to its triangle's vertices, and back", async ({ play, page }) => {
  await openCube(play);
  const { x, y } = await play.place(26, 36);
  await page.mouse.click(x, y);
  await expect(play.button(/^Vertex \d+$/)).toHaveCount(3);
  await play.button(/^Vertex \d+$/).first().click();
  await expect(play.tab("a.vert")).toHaveAttribute("aria-selected", "true");
  await expect(page.locator(".vertices tr[aria-current]")).toContainText("0.0, 0.0, 1.0");
  await expect((await play.listing.row(/Load \d+\(aNormal\)/)).locator(".value")).toHaveText("(0.0, 0.0, 1.0)");
  await play.button("Back one instruction").click();
  await expect(play.listing.rows("current")).toContainText("Store");
  await play.button("Back to the pixel").click();
  await expect(play.field("Pixel x")).toHaveValue("26");
  await expect(await play.listing.row("EntryPoint")).toContainText("Fragment");
});

test("an empty picture says why, and so does each vertex", async ({ play, page }) => {
  await openCube(play, VERTEX.replace("= projection", "= -projection"));
  await expect(play.notices).toContainText("behind the eye");
  await play.notices.getByRole("button", { name: "See the vertices" }).click();
  await expect(page.locator(".vertices td.remark").first()).toContainText("behind the eye");
});

test("one click puts a fragment shader on a mesh, and a file replaces the mesh", async ({ play }) => {
  await play.load(FRAGMENT, { name: "alone.frag", view: { size: [64, 64] } });
  await play.button("Put it on a mesh").click();
  await expect(play.source.content).toContainText("gl_Position");
  await play.expectPixel(0, 0, [0, 0, 0]);
  await offer(play, { "broken.obj": "v 0 0 0\nf 1 2 3" });
  await expect(play.page.getByText(/broken\.obj .*/)).toBeVisible();
  await offer(play, { "wall.obj": objOf([[-1, -1], [1, -1], [0, 2]].map(([x, y]) => [x, y, 0, -1, 0, 0, 0, 0])) });
  await play.expectPixel(32, 32, [0, 102, 102]);
});

test("a stage that does not run says so, and offers nothing that needs a run", async ({ play, page }) => {
  const offered = page.getByRole("tab", { name: "Inputs" }).or(play.button("Inspect")).or(play.button("Play"));
  await play.load(FRAGMENT);
  await expect(offered).toHaveCount(3);
  await play.load("#version 450\nlayout(vertices = 3) out;\nvoid main() {}", { name: "a.tesc" });
  await expect(page.locator(".stage")).toContainText("This stage is listed, but not run.");
  await expect(offered).toHaveCount(0);
  await play.load(VERTEX, { name: "a.vert" });
  await expect(offered).toHaveCount(0);
  await play.button("Add a fragment shader").click();
  await expect(offered).toHaveCount(3);
  await play.drawn();
  expect((await play.pixel(8, 8)).slice(0, 3)).not.toEqual([0, 0, 0]);
});

visitor("the code for meshes is fetched only for a pair", async ({ visit, host }) => {
  const site = await host(SITE);
  const fetched = () => site.requests.filter((path) => /-\w+\.(meshes|models)\.wasm/.test(path));
  const play = await visit(site.url + linkTo(flat("1, 1, 1")));
  await play.drawn();
  expect(fetched()).toEqual([]);
  await play.page.goto(site.url + fragmentOf(onCube(), { triptych: 2 }));
  await play.expectPixel(26, 36, FRONT);
  expect(fetched()).not.toEqual([]);
});
