// Stand-ins, HDR images, the keyboard, and the user's own sound and video.

import { readFileSync } from "node:fs";
import { offerImage } from "../support/images.ts";
import { flat, fragmentOf } from "../support/links.ts";
import { CONTEXT, type Playground } from "../support/playground.ts";
import { expect, test } from "../support/visits.ts";

/** A playing scene of one shader, whose first channel has this source. */
function scene(text: string, source: object | string, view: object = {}): object {
  const passes = [{ name: "Image", shaders: [{}], textures: { iChannel0: { source, filter: "linear" } } }];
  return { files: [{ name: "a.glsl", text }], passes, view: { size: [16, 16], ...view } };
}

const link = (...parts: Parameters<typeof scene>) => `./${fragmentOf(scene(...parts), { triptych: 2 })}`;
const texel = (x: number | string, y: number | string) => `texelFetch(iChannel0, ivec2(${x}, ${y}), 0)`;
const MOVING = { reducedMotion: "no-preference" as const };

async function offer(play: Playground, name: string, buffer: Buffer): Promise<void> {
  await play.notices.locator("input[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
}

test("the stand-ins are the same in wasm as natively", async ({ visit }) => {
  // Each pixel gives its share of the sum that the crate's own test takes.
  const text = `void mainImage(out vec4 c, vec2 p) {
    ivec2 size = textureSize(iChannel0, 0);
    int sum = 0;
    for (int at = int(p.y) * 64 + int(p.x); at < size.x * size.y; at += 4096) {
      vec4 bytes = round(255.0 * ${texel("at % size.x", "size.y - 1 - at / size.x")});
      sum += int(dot(bytes, float(at % 7 * 4) + vec4(1, 2, 3, 4)));
    }
    c = vec4(sum >> 16 & 255, sum >> 8 & 255, sum & 255, 255) / 255.0;
  }`;
  const play = await visit(link(text, "black", { size: [64, 64], paused: true }));
  const sum = () =>
    play.canvas.evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, 64, 64);
      return data.reduce((total, byte, at) => (total + byte * [65536, 256, 1, 0][at % 4]) % 2 ** 24, 0);
    });
  for (const line of readFileSync("crates/media/tests/checksums.txt", "utf8").trim().split("\n")) {
    const [stock, expected] = line.split(" ");
    await play.open("a.json", JSON.stringify({ triptych: 2, scene: scene(text, { stock }, { size: [64, 64], paused: true }) }));
    await expect.poll(sum, { message: stock }).toBe(Number(expected));
  }
});

test("an HDR image is filtered beyond one @both", async ({ visit }) => {
  const play = await visit(link(flat("texture(iChannel0, vec2(0.5)).rgb / 255.0"), "black"));
  const header = Buffer.from("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n");
  await offerImage(play, "sky.hdr", Buffer.concat([header, Buffer.from([200, 100, 0, 136, 200, 0, 100, 135])]));
  await play.expectPixel(0, 0, [150, 50, 25]);
});

test("the picture takes keys only while it has the focus @both", async ({ visit, profile }) => {
  const rows = [0, 1, 2].map((row) => `${texel(32, row)}.x`).join(", ");
  const play = await visit(link(flat(rows), { live: "keyboard" }), await profile(MOVING));
  const { keyboard } = play.page;
  await play.drawn();
  await play.page.getByRole("heading", { name: "Triptych" }).click();
  await keyboard.press("Space");

  await play.canvas.click();
  await play.canvas.evaluate((canvas: HTMLCanvasElement) => {
    const count = () => (canvas.dataset.presses = String(Number(canvas.dataset.presses ?? 0) + canvas.getContext("2d")!.getImageData(0, 0, 1, 1).data[1] / 255));
    new MutationObserver(count).observe(canvas, { attributeFilter: ["data-frames"] });
  });
  await keyboard.down("Space");
  await keyboard.down("Space");
  await play.expectPixel(0, 0, [255, 0, 255]);
  await expect(play.canvas).toHaveAttribute("data-presses", "1");

  await keyboard.press("Tab");
  await expect(play.canvas).not.toBeFocused();
  await play.expectPixel(0, 0, [0, 0, 255]);
  const other = await visit(await play.copied(() => play.button("Share").click()));
  await other.expectPixel(0, 0, [0, 0, 255]);
});

/** A second of the frequency that the spectrum has at texel 100. */
function tone(): Buffer {
  const file = Buffer.alloc(44 + 2 * 44_100);
  file.write("RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xAC\0\0\x88\x58\x01\0\x02\0\x10\0data", "latin1");
  file.writeUInt32LE(file.length - 8, 4);
  file.writeUInt32LE(file.length - 44, 40);
  for (let at = 0; at < 44_100; at++) file.writeInt16LE(Math.round(16_000 * Math.sin((2 * Math.PI * 100 * at) / 2048)), 44 + 2 * at);
  return file;
}

test("music is a moving stand-in until the user opens a file", async ({ visit, profile }) => {
  const colour = `${texel(100, 0)}.x, iChannelTime[0] == iTime, iChannelTime[0] < 1.0`;
  const play = await visit(link(flat(colour), { live: "music" }, { moment: { time: 5 } }), await profile(MOVING));
  await play.drawn();
  const [first] = await play.pixel(0, 0);
  await expect.poll(async () => (await play.pixel(0, 0))[0]).not.toBe(first);
  expect((await play.pixel(0, 0)).slice(1, 3)).toEqual([255, 0]);

  await offer(play, "notes.txt", Buffer.from("not sound"));
  await expect(play.notices).toContainText("notes.txt did not start: this browser cannot play it.");
  // A browser plays sound only after a click.
  await play.notices.getByText("notes.txt").click({ position: { x: 5, y: 5 } });
  await offer(play, "tone.wav", tone());
  await play.expectPixel(0, 0, [255, 0, 255]);

  await play.canvas.click();
  await expect(play.page.getByRole("tabpanel", { name: "Inspector" })).toContainText(/1\.0\D+0\.0\D+1\.0/);
});

test("a video file is upright at its own size", async ({ visit, profile }) => {
  const colour = `step(0.5, ${texel(9, 40)}.r), step(0.5, ${texel(9, 4)}.b), iChannelResolution[0].x / 255.0`;
  const play = await visit(link(flat(colour), { live: "video" }), await profile(MOVING));
  const video = await play.page.evaluate(async () => {
    const context = Object.assign(document.createElement("canvas"), { width: 64, height: 48 }).getContext("2d")!;
    const recorder = new MediaRecorder(context.canvas.captureStream());
    const recorded = new Promise<BlobEvent>((resolve) => recorder.addEventListener("dataavailable", resolve));
    recorder.start();
    for (let frame = 0; frame < 20; frame++) {
      for (const [top, fillStyle] of [[0, "red"], [24, "blue"]] as const) Object.assign(context, { fillStyle }).fillRect(0, top, 64, 24);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    recorder.stop();
    return [...new Uint8Array(await (await recorded).data.arrayBuffer())];
  });
  await offer(play, "flag.webm", Buffer.from(video));
  await play.expectPixel(0, 0, [255, 255, 64]);
});

for (const device of ["camera", "microphone"]) {
  test(`the ${device} starts on a click alone, and stops with its scene`, async ({ visit, profile }) => {
    const context = await profile({ ...MOVING, permissions: [...CONTEXT.permissions, device] });
    await context.addInitScript(() => {
      if (!isSecureContext) return;
      const [streams, open] = [[] as MediaStream[], navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices)];
      navigator.mediaDevices.getUserMedia = async (constraints) => streams[streams.push(await open(constraints)) - 1];
      Object.assign(window, { states: () => streams.map((stream) => stream.getTracks()[0].readyState) });
    });
    const address = link(flat("iChannelResolution[0].xy / 1020.0, 0"), { live: device });
    const play = await visit(address, context);
    const states = () => play.page.evaluate("states()");
    await play.expectPixel(0, 0, device === "camera" ? [80, 60] : [128, 0]);
    expect(await states()).toEqual([]);

    await play.button(`Start the ${device}`).click();
    await expect(play.notices).toContainText(`Your ${device} is in use`);
    await play.expectPixel(0, 0, device === "camera" ? [160, 120] : [128, 0]);
    await play.button(`Stop the ${device}`).click();
    await expect.poll(states).toEqual(["ended"]);

    await play.button(`Start the ${device}`).click();
    await expect.poll(states).toEqual(["ended", "live"]);
    await play.open("other.json", JSON.stringify({ triptych: 2, scene: scene(flat("1, 1, 1"), { live: device }) }));
    await expect.poll(states).toEqual(["ended", "ended"]);
    await expect(play.button(`Start the ${device}`)).toBeVisible();
  });
}
