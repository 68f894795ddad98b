// A Sound pass through the speaker. The tests listen to what reaches Web Audio's destination.

import type { Page } from "@playwright/test";
import { test } from "../embed/host.ts";
import { expect } from "../support/playground.ts";
import { sounding } from "./programs.ts";

function eavesdrop(): void {
  const analysers: AnalyserNode[] = [];
  window.AudioContext = class extends AudioContext {
    constructor(options?: AudioContextOptions) {
      super(options);
      const analyser = new AnalyserNode(this, { fftSize: 32 });
      analysers.push(analyser);
      analyser.connect(this.destination);
      Object.defineProperty(this, "destination", { value: analyser });
    }
  };
  const listen = () => {
    const samples = new Float32Array(32);
    analysers.at(-1)?.getFloatTimeDomainData(samples);
    const time = Number(document.querySelector<HTMLInputElement>("input[aria-label=Time]")?.value);
    return { states: analysers.map((analyser) => analyser.context.state), sample: samples[31], time };
  };
  Object.assign(window, { listen });
}

const listen = (page: Page) => page.evaluate<{ states: string[]; sample: number; time: number }>("listen()");

/** Each sample is a hundredth of its time, times `sign`. */
async function expectInStep(page: Page, from: number, sign = 1): Promise<void> {
  await expect(async () => {
    const { sample, time } = await listen(page);
    expect(time).toBeGreaterThan(from);
    expect(Math.abs(100 * sign * sample - time)).toBeLessThan(0.4);
  }).toPass({ intervals: [100], timeout: 60_000 });
}

test("sound starts on a click alone, and follows pauses, seeks and edits @both", async ({ visit, profile }) => {
  const context = await profile({ reducedMotion: "no-preference" });
  await context.addInitScript(eavesdrop);
  const play = await visit(`./${sounding("vec2(time / 100.0)", { file: 1 })}`, context);
  await expect.poll(async () => (await listen(play.page)).time).toBeGreaterThan(0.5);
  expect((await listen(play.page)).states).toEqual([]);

  await play.button("Play the sound").click();
  await expectInStep(play.page, (await listen(play.page)).time + 1.5);
  await play.field("Time in seconds").fill("40");
  await expect.poll(async () => (await listen(play.page)).sample).toBe(0);
  await play.button("Play").click();
  await expectInStep(play.page, 40);
  await play.paste("vec2 mainSound(int samp, float time) { return vec2(-time / 100.0); }");
  await expectInStep(play.page, 40, -1);

  await play.button("Mute").click();
  await expect.poll(async () => (await listen(play.page)).states).toEqual(["closed"]);
});

test("another scene opens silent", async ({ visit, profile }) => {
  const context = await profile();
  await context.addInitScript(eavesdrop);
  const play = await visit(`./${sounding("vec2(time / 100.0)", { paused: true })}`, context);
  await play.button("Play the sound").click();
  await expectInStep(play.page, 0.5);
  await play.button("Examples").click();
  await play.button(/^Music box/).click();
  await expect.poll(async () => (await listen(play.page)).states).toEqual(["closed"]);
  await play.button("Play the sound").click();
  await expect.poll(async () => Math.abs((await listen(play.page)).sample), { intervals: [50] }).toBeGreaterThan(0.02);
});

test("an embed with sound plays its picture in silence", async ({ article }) => {
  const page = await article(`<triptych-shader link="${sounding("vec2(0.5)")}"></triptych-shader>`, { reducedMotion: "no-preference" });
  await page.addInitScript(eavesdrop);
  await page.reload();
  await expect(page.getByRole("button", { name: "Play the sound" })).toBeVisible();
  await expect.poll(async () => Number(await page.locator("canvas[data-status]").getAttribute("data-frames"))).toBeGreaterThan(5);
  expect((await listen(page)).states).toEqual([]);
});
