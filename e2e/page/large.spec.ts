// Long shaders. bench/page times them.

import { expect, test } from "../support/visits.ts";
import { vulkan } from "./shaders.ts";

test("only the rows in sight of a long listing are in the page", async ({ visit }) => {
  const play = await visit();
  // A vertex shader, so that nothing is drawn.
  await play.load(`#version 450\nvoid main() {\n${"gl_Position.x += 1.5;\n".repeat(10_000)}}`);
  expect((await play.listingText()).split("\n").length).toBeGreaterThan(50_000);
  expect(await play.listing.rows().count()).toBeLessThan(300);
  expect(await play.source.rows().count()).toBeLessThan(300);
});

test("the listing does not wait for a large module to be lowered", async ({ visit }) => {
  const play = await visit();
  const long = (green: string) => vulkan(`float x = 0.0;\n${"x += 1.0;\n".repeat(1500)}colour = vec4(0, ${green}, 0, x);`);
  await play.load(long("0.2"));
  await play.expectPixel(0, 0, [0, 51, 0]);

  // The worker that lowers holds its next answer back.
  const lowering = play.page.workers()[1];
  await lowering.evaluate(() => {
    const answer = onmessage;
    const released = new Promise((release) => (globalThis.release = release));
    onmessage = (event) => released.then(() => answer.call(globalThis, event));
  });
  for (const green of ["0.4", "0.6"]) {
    await play.paste(long(green));
    const bits = new Uint32Array(Float32Array.of(Number(green)).buffer)[0];
    await expect(async () => expect(await play.listingText()).toContain(`Constant ${bits}\n`)).toPass();
  }
  await expect(play.canvas).toHaveAttribute("data-status", "pending");
  await lowering.evaluate(() => globalThis.release());
  await play.expectPixel(0, 0, [0, 153, 0]);
});
