// What is easy to see and easy to lose: icons, boxes that hold their text, and room on a phone.

import { CONTEXT, expect, Playground, test } from "../support/playground.ts";
import { BRANCHING, RED, vulkan } from "./shaders.ts";

test("an icon stands for one kind of action", async ({ play, page }) => {
  await play.load(BRANCHING);
  const buttons = await page.locator("button:visible:has(svg)").evaluateAll((all) =>
    all.map((button) => ({ icon: button.querySelector("svg").innerHTML, name: button.ariaLabel ?? button.textContent })),
  );
  const sharing = buttons.filter(({ icon }) => buttons.filter((other) => other.icon === icon).length > 1);
  expect(buttons.length).toBeGreaterThan(12);
  expect(sharing.map(({ name }) => name).filter((name) => !/^(Search|Download|Save as)/.test(name))).toEqual([]);
});

test("the magnifier shows once, with the pointer over an inspected picture", async ({ play, page }) => {
  await play.load(BRANCHING);
  await play.canvas.click();
  await expect(play.field("Pixel x")).toBeVisible();
  await play.canvas.hover({ position: { x: 150, y: 60 } });
  await expect(page.locator(".magnifier:visible")).toHaveCount(1);
  await play.button("Stop inspecting").click();
});

test("a long command line stays in its box", async ({ play, page }) => {
  await play.load(RED, { name: `${"a_long_name_".repeat(12)}.frag` });
  await play.button("Defines and command line").click();
  const command = page.locator(".command");
  await expect(command).toContainText("a_long_name_a_long_name_");
  const [box, dialog] = [await command.boundingBox(), await play.dialog.boundingBox()];
  expect(box.x + box.width).toBeLessThan(dialog.x + dialog.width);
  expect(await command.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
  await play.button("Close").click();
});

test("a binary can be edited as a listing", async ({ play }) => {
  await play.load(RED);
  await play.button("Download the module").click();
  const { bytes } = await play.downloaded(() => play.dialog.getByText("shader.spv").click());
  await play.open("red.spv", bytes);
  const listing = await play.listingText();
  await play.button("Edit it as a listing").click();
  await expect(play.source.content).toContainText("Capability Shader");
  await play.paste(listing.replace("Constant 1065353216", "Constant 1045220557"));
  await play.expectPixel(0, 0, [51, 0, 0]);
});

test("on a phone, errors leave room for the source, and buttons suit a finger", async ({ browser }) => {
  const context = await browser.newContext({ ...CONTEXT, viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  const play = new Playground(await context.newPage());
  await play.page.goto("./");
  await play.load(vulkan(Array.from({ length: 12 }, (_, at) => `colour += missing${at};`).join("\n")));
  await expect(play.problems).toHaveCount(12);
  const [editor, line] = [await play.source.root.boundingBox(), await play.source.rows().first().boundingBox()];
  expect(editor.height / line.height).toBeGreaterThan(7);
  for (const name of ["Share", "Examples", "Defines and command line"]) {
    expect((await play.button(name).boundingBox()).height, name).toBeGreaterThanOrEqual(36);
  }
  await context.close();
});
