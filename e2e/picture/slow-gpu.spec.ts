// A GPU that is slow, silent or unwilling. SwiftShader is none of these, so WebGPU's answers are held back or spoilt.

import type { Page } from "@playwright/test";
import { CONTEXT, expect, Playground, test as shared } from "../support/playground.ts";

const shader = (body: string) => `uniform float level; void mainImage(out vec4 colour, vec2 at) { ${body} }`;

interface Faults {
  /** The milliseconds by which each result is late. */
  delay: number;
  /** Whether results, the answers to a build, or pipelines that are built in the background, are held back until `release`. */
  holds?: "results" | "builds" | "background";
  /** How many are being held. */
  held: number;
  refusesShaders: boolean;
  draws: number;
  /** How many pipelines have been built while the device waited. */
  blockingBuilds: number;
  release(): void;
  loseDevice(): void;
}

declare global {
  var faults: Faults;
}

function tamper(): void {
  let released = Promise.withResolvers<void>();
  const release = () => {
    Object.assign(faults, { holds: undefined, held: 0 });
    released.resolve();
    released = Promise.withResolvers();
  };
  globalThis.faults = { delay: 0, held: 0, refusesShaders: false, draws: 0, blockingBuilds: 0, release, loseDevice: () => {} };
  const hold = async (kind: Faults["holds"]) => {
    if (faults.holds !== kind) return;
    faults.held++;
    await released.promise;
  };
  const wrap = (owner, name: string, around) => {
    const original = owner.prototype[name];
    owner.prototype[name] = function (...parameters: unknown[]) {
      return around((...given: unknown[]) => original.apply(this, given), ...parameters);
    };
  };
  wrap(GPUBuffer, "mapAsync", async (call, ...parameters) => {
    await hold("results");
    if (faults.delay) await new Promise((done) => setTimeout(done, faults.delay));
    return call(...parameters);
  });
  wrap(GPUDevice, "popErrorScope", async (call) => (await Promise.all([call(), hold("builds")]))[0]);
  wrap(GPUDevice, "createRenderPipelineAsync", async (call, descriptor) => (await Promise.all([call(descriptor), hold("background")]))[0]);
  wrap(GPUDevice, "createRenderPipeline", (call, descriptor) => {
    faults.blockingBuilds++;
    return call(descriptor);
  });
  wrap(GPUDevice, "createShaderModule", (call, descriptor) => call(faults.refusesShaders ? { code: "fn" } : descriptor));
  wrap(GPURenderPassEncoder, "draw", (call, ...parameters) => {
    faults.draws++;
    return call(...parameters);
  });
  wrap(GPUAdapter, "requestDevice", async (call, descriptor) => {
    const device = await call(descriptor);
    faults.loseDevice = () => device.destroy();
    return device;
  });
}

const test = shared.extend({
  page: async ({ context }, use) => use(await context.newPage()),
  play: async ({ page }, use) => {
    await page.addInitScript(tamper);
    await page.goto("./");
    const play = new Playground(page);
    await play.load(shader("colour = vec4(level);"));
    await use(play);
  },
});
test.use({ contextOptions: CONTEXT });

const set = (page: Page, changes: Partial<Faults>) => page.evaluate((given) => void Object.assign(faults, given), changes);
const frames = async (play: Playground) => Number(await play.canvas.getAttribute("data-frames"));

test("a frame is shown before its survey arrives", async ({ play, page }) => {
  const before = await frames(play);
  await set(page, { holds: "results" });
  await play.field("level").fill("0.2");
  await play.expectPixel(0, 0, [51, 51, 51]);
  expect(await frames(play)).toBe(before + 1);
  await expect(play.canvas).toHaveAttribute("data-status", "pending");
  await page.evaluate(() => faults.release());
  await expect(play.notices).toContainText("a single colour, #333333");
});

test("frames do not pile up while the GPU is silent", async ({ play, page }) => {
  await play.load(shader("colour = vec4(fract(iTime));"));
  await play.button("Play").click();
  await expect.poll(() => frames(play)).toBeGreaterThan(30);
  const held = await page.evaluate(async () => {
    faults.holds = "results";
    for (let frame = 0; frame < 60; frame++) await new Promise(requestAnimationFrame);
    return faults.held;
  });
  expect(held).toBeLessThanOrEqual(12);
  const stalled = await frames(play);
  await page.evaluate(() => faults.release());
  await expect.poll(() => frames(play)).toBeGreaterThan(stalled + 10);
});

test("a slow GPU gets no larger budget, and the CPU draws the finite loop that it cuts", async ({ play, page }) => {
  const source = shader("float sum = 0.; for (int s = 0; s < 70; s++) for (int i = 0; i < 70; i++) sum += level; colour = vec4(sum / 4900.);");
  await set(page, { delay: 600 });
  await play.load(source, { view: { size: [8, 4] } });
  await expect(play.canvas).toHaveAttribute("data-backend", "cpu");
  await expect(play.notices).toContainText("A loop is longer than the GPU can safely run. So it is drawn on the CPU");
  await expect(play.notices).not.toContainText("endless");
  expect(await play.pixel(7, 3)).toEqual([255, 255, 255, 255]);
});

test("a frame that was slow before a loss is never repeated", async ({ play, page }) => {
  await set(page, { holds: "results" });
  await play.field("level").fill("0.2");
  await page.waitForFunction(() => faults.held > 0);
  await page.waitForTimeout(1100);
  await page.evaluate(() => {
    faults.draws = 0;
    faults.loseDevice();
    faults.release();
  });
  await expect(play.notices).toContainText("The GPU stopped while it was drawing this shader. So it is drawn on the CPU");
  await play.field("level").fill("0.4");
  await play.expectPixel(0, 0, [102, 102, 102]);
  expect(await page.evaluate(() => faults.draws)).toBe(0);

  await play.paste(shader("colour = vec4(level / 2.);"));
  await play.expectPixel(0, 0, [51, 51, 51]);
  await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
});

test("the CPU draws a shader that the driver refuses", async ({ play, page }) => {
  await set(page, { refusesShaders: true });
  const before = await frames(play);
  await play.paste(shader("colour = vec4(level / 5.);"));
  await expect(play.notices).toContainText("The GPU's driver could not build this shader. So it is drawn on the CPU");
  await play.drawn();
  await play.expectPixel(0, 0, [51, 51, 51]);
  expect(await frames(play)).toBe(before + 1);
});

test("the old picture stays, and is marked, while a new one is being built", async ({ play, page }) => {
  const mark = page.getByText("Building the picture");
  await expect(mark).toBeHidden();
  await set(page, { holds: "builds" });
  await play.paste(shader("colour = vec4(level / 5.);"));
  await expect(mark).toBeVisible();
  expect(await play.pixel(0, 0)).toEqual([255, 255, 255, 255]);
  await page.evaluate(() => faults.release());
  await play.expectPixel(0, 0, [51, 51, 51]);
  await expect(mark).toBeHidden();
});

test("an animation plays on while its edit is built in the background", async ({ play, page }) => {
  await play.load(shader("colour = vec4(1, 0, fract(iTime), level);"), { view: { paused: false } });
  await set(page, { holds: "background", blockingBuilds: 0 });
  await play.paste(shader("colour = vec4(0, level, fract(iTime), 1);"));
  await page.waitForFunction(() => faults.held > 0);
  await play.field("level").fill("0.2");
  const before = await frames(play);
  await expect.poll(() => frames(play), { intervals: [50] }).toBeGreaterThan(before + 3);
  await play.expectPixel(0, 0, [255, 0]);
  expect(await page.evaluate(() => faults.held), "the new value starts no second build").toBe(1);
  await page.evaluate(() => faults.release());
  await play.expectPixel(0, 0, [0, 51]);
  await play.drawn();
  expect(await page.evaluate(() => faults.blockingBuilds)).toBe(0);
});

test("the CPU draws an animation's edit that the driver refuses", async ({ play, page }) => {
  await play.load(shader("colour = vec4(1, 0, fract(iTime), 1);"), { view: { paused: false } });
  await set(page, { refusesShaders: true });
  await play.paste(shader("colour = vec4(0, 1, fract(iTime), 1);"));
  await expect(play.notices).toContainText("The GPU's driver could not build this shader. So it is drawn on the CPU");
  await play.expectPixel(0, 0, [0, 255]);
});

test("the CPU draws while the driver compiles on and on, and the GPU takes over when it is done", async ({ play, page }) => {
  await set(page, { holds: "builds" });
  await play.paste(shader("colour = vec4(level / 5.);"));
  await expect(play.notices).toContainText("The GPU's driver has not built this shader in 10 seconds. So it is drawn on the CPU");
  await play.expectPixel(0, 0, [51, 51, 51]);
  await page.evaluate(() => faults.release());
  await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
  await expect(play.notices).not.toContainText("CPU");
});
