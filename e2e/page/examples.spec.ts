import { expect, test } from "../support/playground.ts";
import { RED } from "./shaders.ts";

test("every example compiles in the dialect that it names, and draws a picture", async ({ play, page }) => {
  await play.load(RED);
  await play.button("Examples").click();
  const cards = play.dialog.getByRole("listitem");
  const dialects = await cards.locator(".badge").allTextContents();
  expect(dialects.length).toBeGreaterThanOrEqual(12);
  expect(new Set(dialects)).toEqual(new Set(["shadertoy", "webgl", "opengl", "vulkan"]));
  await page.keyboard.press("Escape");

  for (const [at, dialect] of dialects.entries()) {
    await play.button("Examples").click();
    await test.step(await cards.nth(at).locator("b").textContent(), async () => {
      await cards.nth(at).click();
      await expect(play.dialog).toHaveCount(0);
      await play.drawn();
      await expect(play.field("Dialect").locator("option:checked")).toHaveText(`${dialect} (auto)`);
      await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
      await expect(play.problems).toHaveCount(0);
      await expect(play.notices).not.toContainText(/single colour|discarded|budget/);
    });
  }
});

test("the gallery leads to a blank shader and to the guide", async ({ play, page }) => {
  await play.button("Examples").click();
  const guide = await page.request.get(await play.dialog.getByRole("link", { name: /guide/ }).getAttribute("href"));
  expect(await guide.text()).toContain("A first listing");
  await play.button("Start from a blank shader").click();
  await expect(play.source.rows()).toHaveCount(5);
  await play.expectPixel(0, 0, [0, 255, 153]);
});

test("the NaN example leads to its fault as its comment says", async ({ play, page }) => {
  await play.load(RED);
  await play.button("Examples").click();
  await play.button(/Hunt the NaN/).click();
  await play.drawn();
  const [width, height] = await play.canvas.evaluate((canvas: HTMLCanvasElement) => [canvas.width, canvas.height]);
  const [x, y] = [Math.round(width * 0.2), Math.round(height * 0.8)];
  await play.expectPixel(x, y, [0, 0, 0]);
  const at = await play.place(x, y);
  await page.mouse.click(at.x, at.y);
  await play.button("First NaN").click();
  await play.expectPixel(x, y, [0, 0, 0, 255]);
  await expect(play.listing.rows("current")).toContainText("Sqrt");
  await expect.poll(async () => (await play.source.root.locator(".current-text").allTextContents()).join("")).toBe("sqrt(facing)");
});
