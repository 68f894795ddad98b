// Where values stand, and which of them are shown.

import { vulkan } from "../page/shaders.ts";
import { expect, type Playground, test } from "../support/playground.ts";

const LOOP = vulkan(
  `float sum = 0.0;
for (int i = 1; i < 4; i++) {
    float part = scale(float(i));
    sum += part;
}
colour = vec4(sum / 1e6, gl_FragCoord.xy / 16.0, 1.0);`,
  "float scale(float x) {\n    float twice = x * 2.0;\n    return twice;\n}",
);

const fact = (play: Playground, name: string) => play.page.locator(`.facts dt:text-is("${name}") + dd`);
const currentLine = (play: Playground) => play.source.rows().filter({ has: play.page.locator(".current-text") });

test("values cover no instruction at any width, and end the source's lines", async ({ play, page }) => {
  await play.load(LOOP, { view: { pixel: [3, 11] } });
  await expect((await play.source.row("sum += part")).locator(".value")).toHaveText("12.0");
  await expect(fact(play, "CPU")).toContainText("1.20e-5");
  const size = page.viewportSize();
  for (const width of [900, 1600]) {
    await page.setViewportSize({ ...size, width });
    const row = await play.listing.row(/fvec4\) CompositeConstruct/);
    const [value, blank] = [await row.locator(".value").boundingBox(), await row.locator(".blank").boundingBox()];
    expect(value.x + value.width).toBeLessThanOrEqual(blank.x);
  }
  await page.setViewportSize(size);

  await play.button("Fold all").click();
  await expect(play.listing.root.locator(".cm-foldPlaceholder").first()).toBeVisible();
  await expect(play.listing.rows().filter({ has: page.locator(".cm-foldPlaceholder") }).locator(".value")).toHaveCount(0);
});

test("marked lines are breakpoints, calls are stepped over and out of, and variables end with their scope", async ({ play, page }) => {
  await play.load(LOOP, { view: { pixel: [0, 0] } });
  await expect(fact(play, "sum")).toHaveText("12.0");
  await expect(fact(play, "part").or(fact(play, "i"))).toHaveCount(0);

  const line = LOOP.split("\n").findIndex((text) => text.includes("float twice")) + 1;
  await play.source.root.locator(".cm-lineNumbers").getByText(String(line), { exact: true }).last().click();
  await play.button("First step").click();
  await play.button("On to a marked line").click();
  await expect(fact(play, "twice")).toHaveText("2.0");
  await page.keyboard.press("c");
  await expect(fact(play, "twice")).toHaveText("4.0");
  await play.button("Step out of this function").click();
  await expect(currentLine(play)).toContainText("float part");
  await expect(fact(play, "i")).toHaveText("2");
  await play.button("Step over calls").click();
  await expect(fact(play, "part")).toHaveText("4.0");
});

test("a Shadertoy pixel opens in mainImage, with its own coordinates", async ({ play, page }) => {
  const source = "void mainImage(out vec4 colour, in vec2 at) {\n  vec2 uv = at / 16.0;\n  colour = vec4(uv, 0, 1);\n}";
  await play.load(source, { view: { pixel: [3, 11] } });
  await expect(page.locator(".scope h3").first()).toHaveText("mainImage()");
  await expect(fact(play, "uv")).toHaveText("(0.2188, 0.2812)");
  await expect(page.locator(".pixel")).toContainText("fragCoord is 3.5, 4.5");
});

test("First NaN passes a harmless infinity", async ({ play }) => {
  const body = "float zero = gl_FragCoord.x - 0.5;\nfloat near = min(1.0 / zero, 1.0);\ncolour = vec4(near + sqrt(zero - 1.0));";
  await play.load(vulkan(body), { view: { pixel: [0, 0] } });
  await play.button("First NaN").click();
  await expect(play.listing.rows("current")).toContainText("Sqrt");
});

test("a diff tells twin rows apart, and a stale picture is not compared", async ({ play, page }) => {
  const scaled = (first, second) => vulkan(`colour = gl_FragCoord * ${first};\ncolour.x += ${second};`);
  await play.load(scaled("0.25", "0.75"));
  await play.tab("Compare").click();
  await play.button("Pin the present state").click();
  await play.paste(scaled("0.75", "0.25"));
  await play.tab("Diff").click();
  const changed = (kind) => play.listing.rows(kind).filter({ hasText: "VectorTimesScalar" });
  await expect(changed("removed")).toContainText("is 0.25");
  await expect(changed("added")).toContainText("is 0.75");
  await expect(changed("added").locator(".differs")).toHaveCount(1);

  await play.paste("broken");
  await expect(page.getByRole("tabpanel", { name: "Compare" })).toContainText("The present source has errors");
});

test("unused inputs are folded, names in messages are code, and the top bar leads to the manual", async ({ play, page }) => {
  const uniforms = "layout(binding = 0) uniform Used { float gain; };\nlayout(binding = 1) uniform Unused { mat4 model, view; };";
  await play.load(vulkan("float x;\ncolour = vec4(gain + x);", uniforms));
  await expect(page.getByRole("group", { name: "gain" })).toBeVisible();
  await expect(page.getByRole("group", { name: "model" })).toBeHidden();
  await page.getByText("2 unused inputs").click();
  await expect(page.getByRole("group", { name: "model" })).toBeVisible();

  await play.button("Inspect").click();
  await expect(page.locator(".findings code")).toHaveText("x");
  for (const [name, title] of [["Manual", "manual"], ["Guide", "Reading SPIR-V"]]) {
    const address = await page.getByRole("link", { name, exact: true }).getAttribute("href");
    expect(await (await page.request.get(address)).text()).toContain(title);
  }
});
