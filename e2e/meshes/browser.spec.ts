// Pairs on each of the three back ends, against the browser's own WebGL 2.

import type { Page } from "@playwright/test";
import { flat, linkTo } from "../support/links.ts";
import { removeGpu } from "../support/no-gpu.ts";
import { difference, pixelsOf } from "../support/pictures.ts";
import { CONTEXT, expect, Playground, test } from "../support/playground.ts";
import { drawInBrowser, PAIRS, sceneFile } from "./pairs.ts";

async function expectAllAlike(play: Playground, reference: Page, backend: string): Promise<void> {
  for (const [name, pair] of Object.entries(PAIRS)) {
    await play.open("scene.json", sceneFile(pair));
    await play.drawn();
    await expect(play.canvas, name).toHaveAttribute("data-backend", backend);
    const theirs = await drawInBrowser(reference, pair);
    expect(difference(Buffer.alloc(theirs.length), theirs, 3), `${name} covers`).toBeGreaterThan(0.15);
    // Devices round corners to grids of their own, which moves a few pixels across an edge.
    expect.soft(difference(await pixelsOf(play.canvas), theirs, 4), name).toBeLessThan(0.02);
  }
}

test("the GPU draws pairs as the browser does @both", async ({ play, page }, { project }) => {
  await expectAllAlike(play, page, project.name);
});

test("the CPU draws pairs as the browser does", async ({ browser, page }) => {
  const context = await browser.newContext(CONTEXT);
  await context.addInitScript(removeGpu);
  const play = new Playground(await context.newPage());
  await play.page.goto(`./${linkTo(flat("0, 0, 0"))}`);
  await expectAllAlike(play, page, "cpu");
  await context.close();
});
