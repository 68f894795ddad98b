// Themes, narrow screens, the keyboard, accessibility, loading, and the worker's death.

import { AxeBuilder } from "@axe-core/playwright";
import { CONTEXT, expect, Playground, test } from "../support/playground.ts";
import { BRANCHING, RED, vulkan } from "./shaders.ts";

async function expectAccessible({ page }: Playground, state: string): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).options({ resultTypes: ["violations"] }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  const findings = serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  expect.soft(findings, state).toEqual([]);
}

test("the theme follows the system, until the other one is chosen", async ({ play, page }) => {
  const isDark = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  expect(await isDark()).toBe(false);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await isDark()).toBe(true);
  await play.button("Switch between light and dark").click();
  await expect.poll(isDark).toBe(false);
  await play.button("Switch between light and dark").click();
  await expect.poll(isDark).toBe(true);
  await page.emulateMedia({ colorScheme: "light" });
  expect(await isDark()).toBe(false);
});

test("axe-core finds nothing serious in either theme", async ({ play, page }) => {
  test.slow();
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    await play.load(BRANCHING);
    await play.source.point("sin(gain)");
    await expect(play.listing.rows("lit").last()).toBeInViewport();
    await expectAccessible(play, `${colorScheme}: editing`);
    await play.button("Inspect").click();
    await expect(play.listing.root.locator(".note.value").first()).toBeAttached();
    await play.button("First step").click();
    await expect(play.listing.rows("skipped").first()).toBeAttached();
    await expectAccessible(play, `${colorScheme}: inspecting`);
    await play.button("Stop inspecting").click();
    await play.tab("Compare").click();
    await play.button("Pin the present state").click();
    await play.paste(BRANCHING.replace("sin", "cos"));
    await expect(await play.listing.row(/Cos/)).toContainClass("added");
    await expectAccessible(play, `${colorScheme}: comparing`);
    await play.paste(vulkan("colour = missing;"));
    await play.tab("Reflection").click();
    await expect(play.problems).toHaveCount(1);
    await expectAccessible(play, `${colorScheme}: an error`);
  }
  for (const name of ["Examples", "Keyboard shortcuts", "Defines and command line", "Size, output and range"]) {
    await play.button(name).click();
    await expectAccessible(play, name);
    await play.button("Close").click();
  }
});

test("at 390 px each pane can be reached, and nothing is cut off", async ({ play, page }) => {
  const wide = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 760 });
  await play.load(BRANCHING);
  const switcher = page.getByRole("navigation", { name: "Panes" });
  const contents = { "SPIR-V": play.listing.root, Controls: play.field("gain"), Source: play.source.root };
  for (const [name, content] of Object.entries(contents)) {
    await switcher.getByRole("button", { name }).click();
    await expect(content).toBeInViewport({ ratio: 1 });
    await expect(play.canvas).toBeInViewport({ ratio: 1 });
    const cutOff = await page.locator("button:visible, select:visible").evaluateAll((controls) =>
      controls.filter((each) => each.getBoundingClientRect().right > innerWidth).map((each) => each.outerHTML),
    );
    expect(cutOff).toEqual([]);
  }
  await expectAccessible(play, "narrow");

  await play.canvas.click();
  await expect(play.field("Pixel x")).toBeInViewport();
  await switcher.getByRole("button", { name: "SPIR-V" }).click();
  // With the whole of its margin, this row's operands would be beyond the edge.
  expect((await play.listing.find(/ExtInst .*Sin/, "Sin")).x).toBeLessThan(390);
  await switcher.getByRole("button", { name: "Source" }).click();
  await page.setViewportSize(wide);
});

test("the keyboard alone reaches all three panes, and lists its shortcuts", async ({ play, page }) => {
  await play.load(vulkan("colour = vec4(1.0);\ncolour *= 0.5;"));
  const tabTo = async (target) => {
    for (let presses = 0; presses < 40; presses += 1) {
      if (await target.evaluate((element) => element === document.activeElement)) break;
      await page.keyboard.press("Escape");
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await play.button("Examples").focus();
  await tabTo(play.source.content);
  for (let line = 1; line < 5; line += 1) await page.keyboard.press("ArrowDown");
  await expect(play.listing.rows("lit")).toHaveText([/Load/, /VectorTimesScalar/, /Store/]);

  await tabTo(play.tab("SPIR-V"));
  await page.keyboard.press("ArrowRight");
  await expect(play.tab("Optimised")).toHaveAttribute("aria-selected", "true");
  await tabTo(play.listing.content);
  await tabTo(play.canvas);
  await page.keyboard.press("Enter");
  await page.keyboard.press("ArrowLeft");
  await expect(play.field("Pixel x")).toHaveValue("7");

  await page.keyboard.press("?");
  await expect(play.dialog).toContainText(/Toggle a comment.*\+\//);
  await page.keyboard.press("Escape");
  await expect(play.canvas).toBeFocused();
});

test("a first visit shows that it is loading, and then an example that moves and explains itself", async ({ browser }) => {
  const context = await browser.newContext({ ...CONTEXT, reducedMotion: "no-preference" });
  const play = new Playground(await context.newPage());
  let release: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await context.route("**/triptych-app*.wasm", (route) => released.then(() => route.continue()));
  await play.page.goto("./", { waitUntil: "commit" });
  await expect(play.page.getByRole("status")).toHaveText("Loading the compiler");
  release();

  await play.drawn();
  const picture = () => play.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const first = await picture();
  await expect.poll(picture).not.toBe(first);
  await expect(play.source.content).toContainText(/Point at an expression.*Click the picture/);
  await expect(play.listing.rows("band").first()).toBeVisible();
  await context.close();
});

test("a worker that dies is restarted, with the source kept and a link to report", async ({ play, page }) => {
  await play.load(RED);
  await page.workers()[0].evaluate(() => void setTimeout(close));
  const alert = page.getByRole("alert");
  await expect(alert).toContainText("was restarted");
  await expect(play.source.content).toContainText("vec4(1.0, 0.0, 0.0, 1.0)");
  await expect(alert.getByRole("link", { name: "bug-report link" })).toHaveAttribute("href", /#.{50}/);
  await play.paste(vulkan("colour = vec4(0.2);"));
  await play.expectPixel(0, 0, [51, 51, 51]);
  await play.button("Dismiss").click();
});

test("the masthead fits a small phone", async ({ play, page }) => {
  const before = page.viewportSize();
  await page.setViewportSize({ width: 340, height: 700 });
  const { x, width } = await play.button("Share").boundingBox();
  await page.setViewportSize(before);
  expect(x + width).toBeLessThan(340);
});
