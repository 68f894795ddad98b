// What a lesson does with an embed: controls, scripts, includes, and readers on phones.

import { flat, linkTo } from "../support/links.ts";
import { Code } from "../support/playground.ts";
import { expect, expectColour, test } from "./host.ts";

const shader = (attributes: string, source = "") => `<triptych-shader ${attributes}><pre>${source}</pre></triptych-shader>`;

const TINTED = `#pragma parameter radius "Radius" 0.4 0.2 0.8 0.1
uniform float radius, hidden;
uniform vec3 tint;
${flat("tint * radius * hidden")}`;

const PHONE = { viewport: { width: 380, height: 700 }, hasTouch: true, isMobile: true };
const VIEWPORT = '<meta name="viewport" content="width=device-width">';

test("controls set the inputs that they name, and Reset takes the reader's changes back", async ({ article }) => {
  const page = await article(shader('editable controls="radius tint size" uniforms="tint=1,1,0"', TINTED));
  const embed = page.locator("triptych-shader");
  const [slider, reset] = [embed.getByRole("slider", { name: "radius" }), embed.getByRole("button", { name: "Reset", exact: true })];
  await expectColour(embed, [102, 102, 0]);
  await expect(embed.locator(".control-strip .name")).toHaveText([/^Radius/, /^tint/]);
  await expect(embed.getByRole("alert")).toContainText(/no input named `?size/);
  expect(await slider.evaluate(({ min, max, step }: HTMLInputElement) => [min, max, step].map((text) => Number(text).toFixed(2)))).toEqual(["0.20", "0.80", "0.10"]);
  await expect(reset).toHaveCount(0);

  await slider.press("End");
  await embed.getByLabel("tint as a colour").fill("#00ffff");
  await expectColour(embed, [0, 204, 204]);
  const editor = embed.getByRole("textbox", { name: "GLSL source" });
  await editor.press("ControlOrMeta+End");
  await page.keyboard.type(" // mine");
  await reset.click();
  await expectColour(embed, [102, 102, 0]);
  await expect(editor).not.toContainText("mine");
  await expect(reset).toHaveCount(0);
  await editor.press("ControlOrMeta+z");
  await expect(editor).toContainText("mine");
});

test("a script changes values and marks, and the reader's edits and the time stay", async ({ article }) => {
  const early = `const embed = document.querySelector("triptych-shader");
    embed.uniforms = { tint: [1, 0, 0] };
    globalThis.heard = new Set();
    for (const type of ["ready", "edit", "input", "compile", "inspect"]) addEventListener("triptych-" + type, () => heard.add(type));`;
  const page = await article(`${shader('editable time="2.5"', TINTED)}<script src="early.js"></script>`, { files: { "early.js": early } });
  const embed = page.locator("triptych-shader");
  const [source, read] = [new Code(embed.locator(".source-pane .code")), (name: string) => embed.evaluate((element, name) => element[name], name)];
  const heard = () => page.evaluate(() => [...globalThis.heard]);
  await expectColour(embed, [102, 0, 0]);
  expect([await heard(), await read("edited")]).toEqual([["ready", "compile"], false]);

  await source.content.press("ControlOrMeta+Home");
  await page.keyboard.type("// mine\n");
  await embed.evaluate((element) => {
    element.setAttribute("uniforms", "tint=0,1,0; gian=2");
    element.highlight = "3";
  });
  await expectColour(embed, [0, 102, 0]);
  await expect(embed.getByRole("alert")).toContainText(/no input named `?gian/);
  await expect(source.rows("chosen")).toHaveText("uniform vec3 tint;");
  expect(await Promise.all(["source", "time", "uniforms", "edited"].map(read))).toEqual([`// mine\n${TINTED}`, 2.5, { tint: [0, 1, 0] }, true]);

  await embed.evaluate((element) => Object.assign(element, { uniforms: { radius: 1 }, pixel: [3, 4] }));
  await expectColour(embed, [255, 255, 255]);
  await expect(embed.getByRole("alert")).toHaveCount(0);
  await expect(embed.locator(".foot")).toContainText("Pixel 3, 4");
  expect(await heard()).toEqual(["ready", "compile", "edit", "input", "inspect"]);

  await embed.evaluate((element) => (element.source = "\nvoid main() { oops; }"));
  await expect.poll(() => read("problems")).toEqual([{ severity: "error", message: expect.stringContaining("oops"), file: "shader.glsl", line: 2 }]);
  expect(await read("edited")).toBe(false);
});

test("an embed opens on an inspected pixel", async ({ article }) => {
  const page = await article(shader('size="80x50" pixel="40,20"', flat("p.x / 81.0, 0, 0")), { reducedMotion: "no-preference" });
  await expect(page.locator(".foot")).toContainText("Pixel 40, 20");
  await expect(await new Code(page.locator(".listing-pane .code")).row("FDiv")).toContainText("0.5");
});

test("includes are fetched from beside the src or the page, and never for a link", async ({ article }) => {
  const including = (path: string) => `#include "${path}"\n${flat("TINT")}`;
  const files = {
    "shaders/main.frag": including("../lib/tint.glsl"),
    "lib/tint.glsl": '#include "green.glsl"\n#if 0\n#include "never.glsl"\n#endif',
    "lib/green.glsl": "#define TINT 0, 1, 0",
    "blue.glsl": "#define TINT 0, 0, 1",
  };
  const sizes = 'height="180" panes="source picture"';
  const embeds = [shader(`${sizes} src="shaders/main.frag"`), shader(`${sizes} editable`, including("lib/tint.glsl")), shader(`${sizes} link="${linkTo(including("blue.glsl"))}"`)];
  const page = await article(embeds.join(""), { files });
  const all = page.locator("triptych-shader");
  await expectColour(all.nth(0), [0, 255, 0]);
  await expectColour(all.nth(1), [0, 255, 0]);
  await expect(all.nth(0).getByRole("tab")).toHaveText(["main.frag", "../lib/tint.glsl", "../lib/green.glsl"]);
  await expect(all.nth(2).getByRole("list", { name: "Problems" })).toContainText("cannot find the included file 'blue.glsl'");

  await page.evaluate((text) => navigator.clipboard.writeText(text), including("blue.glsl"));
  await all.nth(1).getByRole("textbox", { name: "GLSL source" }).press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+v");
  await expectColour(all.nth(1), [0, 0, 255]);
});

test("on a phone a swipe scrolls, a tap inspects, and long lines can be read", async ({ article }) => {
  const long = `// ${"word ".repeat(30)}end\n${flat("fract(iTime), 0, 0")}`;
  const body = `${VIEWPORT}${shader('panes="source picture"', long)}${shader('panes="picture"', flat("iMouse.xy, 0"))}<p>Prose</p>`;
  const page = await article(body, { ...PHONE, reducedMotion: "no-preference", files: { "style.css": "p { height: 3000px }" } });
  const touch = await page.context().newCDPSession(page);
  for (const embed of (await page.locator("triptych-shader").all()).reverse()) {
    await embed.evaluate((element) => element.scrollIntoView());
    const canvas = embed.locator("canvas");
    await expect(canvas).toHaveAttribute("data-status", "drawn");
    const [{ x, y, height }, before] = [await canvas.boundingBox(), await page.evaluate(() => scrollY)];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 100, y: y + height / 2 }] });
    for (const up of [20, 50, 80]) await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: x + 100, y: y + height / 2 - up }] });
    // A finger that lifts while it moves flings the page, which would carry the next picture out of sight.
    await page.waitForTimeout(300);
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(before + 20);
    expect(await embed.evaluate(({ pixel, paused }) => [pixel, paused])).toEqual([null, false]);
  }

  const embed = page.locator("triptych-shader").first();
  await embed.locator("canvas").tap();
  await expect(embed.locator(".foot")).toContainText("Pixel");
  expect(await embed.locator(".cm-scroller").evaluate((scroller) => scroller.scrollWidth - scroller.clientWidth)).toBe(0);
});

test("an iframe on a phone shows the picture above one pane of code, which a switch chooses", async ({ article, site }) => {
  const frame = `<iframe src="${site.url}embed.html${linkTo(flat("0, 1, 0"))}" width="100%" height="360" frameborder="0"></iframe>`;
  const embed = (await article(VIEWPORT + frame, { ...PHONE, script: null })).frameLocator("iframe").locator("triptych-shader");
  await expectColour(embed, [0, 255, 0]);
  await expect(embed.locator(".listing-pane")).toBeHidden();
  await embed.getByRole("tab", { name: "Listing" }).tap();
  await expect(embed.locator(".source-pane")).toBeHidden();
  await expect(embed.locator(".listing-pane .cm-line", { hasText: "Store" }).first()).toBeInViewport();
  expect((await embed.locator(".listing-pane").boundingBox()).height).toBeGreaterThan(170);
});
