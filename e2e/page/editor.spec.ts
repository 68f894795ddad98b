import { expect, test } from "../support/playground.ts";
import { BRANCHING, RED, vulkan } from "./shaders.ts";

/** Its last statement is unfinished, so it does not compile. */
const UNFINISHED = `#version 450
struct Lamp { vec3 glow; float reach; };
const float QUARTER = 1.0 / 4.0;
float fade(Lamp lamp, float along) { return lamp.reach - along; }
void other() { float lampless; }
void main() {
    Lamp lantern;
    vec2 spot = vec2(QUARTER);
    fade(lantern, spot.x);
    spot.x = `;

test.describe("while the source has errors", () => {
  test.beforeEach(async ({ play }) => {
    await play.load(UNFINISHED);
    await expect(play.problems.first()).toBeVisible();
    await play.source.content.press("ControlOrMeta+End");
  });

  test("completion offers names in scope, members and swizzles", async ({ play, page }) => {
    const offered = page.locator(".cm-completionLabel");
    await page.keyboard.type("lan");
    await expect(offered.first()).toHaveText("lantern");
    await expect(offered.filter({ hasText: "lampless" })).toHaveCount(0);
    await offered.first().click();
    await page.keyboard.type(".");
    await expect(offered).toHaveText(["glow", "reach"]);
    await page.keyboard.type("reach + spot.");
    await expect(offered.filter({ hasText: /^xy$/ })).toHaveCount(1);
    await expect(offered.filter({ hasText: /z/ })).toHaveCount(0);
    await expect(play.source.rows().last()).toHaveText("    spot.x = lantern.reach + spot.");
  });

  test("completion offers the built-ins of this version and stage", async ({ play, page }) => {
    const offered = (name: string) => page.locator(".cm-completionLabel").getByText(name, { exact: true });
    await page.keyboard.type("gl_");
    await expect(offered("gl_FragCoord")).toBeVisible();
    await expect(offered("gl_VertexIndex")).toHaveCount(0);
    await page.keyboard.type("; textureG");
    await expect(offered("textureGather")).toBeVisible();

    await play.load("#version 300 es\nvoid main() { ");
    await play.source.content.press("ControlOrMeta+End");
    await page.keyboard.type("textureG");
    await expect(offered("textureGrad")).toBeVisible();
    await expect(offered("textureGather")).toHaveCount(0);
  });

  test("signature help follows the argument", async ({ play, page }) => {
    await page.keyboard.type("fade(lantern");
    await expect(play.source.tip).toContainText("float fade(Lamp lamp, float along)");
    await expect(play.source.tip.locator(".active")).toHaveText("Lamp lamp");
    await page.keyboard.type(", ");
    await expect(play.source.tip.locator(".active")).toHaveText("float along");
    await page.keyboard.type("1.0);");
    await expect(play.source.tip).toHaveCount(0);
  });

  test("a hover gives types and folded constants", async ({ play, page }) => {
    await play.source.point("fade(lantern", "spot");
    await expect(play.source.tip).toContainText("vec2 spot");
    await play.source.click("vec2(QUARTER)", "QUARTER");
    await page.mouse.move(0, 0);
    await page.keyboard.press("ControlOrMeta+i");
    await expect(play.source.tip).toContainText(/const float QUARTER.*0\.25/s);
  });

  test("a name leads to its definition", async ({ play, page }) => {
    const line = play.source.root.locator(".cm-activeLineGutter");
    await play.source.click("fade(lantern", "fade");
    await page.keyboard.press("F12");
    await expect(line).toHaveText("4");
    await page.keyboard.down("ControlOrMeta");
    await play.source.click("vec2(QUARTER)", "QUARTER");
    await page.keyboard.up("ControlOrMeta");
    await expect(line).toHaveText("3");
  });
});

test("keywords, types, numbers and comments have colours of their own", async ({ play }) => {
  await play.load(vulkan("if (colour.x > 2.5) discard; // why"));
  const colourOf = (text: string) =>
    play.source.content.getByText(text, { exact: true }).evaluate((token) => getComputedStyle(token).color);
  expect(new Set(await Promise.all(["discard", "vec4", "2.5", "// why"].map(colourOf))).size).toBe(4);
});

test("search and replace", async ({ play, page }) => {
  await play.load(RED);
  await play.source.content.press("ControlOrMeta+f");
  await page.keyboard.type("0.0");
  await expect(play.source.root.locator(".cm-searchMatch")).toHaveCount(2);
  await page.getByRole("textbox", { name: "Replace" }).pressSequentially("0.4");
  await play.button("Replace all").click();
  await play.expectPixel(0, 0, [255, 102, 102]);
});

test("a comment is toggled, and undone", async ({ play, page }) => {
  await play.load(vulkan("colour = vec4(1.0);\ncolour.g = 0.0;"));
  await play.source.click("colour.g");
  await page.keyboard.press("ControlOrMeta+/");
  await expect(play.source.rows().nth(4)).toHaveText("// colour.g = 0.0;");
  await play.expectPixel(0, 0, [255, 255, 255]);
  await page.keyboard.press("ControlOrMeta+z");
  await play.expectPixel(0, 0, [255, 0, 255]);
});

test("the bracket at the caret and its partner are marked", async ({ play }) => {
  await play.load(BRANCHING);
  await play.source.click("float halve", "{");
  await expect(play.source.root.locator(".cm-matchingBracket")).toHaveText(["{", "}"]);
});

test("a file opens with the stage of its name, and is saved as edited", async ({ play, page }) => {
  await play.open("sky.comp", "#version 450\nvoid main() {}\n");
  await expect(play.tab("sky.comp")).toBeVisible();
  await expect(await play.listing.row("EntryPoint")).toContainText("GLCompute");
  await play.source.content.press("ControlOrMeta+End");
  await page.keyboard.type("// é");
  const { name, bytes } = await play.downloaded(() => page.keyboard.press("ControlOrMeta+s"));
  expect([name, bytes.toString()]).toEqual(["sky.comp", "#version 450\nvoid main() {}\n// é"]);
});

test("a file as Windows saves it maps to the right text", async ({ play }) => {
  for (const encoding of ["utf8", "utf16le"] as const) {
    const text = vulkan(`/* é😀 */ colour = ${encoding};`).replaceAll("\n", "\r\n");
    await play.open("windows.frag", Buffer.from(`\ufeff${text}`, encoding));
    await expect(play.problems).toHaveText([new RegExp(encoding)]);
    await expect(play.source.root.locator(".cm-lintRange-error")).toHaveText(encoding);
  }
});

test("a file that cannot be opened is named, and the source is kept", async ({ play, page }) => {
  await play.load(RED);
  await play.offer("photo.jpg", Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 0x10]));
  await expect(page.getByRole("alert")).toContainText("photo.jpg was not opened");
  await expect(play.source.content).toContainText("vec4(1.0, 0.0, 0.0, 1.0)");
  await play.button("Dismiss").click();
});

test("a dropped file opens", async ({ play, page }) => {
  await play.load(RED);
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["#version 450\nvoid main() {}"], "dropped.vert"));
    return transfer;
  });
  await play.source.content.dispatchEvent("drop", { dataTransfer });
  await expect(play.tab("dropped.vert")).toBeVisible();
  await expect(play.source.rows()).toHaveText(["#version 450", "void main() {}"]);
});

test("dropped sources open together, with the shader first", async ({ play, page }) => {
  await play.load(RED);
  const drop = async (files: [string, string][]) => {
    const dataTransfer = await page.evaluateHandle((files) => {
      const transfer = new DataTransfer();
      for (const [name, text] of files) transfer.items.add(new File([text], name));
      return transfer;
    }, files);
    await play.source.content.dispatchEvent("drop", { dataTransfer });
  };
  const shader = vulkan("colour = GREEN;", '#extension GL_GOOGLE_include_directive : require\n#include "paint.h"');
  await drop([["paint.h", "#define GREEN vec4(0, 1, 0, 1)"], ["green.frag", shader]]);
  await expect(play.tab("green.frag")).toHaveAttribute("aria-selected", "true");
  await play.expectPixel(0, 0, [0, 255, 0]);

  await drop([["module.spv", ""], ["other.frag", RED]]);
  await expect(page.getByRole("alert")).toContainText("only source files can be opened together");
  await expect(play.tab("paint.h")).toBeVisible();
});

test("further files are Shadertoy's Common, and can be included", async ({ play }) => {
  await play.load("void mainImage(out vec4 c, vec2 p) { c = GREEN; }");
  await play.button("Add a file or a pass").click();
  await play.button("Add").click();
  await expect(play.tab("Common")).toHaveAttribute("aria-selected", "true");
  await play.paste("#define GREEN vec4(0, 1, 0, 1)");
  await play.expectPixel(0, 0, [0, 255, 0]);

  const including = vulkan("colour = paint();", '#extension GL_GOOGLE_include_directive : require\n#include "paint.h"');
  await play.load(including, { files: { "paint.h": "\nvec4 paint() { return blue; }" } });
  await expect(play.problems).toHaveText([/blue.*paint\.h, line 2/]);
  await play.problems.getByRole("button").click();
  await expect(play.source.root.locator(".cm-lintRange-error")).toHaveText("blue");
});

test("the dialect, stage and target are shown and can be chosen, and give the command line", async ({ play }) => {
  await play.load(vulkan("#ifdef LEVEL\ncolour = vec4(LEVEL);\n#endif"));
  const shown = (name: string) => play.field(name).locator("option:checked");
  await expect(shown("Dialect")).toHaveText("vulkan (auto)");
  await expect(shown("Stage")).toHaveText("fragment (auto)");
  await expect(shown("Target")).toHaveText("vulkan1.0 (auto)");

  await play.field("Target").selectOption("vulkan1.2");
  await expect(play.listing.rows().first()).toHaveText("// Module Version 10500");
  await play.button("Defines and command line").click();
  await play.field("Defines").fill("LEVEL=0.4");
  await play.expectPixel(0, 0, [102, 102, 102]);
  expect(await play.copied(() => play.button("Copy the command").click())).toBe(
    "glslang -V --aml --amb --target-env vulkan1.2 -DLEVEL=0.4 -S frag -H shader.glsl",
  );
  await play.button("Close").click();

  await play.field("Stage").selectOption("vertex");
  await expect(await play.listing.row("EntryPoint")).toContainText("Vertex");
});

test("debug information and glslang's flags change the module, which still draws", async ({ play, page }) => {
  await play.load("#version 450\nuniform U { float gain; };\nout vec4 o;\nvoid main() { o = min(vec4(gain), 0.4); }");
  await play.button("Defines and command line").click();
  await play.field("Flags").fill("--nan-clamp --shift-ubo-binding");
  await expect(play.problems).toContainText("--shift-ubo-binding must be followed by a number");
  await play.field("Flags").fill("--nan-clamp --shift-ubo-binding 7");
  await play.field("Debug information").selectOption("-gVS");
  await expect(page.locator("code.command")).toContainText("-gVS --nan-clamp --shift-ubo-binding 7");
  await play.button("Close").click();
  await play.expectPixel(0, 0, [102, 102, 102]);
  expect(await play.listingText()).toMatch(/Binding 7[^]*DebugLine[^]*NMin/);
});

test("when chosen options do not suit a pasted shader, one click returns to auto", async ({ play }) => {
  await play.load("void mainImage(out vec4 c, vec2 p) { c = vec4(1); }", { options: { dialect: "shadertoy", stage: "frag" } });
  await play.paste("#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }");
  await expect(play.problems.first()).toBeVisible();
  await expect(play.source.content).toBeFocused();
  await play.button("Choose automatically").click();
  await expect(play.problems).toHaveCount(0);
  await expect(play.field("Dialect").locator("option:checked")).toHaveText("vulkan (auto)");
});
