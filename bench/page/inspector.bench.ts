// From a click on the picture to the values in the listing, and from a step to its values, on a 300-line ray marcher.

import type { Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { expect, test } from "../../e2e/support/playground.ts";

const SIZE = [64, 40];
/** Sky, columns, brass, water and floor. */
const PIXELS = [4, 12, 20, 28, 36].flatMap((y) => [10, 32, 50].map((x) => [x, y]));

const median = (numbers: number[]) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** From an input event to the frame that shows new values: the milliseconds, and the frames that began meanwhile. */
async function untilValues(page: Page, kind: string, action: () => Promise<void>): Promise<number[]> {
  const measure = await page.evaluateHandle((type) => {
    const shown = () => [...document.querySelectorAll(".listing-pane .value, .scope")].map((each) => each.textContent).join();
    const before = shown();
    const count = async (event: Event) => {
      let frames = 0;
      for (; shown() === before; frames += 1) await new Promise(requestAnimationFrame);
      return [performance.now() - event.timeStamp, frames];
    };
    return { times: new Promise((done) => addEventListener(type, (event) => done(count(event)), { once: true, capture: true })) };
  }, kind);
  await action();
  const times = await measure.evaluate((measured) => measured.times);
  await expect(page.locator("[aria-busy=false] .pixel")).toBeVisible();
  return times as number[];
}

function report(what: string, samples: number[][]): void {
  const [times, frames] = [0, 1].map((at) => samples.map((sample) => sample[at]));
  const figures = `${median(times).toFixed(0)} ms and ${median(frames)} frames, at most ${Math.max(...times).toFixed(0)} ms`;
  console.log(`  ${what}: ${figures} (median of ${samples.length})`);
}

test("inspecting a ray marcher", async ({ play, page }) => {
  await play.load(readFileSync("bench/shaders/courtyard.frag", "utf8"), { view: { size: SIZE } });
  await play.drawn();
  const counter = page.getByRole("group", { name: "Stepping" }).locator("output");

  const [clicks, steps, lengths]: [number[][], number[][], number[]] = [[], [], []];
  for (const [x, y] of PIXELS) {
    const place = await play.place(x, y);
    clicks.push(await untilValues(page, "pointerdown", () => page.mouse.click(place.x, place.y)));
    lengths.push(Number((await counter.textContent()).split("/")[1]));
    steps.push(await untilValues(page, "keydown", () => page.keyboard.press("[")));
  }
  console.log(`${median(lengths)} steps in the median pixel, and ${Math.max(...lengths)} in the longest`);
  report("first click to values", clicks.slice(0, 1));
  report("later click to values", clicks.slice(1));
  report("step back to values", steps);
});
