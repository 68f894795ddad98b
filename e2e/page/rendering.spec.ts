// What the page renders again, and when.

import { expect, test } from "../support/visits.ts";
import { BRANCHING } from "./shaders.ts";

declare global {
  /** The parts of the page that have been rendered. */
  var rendered: Set<string>;
}

/** Rendering need not change the DOM, so each part is known by a call to the browser that its render makes. */
function watchRenders(): void {
  globalThis.rendered = new Set();
  const witnesses = [
    ["source pane", HTMLSelectElement.prototype, "value", "set", ".source-pane"],
    ["listing pane", HTMLInputElement.prototype, "value", "get", ".stepper"],
    ["transport", HTMLInputElement.prototype, "value", "get", ".transport"],
    ["magnifier", HTMLCanvasElement.prototype, "width", "set", ".magnifier"],
    ["picture's header", Document.prototype, "fullscreenEnabled", "get", null],
  ] as const;
  for (const [part, owner, property, access, within] of witnesses) {
    const descriptor = Object.getOwnPropertyDescriptor(owner, property)!;
    const original = descriptor[access];
    Object.defineProperty(owner, property, {
      ...descriptor,
      [access](...parameters: unknown[]) {
        if (!within || this.closest(within)) rendered.add(part);
        return original.apply(this, parameters);
      },
    });
  }
}

test("pointing at a line renders only what shows the focus", async ({ visit }) => {
  const play = await visit();
  const { page } = play;
  const parts = () => page.evaluate(() => [...rendered].toSorted());
  await play.load(BRANCHING, { view: { pixel: [8, 8] } });
  await expect(page.locator(".section[aria-busy=false]")).toBeVisible();
  await expect(page.getByRole("group", { name: "Stepping" })).toBeVisible();
  await page.evaluate(watchRenders);

  await play.source.point("if (level", "level");
  await expect(play.listing.rows("lit").first()).toContainText("Load");
  // The listing scrolls to the source's instructions after a moment, which can take the row from under the pointer.
  await expect(async () => {
    await page.mouse.move(0, 0);
    await play.listing.point(/FOrdGreaterThan/, "FOrdGreaterThan");
    await expect(play.listing.rows("lit")).toContainText("FOrdGreaterThan", { timeout: 2000 });
  }).toPass();
  await expect(play.source.root.locator(".lit-text").last()).toBeVisible();
  expect(await parts()).toEqual([]);

  // A change to the scene does render them all, which shows that they are watched.
  await play.button("First step").click();
  await expect.poll(parts).toEqual(["listing pane", "magnifier", "picture's header", "source pane", "transport"]);
});
