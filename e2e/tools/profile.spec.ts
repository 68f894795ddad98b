import { readFileSync } from "node:fs";
import { vulkan } from "../page/shaders.ts";
import { expect, type Playground, test } from "../support/playground.ts";

/** The pixel in column x goes round x times. */
const RAMP = vulkan(
  `colour = vec4(0.5);
for (int i = 0; i < int(gl_FragCoord.x); i++)
    colour.x = halve(colour.x);`,
  "float halve(float x) {\n    return x * 0.5;\n}",
);

function cells(play: Playground, name: RegExp) {
  return play.page.locator(".counts tr").filter({ hasText: name }).locator("td");
}

async function profile(play: Playground): Promise<void> {
  await play.tab("Profile").click();
  await expect(play.page.locator(".heat")).toHaveAttribute("aria-busy", "false");
}

test("a profile has a time, a heat map, a gutter and tables, and says what counts are not @both", async ({ play }) => {
  await play.load(RAMP);
  await expect(play.page.locator(".line-share")).toHaveCount(0);
  await profile(play);
  await expect(play.page.locator('.times dt:text-is("Image") + dd')).toHaveText(/^\d+\.\d\d ms$/);
  await expect(play.page.locator(".heat")).toContainText("Counts are not time");

  const map = play.page.getByRole("img", { name: /^Heat map/ });
  await play.expectPixel(0, 8, [8, 8, 36], map);
  await play.expectPixel(15, 8, [255, 250, 190], map);
  await expect(cells(play, /^line \d/)).toHaveText([/^line/, "7.5", "15", "1.0"]);
  await expect(cells(play, /^main/).nth(1)).toHaveText("100.0%");
  await expect(cells(play, /^halve/).last()).toHaveText("7.5");
  await expect((await play.source.row("colour.x = halve")).locator(".line-share.hot")).toHaveText(/^\d\d\.\d%$/);

  await play.paste(RAMP.replace("int(gl_FragCoord.x)", "3"));
  await expect(cells(play, /^line \d/)).toHaveText([/^line/, "3.0", "3", "1.0"]);
  await play.tab("Inputs").click();
  await expect(play.page.locator(".source-pane .line-share")).toHaveCount(0);
});

test("a pass is counted on what it read, each pass is timed, and playing has a frame rate", async ({ play }) => {
  const files = [
    { name: "a", text: "void mainImage(out vec4 c, vec2 p) { c = vec4(5); }" },
    { name: "image", text: "void mainImage(out vec4 c, vec2 p) {\n for (c = vec4(iTime); c.x < texture(iChannel0, p).x + iTime - 0.5;) c.x++;\n}" },
  ];
  const passes = [
    { name: "Buffer A", kind: "buffer", shaders: [{ file: 0 }] },
    { name: "Image", shaders: [{ file: 1 }], textures: { iChannel0: { source: { pass: "Buffer A" } } } },
  ];
  await play.open("scene.json", JSON.stringify({ triptych: 2, scene: { files, passes, view: { size: [16, 16], file: 1 } } }));
  await play.drawn();
  await play.tab("Profile").click();
  await expect(play.page.locator(".times dd")).toHaveText([/^[1-9]\d* frames a second$/, /ms$/, /ms$/]);
  await play.button("Pause and count").click();
  await expect(cells(play, /^line 2/)).toHaveText(["line 2", "5.0", "5", "1.0"]);
});

test("a large picture's heat map is there long before every pixel has run", async ({ play }) => {
  await play.load(readFileSync("bench/shaders/courtyard.frag", "utf8"), { view: { size: [320, 200] } });
  await play.tab("Profile").click();
  await expect(play.page.locator(".heat[aria-busy=true]")).toContainText("% of the pixels so far");
  await expect(cells(play, /^scene/).nth(1)).toHaveText(/^[89]\d\.\d%$/);
  await play.tab("Inputs").click();
});
