import { vulkan } from "../page/shaders.ts";
import { expect, type Playground, test } from "../support/playground.ts";

const LOOP = vulkan(
  `float sum = 0.0;
for (int i = 1; i < 4; i++)
    sum += scale(float(i));
if (sum < 0.0)
    sum = 9.0;
colour = vec4(sum / 30.0, gl_FragCoord.xy / 16.0, 1.0);`,
  "float scale(float x) {\n    return x * 2.0;\n}",
);

async function inspect(play: Playground, x: number, y: number): Promise<void> {
  const place = await play.place(x, y);
  await play.page.mouse.click(place.x, place.y);
  await expect(play.field("Pixel x")).toHaveValue(String(x));
  await expect(play.page.locator("[aria-busy=false] .pixel")).toBeVisible();
}

/** What the panel says beside a name: a variable, or GPU or CPU. */
function fact(play: Playground, name: string) {
  return play.page.locator(`.facts dt:text-is("${name}") + dd`).first();
}

const textWithoutNotes = (row: Element) => [...row.childNodes].filter((node) => !node.classList?.contains("note")).map((node) => node.textContent).join("");

test("a click shows each instruction's value, and dims what did not run @both", async ({ play }) => {
  await play.load(LOOP);
  await inspect(play, 3, 11);
  await expect((await play.listing.row(/FMul/)).locator(".value")).toHaveText("6.0");
  await expect((await play.listing.row(/fvec4\) CompositeConstruct/)).locator(".value")).toHaveText("(0.4, 0.2188, 0.7188, 1.0)");
  await expect(play.listing.rows("skipped").filter({ hasText: "Store" })).toHaveCount(1);
  await expect(fact(play, "CPU")).toHaveText("0.4, 0.219, 0.719, 1");
  await expect(fact(play, "GPU")).toHaveText("0.4, 0.219, 0.719, 1");

  await play.source.point("colour = ", "sum");
  await expect(play.source.tip).toContainText("12.0");
  await play.source.point("colour = ", "/ 30");
  await expect(play.source.tip).toContainText("0.4");
});

test("the keyboard moves the pixel", async ({ play }) => {
  await play.load(LOOP);
  await play.canvas.press("Enter");
  await expect(fact(play, "gl_FragCoord")).toHaveText("(8.5, 8.5, 0.5, 1.0)");
  await play.canvas.press("ArrowLeft");
  await play.canvas.press("ArrowDown");
  await expect(fact(play, "gl_FragCoord")).toHaveText("(7.5, 9.5, 0.5, 1.0)");
  await play.canvas.press("Escape");
  await expect(play.listing.root.locator(".value")).toHaveCount(0);
});

test("stepping goes backwards through iterations and calls", async ({ play, page }) => {
  await play.load(LOOP);
  await inspect(play, 0, 0);
  await expect(fact(play, "sum")).toHaveText("12.0");
  await play.button("Back one instruction").click();
  await expect(play.listing.rows("current")).toContainText("Store");

  const lines = [];
  const counter = page.getByRole("group", { name: "Stepping" }).locator("output");
  while (lines.at(-1) !== "return x * 2.0;") {
    const before = await counter.textContent();
    await page.keyboard.press("[");
    await expect(counter).not.toHaveText(before);
    lines.push((await play.source.rows().filter({ has: page.locator(".current-text") }).evaluate(textWithoutNotes)).trim());
    expect(lines.length, lines.join("\n")).toBeLessThan(8);
  }
  expect([...new Set(lines)]).toEqual(["if (sum < 0.0)", "for (int i = 1; i < 4; i++)", "sum += scale(float(i));", "return x * 2.0;"]);
  await expect(page.locator(".scope h3").first()).toHaveText("scale()");
  await expect(fact(play, "x")).toHaveText("3.0");
  await expect(fact(play, "sum")).toHaveText("6.0");
  await expect(await play.listing.row(/CompositeConstruct/)).toContainClass("skipped");
});

test("no key is lost, however fast they come", async ({ play, page }) => {
  await play.load(LOOP);
  await inspect(play, 0, 0);
  await play.button("First step").click();
  const counter = page.getByRole("group", { name: "Stepping" }).locator("output");
  await expect(counter).toHaveText(/^1 \//);
  await page.evaluate(() => [..."....."].forEach((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))));
  await expect(counter).toHaveText(/^6 \//);
});

test("a row's runs are gone through in turn", async ({ play, page }) => {
  await play.load(LOOP);
  await inspect(play, 0, 0);
  await play.listing.click("FMul");
  const value = play.listing.rows("current").locator(".value");
  await play.button("This row's next run").click();
  await expect(value).toHaveText("2.0");
  await page.keyboard.press("}");
  await expect(value).toHaveText("4.0");
  await page.keyboard.press("{");
  await expect(fact(play, "i")).toHaveText("1");
});

test("one action finds the first NaN, and its cause is marked", async ({ play, page }) => {
  await play.load(vulkan("float base = gl_FragCoord.x - 8.0;\nfloat power = pow(base, 2.2);\ncolour = vec4(power + 1.0);"));
  await inspect(play, 12, 0);
  await expect(play.button("First NaN")).toHaveCount(0);
  await inspect(play, 2, 0);
  await play.button("First NaN").click();
  await expect(play.listing.rows("current")).toContainText(/Pow.*NaN.*negative base: -5\.5, 2\.2/);
  await expect(play.source.rows().filter({ has: page.locator(".current-text") })).toContainText("pow(base");
  await expect(page.locator(".findings")).toContainText("NaN appears here");
});

test("a difference from the GPU is remarked on", async ({ play, page }) => {
  // The GPU's discarded pixels run on, and the interpreter's do not.
  await play.load(vulkan("if (gl_FragCoord.x < 1.0) discard;\ncolour = vec4(dFdx(gl_FragCoord.x));"));
  await inspect(play, 5, 5);
  await expect(page.locator(".remark")).toHaveCount(0);
  await inspect(play, 1, 5);
  await expect(page.locator(".remark")).toContainText("The GPU and the interpreter differ. This pixel meets an undefined");
  await inspect(play, 0, 5);
  await expect(fact(play, "CPU")).toHaveText("discarded");
  await expect(fact(play, "GPU")).toHaveText("discarded");
});

test("an endless loop becomes a message", async ({ play, page }) => {
  await play.load(vulkan("colour = vec4(0.0);\nwhile (gl_FragCoord.x > 0.0) colour.x += 1.0;"), { view: { size: [2, 2] } });
  await inspect(play, 0, 0);
  await expect(page.locator(".remark").last()).toContainText("a loop may never end");
});

test("any id is drawn as the picture", async ({ play }) => {
  await play.load(LOOP);
  await play.listing.click("FDiv");
  await play.button(/^Draw/).click();
  await play.expectPixel(3, 3, [102, 102, 102]);
  await play.button("Draw the output again").click();
  await play.expectPixel(3, 3, [102, 56, 56]);
});
