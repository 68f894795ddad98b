// Clips, which the browser's own player reads back.

import type { BrowserContext } from "@playwright/test";
import { flat, linkTo } from "../support/links.ts";
import type { Playground } from "../support/playground.ts";
import { expect, test } from "../support/visits.ts";
import { counting, SHOWS_COUNT, sounding } from "./programs.ts";

async function choose(play: Playground, format: string, start: number, seconds: number): Promise<void> {
  await play.drawn();
  await play.button("Save a clip").click();
  await play.field("Format").selectOption(format);
  await play.field("Start in seconds").fill(String(start));
  await play.field("Length in seconds").fill(String(seconds));
}

const save = (play: Playground) => play.downloaded(() => play.dialog.getByRole("button", { name: "Save" }).click());

/** The size and length of a video, and the green in the middle of some of its frames at 30 a second. */
async function watch(context: BrowserContext, file: Buffer, wanted: number[]) {
  const page = await context.newPage();
  return page.evaluate(
    async ({ bytes, frames }) => {
      const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(new Blob([new Uint8Array(bytes)])) });
      const next = (name: string) => new Promise((resolve) => video.addEventListener(name, resolve, { once: true }));
      await next("loadeddata");
      const canvas = new OffscreenCanvas(1, 1).getContext("2d")!;
      const greens = [];
      for (const frame of frames) {
        video.currentTime = (frame + 0.5) / 30;
        await next("seeked");
        canvas.drawImage(video, 0, 0, 1, 1);
        greens.push(canvas.getImageData(0, 0, 1, 1).data[1]);
      }
      return { size: [video.videoWidth, video.videoHeight], duration: video.duration, greens };
    },
    { bytes: [...file], frames: wanted },
  );
}

/** Encoding loses a little, so the greys of neighbouring frames are far apart. */
const near = (values: number[]) => values.map((value) => expect.closeTo(value, -1));

test("a span is saved as MP4 at a fixed step", async ({ visit }) => {
  const play = await visit(`./${linkTo(flat("vec3(iTime - 2.0) * 3.0"), { view: { paused: true, size: [63, 48] } })}`);
  await choose(play, "MP4", 2, 0.3);
  const { name, bytes } = await save(play);
  expect([name, bytes.toString("latin1", 4, 8)]).toEqual(["shader.mp4", "ftyp"]);
  const { size, duration, greens } = await watch(play.page.context(), bytes, [0, 4, 8]);
  expect({ size, duration, greens }).toEqual({ size: [64, 48], duration: expect.closeTo(0.3, 2), greens: near([0, 102, 204]) });
});

test("a scene with state is replayed into WebM, and its picture is left alone @both", async ({ visit }) => {
  const image = SHOWS_COUNT.replace(" / 255.0", ".rrrr / 25.5");
  const play = await visit(`./${counting({ paused: true, moment: { frame: 2, time: 2 / 60 } }, { image })}`);
  await choose(play, "WebM", 0.1, 0.2);
  const { greens } = await watch(play.page.context(), (await save(play)).bytes, [0, 1, 5]);
  expect(greens).toEqual(near([70, 90, 170]));
  await play.expectPixel(0, 0, [30, 30, 30]);
});

test("sound is saved as WAV and within a clip, also from the CPU", async ({ visit }) => {
  const sample = (bytes: Buffer, index: number) => {
    const at = bytes.indexOf("data") + 8 + 4 * index;
    return [at, at + 2].map((side) => bytes.readInt16LE(side) / 32_768);
  };
  const play = await visit(`./${sounding("vec2(time / 4.0, samp == 44100 ? sqrt(-time) : -9.0)", { paused: true })}`);
  await choose(play, "WAV, the sound alone", 1, 0.5);
  const { bytes } = await save(play);
  expect(bytes.readUInt32LE(bytes.indexOf("data") + 4)).toBe(4 * 22_050);
  expect([sample(bytes, 0), sample(bytes, 11_025)]).toEqual([[expect.closeTo(0.25, 3), 0], [expect.closeTo(0.3125, 3), expect.closeTo(-1, 3)]]);

  await choose(play, "WebM", 0, 0.2);
  const clip = [...(await save(play)).bytes];
  const heard = await play.page.evaluate(async (file) => {
    const { duration, numberOfChannels } = await new OfflineAudioContext(2, 1, 44_100).decodeAudioData(new Uint8Array(file).buffer);
    return { duration, numberOfChannels };
  }, clip);
  expect(heard).toEqual({ duration: expect.closeTo(0.2, 1), numberOfChannels: 2 });

  await play.page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    Object.defineProperty(navigator, "gpu", { value: undefined });
    Object.assign(HTMLCanvasElement.prototype, {
      getContext(this: HTMLCanvasElement, kind: string) {
        return kind === "webgl2" ? null : getContext.call(this, kind);
      },
    });
  });
  await play.page.reload();
  await expect(play.canvas).toHaveAttribute("data-backend", "cpu");
  await choose(play, "WAV, the sound alone", 1, 0.1);
  expect(sample((await save(play)).bytes, 0)).toEqual([expect.closeTo(0.25, 3), 0]);
});

test("a clip shows its progress, can be cancelled, and refuses a length of 0", async ({ visit }) => {
  const play = await visit(`./${linkTo(flat("vec3(iTime)"))}`);
  const downloads: string[] = [];
  play.page.on("download", (download) => downloads.push(download.suggestedFilename()));
  await choose(play, "WebM", 0, 0);
  await expect(play.dialog.getByRole("alert")).toContainText("A clip lasts more than 0");
  await play.field("Length in seconds").fill("100");
  await play.dialog.getByRole("button", { name: "Save" }).click();
  await expect.poll(() => play.dialog.getByRole("progressbar").evaluate((bar: HTMLProgressElement) => bar.value)).toBeGreaterThan(0);
  await play.button("Cancel").click();

  await play.field("Format").selectOption("MP4");
  await play.field("Length in seconds").fill("0.1");
  await save(play);
  expect(downloads).toEqual(["shader.mp4"]);
});
