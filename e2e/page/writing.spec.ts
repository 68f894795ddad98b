// The editor while someone writes: tuning numbers, completion, and finding one's way.

import { flat } from "../support/links.ts";
import { expect, test } from "../support/playground.ts";
import { RED, vulkan } from "./shaders.ts";

test("a number is dragged, also in a define, with the picture following and one step to undo", async ({ play, page }) => {
  await play.load(`#define LEVEL 0.2\n${flat("LEVEL, 1.0-0.1, 3 / 5")}`);
  const { mouse, keyboard } = page;
  await play.source.click("LEVEL");
  // The editor's tools load when it is first pointed at, and miss a hover that came before them.
  await expect(async () => {
    await mouse.move(0, 0);
    await play.source.point("#define", "0.2");
    await expect(play.button("Drag to change")).toBeVisible({ timeout: 3000 });
  }).toPass();
  const handle = await play.button("Drag to change").boundingBox();
  await mouse.move(handle.x + 20, handle.y + 10);
  await mouse.down();
  await mouse.move(handle.x + 60, handle.y + 10, { steps: 3 });
  await play.expectPixel(0, 0, [102]);
  // Longer than the history would wait for the next key.
  await page.waitForTimeout(600);
  await mouse.move(handle.x + 100, handle.y + 10, { steps: 3 });
  await play.expectPixel(0, 0, [153]);
  await mouse.up();
  await expect(play.source.rows().first()).toHaveText("#define LEVEL 0.60");
  await keyboard.press("ControlOrMeta+z");
  await expect(play.source.rows().first()).toHaveText("#define LEVEL 0.2");

  const dragWithAlt = async (text: string, by: number) => {
    // A hover's tip might lie in the way.
    await mouse.move(0, 0);
    await expect(play.source.root.locator(".cm-tooltip-hover")).toHaveCount(0);
    const { x, y } = await play.source.find("mainImage", text);
    await keyboard.down("Alt");
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x + by, y);
    await mouse.up();
    await keyboard.up("Alt");
  };
  await dragWithAlt("0.1", -60);
  await expect(play.source.content).toContainText("1.0- -0.20,");
  await dragWithAlt("3 /", 16);
  await expect(play.source.content).toContainText(" 5 / 5");
  await play.expectPixel(0, 0, [51, 255, 255]);
});

test("a colour is picked for a vec4, which keeps its alpha, with one step to undo", async ({ play, page }) => {
  await play.load(RED);
  await play.source.click("main");
  await play.source.point("vec4(1.0", "vec4(1.0");
  await play.button("Pick a colour").click();
  const picker = page.getByLabel("Colour", { exact: true });
  await expect(picker).toHaveValue("#ff0000");
  const choose = (hex: string) =>
    picker.evaluate((input: HTMLInputElement, value) => Object.assign(input, { value }).dispatchEvent(new Event("input")), hex);
  await choose("#00ff00");
  await play.expectPixel(0, 0, [0, 255, 0]);
  await choose("#336680");
  await play.expectPixel(0, 0, [51, 102, 128]);
  await expect(play.source.content).toContainText("vec4(0.2, 0.4, 0.502, 1.0)");
  await page.keyboard.press("Escape");
  await play.source.content.press("ControlOrMeta+z");
  await play.expectPixel(0, 0, [255, 0, 0]);
});

test("Enter takes a completion only if it was asked for, and Tab takes any", async ({ play, page }) => {
  await play.load("#version 450\nfloat lantern;\n");
  const [{ keyboard }, offered] = [page, page.locator(".cm-completionLabel").first()];
  const type = async (text: string, ...keys: string[]) => {
    await keyboard.type(text);
    for (const key of keys) {
      await expect(offered).toBeVisible();
      // CodeMirror ignores a key that comes right after the list has opened.
      await page.waitForTimeout(100);
      await keyboard.press(key);
    }
  };
  await play.source.content.press("ControlOrMeta+End");
  await type("struct Ray\n#else\nlant", "Enter");
  await type("lant", "Tab");
  await type("\nlant", "ArrowDown", "ArrowUp", "Enter");
  await expect(play.source.rows()).toHaveText(["#version 450", "float lantern;", "struct Ray", "#else", "lant", "lantern", "lantern"]);
});

test("F12 works at the end of a name, and on an include", async ({ play, page }) => {
  const source = vulkan("colour = paint();", '#extension GL_GOOGLE_include_directive : require\n#include "lib/paint.h"');
  await play.load(source, { files: { "lib/paint.h": '#include "red.h"\nvec4 paint() { return RED; }', "lib/red.h": "#define RED vec4(1)" } });
  await play.source.click("= paint", "();");
  await page.keyboard.press("F12");
  await expect(play.tab("lib/paint.h")).toHaveAttribute("aria-selected", "true");
  await expect(play.source.root.locator(".cm-activeLineGutter")).toHaveText("2");
  await play.source.click("red.h");
  await page.keyboard.press("F12");
  await expect(play.source.content).toHaveText("#define RED vec4(1)");
});

test("macros and constructors have signature help", async ({ play, page }) => {
  await play.load("#version 450\n#define BLEND(low, high) (low + high)\nvoid main() { vec2 v; ");
  await play.source.content.press("ControlOrMeta+End");
  await page.keyboard.type("BLEND(v, ");
  await expect(play.source.tip).toHaveText("#define BLEND(low, high)");
  await expect(play.source.tip.locator(".active")).toHaveText("high");
  await page.keyboard.type("v); vec3(v, ");
  await expect(play.source.tip).toContainText("vec3(vec2 xy, float z)");
  await expect(play.source.tip.locator(".active").first()).toHaveText("float z");
});

test("a new file is named by typing at once, and has completion before anything includes it", async ({ play, page }) => {
  await play.load(RED);
  await play.button("Add a file or a pass").click();
  await expect(play.field("Name")).toBeFocused();
  await page.keyboard.type("noise.glsl\n");
  await expect(play.tab("noise.glsl")).toHaveAttribute("aria-selected", "true");
  await play.source.content.pressSequentially("float noise(float seed) { return see");
  await expect(page.locator(".cm-completionLabel").first()).toHaveText("seed");
});

test("a plain mistake under chosen options is not blamed on them", async ({ play, page }) => {
  await play.load(flat("1, 0, 0"), { options: { dialect: "shadertoy", stage: "frag" } });
  await play.paste("#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex); }");
  await expect(page.getByText("Another shader?")).toBeVisible();
  await play.paste(flat("oops, 0, 0"));
  await expect(play.problems).toHaveText([/oops/]);
  await expect(page.getByText("Another shader?")).toHaveCount(0);
});

test("a bad define is reported at the Defines field", async ({ play }) => {
  await play.load(RED, { options: { defines: ["GOOD=1", "2BAD=1"] } });
  await expect(play.problems).toHaveText([/Defines$/]);
  await play.problems.getByRole("button").click();
  await expect(play.field("Defines")).toBeFocused();
  await expect(play.dialog.getByRole("alert")).toContainText("2BAD=1: ");
  await play.field("Defines").fill("GOOD=1");
  await expect(play.dialog.getByRole("alert")).toBeEmpty();
  await play.button("Close").click();
});
