// From a click on the Profile tab to the first heat map, on a 300-line ray marcher. The click also loads the profiler.

import { readFileSync } from "node:fs";
import { expect, test } from "../../e2e/support/playground.ts";

test("profiling a ray marcher", async ({ play, page }) => {
  await play.load(readFileSync("bench/shaders/courtyard.frag", "utf8"), { view: { size: [480, 300] } });
  await play.drawn();
  const began = performance.now();
  await play.tab("Profile").click();
  await page.locator(".heat canvas").waitFor();
  console.log(`  click to the first heat map: ${(performance.now() - began).toFixed(0)} ms`);
  await expect(page.locator(".heat")).toHaveAttribute("aria-busy", "false");
  console.log(`  click to the count of every pixel: ${(performance.now() - began).toFixed(0)} ms`);
});
