// Source in, listing and picture out.

import { expect, test } from "../support/playground.ts";
import { BRANCHING, RED, vulkan } from "./shaders.ts";

test("a typed shader is listed and drawn", async ({ play, page }) => {
  await play.load("");
  await play.source.content.click();
  await play.source.content.pressSequentially("#version 450\nlayout(location=0) out vec4 o;\nvoid main() { o = gl_FragCoord / 16.0; }");
  await play.expectPixel(0, 0, [8, 8]);
  await play.expectPixel(15, 7, [247, 120]);
  await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
  expect(await play.listingText()).toMatch(/7\(fvec4\) FDiv \d+ \d+\n +Store 9\(o\) \d+\n/);
  await expect(page.getByRole("list", { name: "Problems" })).toHaveCount(0);
});

test("an error is underlined and listed, and the last good results stay, marked as stale", async ({ play, page }) => {
  await play.load(RED);
  const good = await play.listingText();
  await play.paste(vulkan("colour = vec4(missing);"));
  await expect(play.problems).toHaveText([/missing.*line 4/]);
  await expect(play.source.root.locator(".cm-lintRange-error")).toHaveText("missing");
  await expect(play.canvas).toHaveAttribute("data-status", "failed");
  await expect(page.getByText("Stale")).toHaveCount(2);
  expect(await play.listingText()).toBe(good);
  await play.expectPixel(0, 0, [255, 0, 0]);

  // The report leads to the fault, which is mended from there.
  await play.problems.getByRole("button").click();
  await expect(play.source.content).toBeFocused();
  await page.keyboard.type("0.2); // ");
  await play.expectPixel(0, 0, [51, 51, 51]);
  await expect(play.problems).toHaveCount(0);
  await expect(page.getByText("Stale")).toHaveCount(0);
});

test("a scene that has never compiled shows nothing of the one before", async ({ play, page }) => {
  await play.load(RED);
  await play.load("void main() { nonsense }");
  await expect(page.getByText("The listing appears once the source has no errors.")).toBeVisible();
  await expect(page.getByText("The picture appears once the source has no errors.")).toBeVisible();
});

test("pointing at an expression lights its instructions, and the reverse", async ({ play }) => {
  await play.load(BRANCHING);
  await play.source.point("sin(gain)");
  await expect(play.listing.rows("lit")).toHaveText([/AccessChain/, /Load/, /ExtInst .*Sin/]);
  await expect(play.listing.rows("lit").last()).toBeInViewport();

  await play.listing.point(/FOrdGreaterThan/, "FOrd");
  await expect.poll(async () => (await play.source.root.locator(".lit-text").allTextContents()).join("")).toBe("level > 1.0");
});

test("a source line and its instructions share a colour", async ({ play }) => {
  await play.load(BRANCHING);
  const colour = async (view, pattern) => (await view.row(pattern)).evaluate((row) => getComputedStyle(row).backgroundColor);
  const [sum, test] = [await colour(play.source, "sin(gain)"), await colour(play.source, "level > 1.0")];
  expect(sum).not.toBe(test);
  expect(await colour(play.listing, /FAdd/)).toBe(sum);
  expect(await colour(play.listing, /FOrdGreaterThan/)).toBe(test);
});

test("the panes stand side by side, and a splitter resizes them", async ({ play, page }) => {
  await play.load(RED);
  const boxes = () => Promise.all(["Source", "SPIR-V", "Picture"].map((name) => page.getByRole("region", { name }).boundingBox()));
  const [source, listing, picture] = await boxes();
  expect(source.x + source.width).toBeLessThan(listing.x);
  expect(listing.x + listing.width).toBeLessThan(picture.x);

  const splitter = page.getByRole("separator", { name: "Resize the source pane" });
  await splitter.hover();
  await page.mouse.down();
  await page.mouse.move(listing.x - 103, 300);
  await page.mouse.up();
  await expect.poll(async () => Math.round(((await boxes())[0].width - source.width) / 20)).toBe(-5);
  await splitter.dblclick();
  await expect.poll(boxes).toEqual([source, listing, picture]);
  await splitter.press("ArrowRight");
  await expect.poll(async () => (await boxes())[0].width).toBeGreaterThan(source.width);
  await splitter.dblclick();
});

test("another stage shows its listing, and says why there is no picture", async ({ play, page }) => {
  await play.load("#version 450\nvoid main() { gl_Position = vec4(0); }");
  expect(await play.listingText()).toContain("EntryPoint Vertex");
  await expect(page.locator(".stage")).toContainText("A vertex shader is drawn with a fragment shader.");
});

test("markup in a source stays text", async ({ play, page }) => {
  await play.load(vulkan("#error <img src=x><b>bold</b>"), { name: "<i>name</i>" });
  await expect(play.problems.first()).toContainText(/< ?img/);
  await expect(play.tab("<i>name</i>")).toBeVisible();
  await expect(page.locator(".workspace").locator("img[src=x], b, i")).toHaveCount(0);
});
