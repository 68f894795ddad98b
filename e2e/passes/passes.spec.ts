// Scenes of several passes: building one, playing it, inspecting it and sharing it.

import { expectColour, test } from "../embed/host.ts";
import { flat, linkTo } from "../support/links.ts";
import { expect, type Playground } from "../support/playground.ts";
import { COUNTER, counting, leaking, SHOWS_COUNT } from "./programs.ts";

const STRAYED = "The link replays from frame 0";

async function enter(play: Playground, name: string, value: number): Promise<void> {
  await play.field(name).fill(String(value));
  await play.field(name).press("Enter");
}

async function expectInspected(play: Playground, pass: string, [x, y]: number[], frame: number): Promise<void> {
  await expect(play.tab(pass)).toHaveAttribute("aria-selected", "true");
  await expect(play.field("Pass in the picture").locator("option:checked")).toHaveText(pass);
  await expect(play.field("Pixel x")).toHaveValue(String(x));
  await expect(play.field("Pixel y")).toHaveValue(String(y));
  await expect(play.field("Frame")).toHaveValue(String(frame));
}

/** What the GPU and the interpreter each give at the inspected pixel. */
const results = (play: Playground) => play.page.locator(".pixel .facts dd");

test("a NaN in an imported program is found, followed back through two passes, and shared @both", async ({ visit }) => {
  const play = await visit(`./${linkTo(flat("0, 0, 0"))}`);
  await play.open("leak.json", leaking());
  await play.drawn();
  const height = await play.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.height);
  const row = (fromBottom: number) => height - 1 - fromBottom;

  await enter(play, "Frame", 9);
  await play.tab("Inspector").click();
  await play.button("Run until a NaN appears").click();
  await expectInspected(play, "Buffer A", [3, row(2)], 4);

  await play.tab("Image").click();
  await enter(play, "Pixel x", 2);
  await enter(play, "Pixel y", row(1));
  await play.button(`Go to Buffer B at 2, ${row(2)}`).click();
  await expectInspected(play, "Buffer B", [2, row(2)], 4);
  await play.button(`Go to Buffer A at 3, ${row(2)}`).click();
  await expectInspected(play, "Buffer A", [3, row(2)], 4);
  await expect(results(play)).toHaveText(["5, NaN, 0, 1", "5, NaN, 0, 1"]);
  await play.button("First NaN").click();
  await expect(play.listing.rows("current")).toContainText("Sqrt");

  const link = await play.copied(() => play.button("Share").click());
  await expect(play.dialog).not.toContainText(STRAYED);
  const other = await visit(link);
  await expectInspected(other, "Buffer A", [3, row(2)], 4);
  await expect(results(other)).toHaveText(["5, NaN, 0, 1", "5, NaN, 0, 1"]);

  await other.button(`Go to Buffer A at 3, ${row(2)}, in frame 3`).click();
  await expectInspected(other, "Buffer A", [3, row(2)], 3);
  await expect(results(other)).toHaveText(["4, 0.707, 0, 1", "4, 0.707, 0, 1"]);
});

test("a buffer is edited while it runs, and renamed, and keeps its state, which Share and a rewind then know @both", async ({ visit }) => {
  const play = await visit(`./${counting({ file: 1 })}`);
  await play.button("Play").click();
  await expect.poll(async () => Number(await play.field("Frame").inputValue())).toBeGreaterThan(20);
  await play.paste(COUNTER.replace("vec4(1, 0, 0, 0)", "vec4(1, 1, 0, 0)"));
  await play.expectPixel(0, 0, [0, 255, 255]);
  await play.button("Pause").click();
  await play.button("Rename, move or remove this pass").click();
  await play.field("Name").fill("Counter");
  await play.field("Name").press("Enter");
  await expect(play.tab("Counter")).toBeVisible();
  await play.button("Next frame").click();
  await play.drawn();
  await play.expectPixel(0, 0, [0, 255, 255]);
  await play.button("Share").click();
  await expect(play.dialog).toContainText(STRAYED);
  await play.page.keyboard.press("Escape");

  await play.button("Rewind").click();
  await play.button("Next frame").click();
  await expect(play.field("Frame")).toHaveValue("1");
  await play.drawn();
  await play.expectPixel(0, 0, [0, 255, 255]);
  await play.button("Share").click();
  await expect(play.field("Link")).toBeVisible();
  await expect(play.dialog).not.toContainText(STRAYED);
});

test("a pass is added, bound, shown with a range, broken, removed and put back", async ({ visit }) => {
  const play = await visit(`./${linkTo(flat("texture(iChannel0, p).rgb / 10.0"))}`);
  await play.drawn();
  await expect(play.field("Pass in the picture")).toHaveCount(0);
  await play.button("Add a file or a pass").click();
  await play.button(/^Buffer A/).click();
  await play.paste(flat("2, 4, 0.2"));

  await play.tab("Image").click();
  await play.button("iChannel0: placeholder").click();
  await play.dialog.getByRole("button", { name: "Buffer A" }).click();
  await expect(play.dialog.getByLabel("iChannel0 wrap").locator("option:checked")).toHaveText("clamp");
  await play.page.keyboard.press("Escape");
  await play.expectPixel(0, 0, [51, 102, 5]);
  await play.expectPixel(0, 0, [255, 255, 51], play.button("iChannel0: Buffer A").locator("canvas"));

  await play.field("Pass in the picture").selectOption("Buffer A");
  await enter(play, "Value drawn as white", 5);
  await play.expectPixel(0, 0, [102, 204, 10]);

  const buffer = play.page.getByRole("tab", { name: "Buffer A" });
  await buffer.click();
  await play.paste(flat("missing"));
  await play.tab("Image").click();
  await expect(buffer.getByTitle("It has errors")).toBeVisible();
  await expect(play.problems).toHaveCount(0);
  await play.page.locator(".source-pane .notice").getByRole("button", { name: "Buffer A" }).click();
  await expect(play.problems).toContainText("missing");
  await play.paste(flat("10, 0, 0"));

  await play.button("Rename, move or remove this pass").click();
  await play.button("Remove the pass and its text").click();
  await expect(play.button("iChannel0: nothing")).toBeVisible();
  await play.expectPixel(0, 0, [0, 0, 0]);
  await play.button("Undo").click();
  await play.expectPixel(0, 0, [255, 0, 0]);
});

test("pasted text for a cube becomes a cube pass", async ({ visit }) => {
  const play = await visit(`./${linkTo("void mainCubemap(out vec4 c, vec2 p, vec3 from, vec3 along) { c = vec4(along.y > 0.0); }")}`);
  await play.button("Make it the pass Cube A").click();
  await expect(play.tab("Cube A")).toHaveAttribute("aria-selected", "true");
  await play.tab("Image").click();
  await expect(play.button("iChannel0: Cube A")).toBeVisible();
  await play.drawn();
  await play.expectPixel(8, 2, [255, 255, 255]);
  await play.expectPixel(8, 13, [0, 0, 0]);
});

test("passes that the GPU cannot run are replayed, stepped and inspected on the CPU", async ({ visit }) => {
  const image = "#version 450\nlayout(binding = 0) uniform sampler2D iChannel0;\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(dvec4(texelFetch(iChannel0, ivec2(0), 0)) / 255.0lf); }";
  const play = await visit(`./${counting({ paused: true, moment: { frame: 12, time: 0.2 }, pixel: [1, 1] }, { image })}`);
  await expect(play.canvas).toHaveAttribute("data-backend", "cpu");
  await play.expectPixel(0, 0, [13, 0, 0]);
  await play.button("Next frame").click();
  await play.expectPixel(0, 0, [14, 0, 0]);
  await expect(play.page.getByRole("list", { name: "Lookups" })).toContainText("14, 0, 0, 0");
});

test("an embed replays its link's passes", async ({ article }) => {
  const link = counting({ paused: true, moment: { frame: 30, time: 0.5 } }, { image: SHOWS_COUNT });
  const embed = (await article(`<triptych-shader link="${link}"></triptych-shader>`)).locator("triptych-shader");
  await expectColour(embed, [31, 0, 0]);
  await embed.getByRole("tab", { name: "Buffer A" }).click();
  await expect(embed.locator(".source-pane")).toContainText("vec4(1, 0, 0, 0)");
});

test("the game's paddle follows the arrow keys", async ({ visit }) => {
  const play = await visit(`./${linkTo(flat("0, 0, 0"))}`);
  await play.button("Examples").click();
  await play.button(/^Bricks/).click();
  await play.drawn();
  const [width, height] = await play.canvas.evaluate((canvas: HTMLCanvasElement) => [canvas.width, canvas.height]);
  await play.button("Play").click();
  await play.canvas.focus();
  await play.page.keyboard.down("ArrowLeft");
  await play.expectPixel(Math.round(width * 0.03), Math.round(height * 0.94), [242, 242, 242]);
});
