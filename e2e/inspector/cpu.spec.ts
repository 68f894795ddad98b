import { test as fresh } from "@playwright/test";
import { vulkan } from "../page/shaders.ts";
import { removeGpu } from "../support/no-gpu.ts";
import { CONTEXT, expect, Playground, test } from "../support/playground.ts";

test("doubles are drawn by the interpreter, and labelled so", async ({ play }) => {
  // In floats the sum would be 1, and the picture black.
  const body = "double sum = 1.0lf + floor(gl_FragCoord.y) * 1e-12lf;\ncolour = vec4((sum - 1.0lf) * 1e12lf / 255.0lf, 0, 0, 1);";
  await play.load(vulkan(body), { view: { size: [100, 201] } });
  await expect(play.canvas).toHaveAttribute("data-backend", "cpu");
  await expect(play.notices).toContainText(/WebGPU lacks .* drawn on the CPU/);
  await play.expectPixel(0, 7, [7, 0, 0]);
  await play.expectPixel(99, 200, [200, 0, 0]);
});

test("a slow picture comes in bands, and an edit ends it", async ({ play, page }) => {
  const body = "double x = gl_FragCoord.x;\nfor (int i = 0; i < 5000; i++) x = fract(x * 1.1lf);\ncolour = vec4(x);";
  await play.load(vulkan("colour = vec4(0.0);"), { view: { size: [512, 512] } });
  await play.paste(vulkan(body));
  await expect(page.getByText(/Drawing on the CPU: \d+%/)).toBeVisible();
  await expect(play.canvas).toHaveAttribute("data-status", "pending");
  await play.paste(vulkan("colour = vec4(0.2);"));
  await play.expectPixel(511, 511, [51, 51, 51]);
  await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
});

fresh("a browser with no GPU interface draws everything on the CPU", async ({ browser }) => {
  const context = await browser.newContext(CONTEXT);
  await context.addInitScript(removeGpu);
  const play = new Playground(await context.newPage());
  await play.page.goto("./");
  await play.load(vulkan("colour = texture(white, vec2(0)) * vec4(0.2, 0.4, 0.6, 1);", "uniform sampler2D white;"), {
    inputs: { textures: { white: { source: "white" } } },
  });
  await play.expectPixel(8, 8, [51, 102, 153]);
  await expect(play.canvas).toHaveAttribute("data-backend", "cpu");
  await context.close();
});

/** Draws on the CPU, since WebGPU has no doubles. */
const moving = (work: string) => vulkan(`double x = fract(time);\n${work}\ncolour = vec4(x, gl_FragCoord.y / 255.0, 0, 1);`, "uniform float time;");

test("a light shader plays on the CPU, and a heavy one says that it cannot", async ({ play }) => {
  const frames = async () => Number(await play.canvas.getAttribute("data-frames"));
  await play.load(moving(""), { view: { paused: false } });
  await expect(play.canvas).toHaveAttribute("data-backend", "cpu");
  const [first, [red]] = [await frames(), await play.pixel(0, 0)];
  await expect.poll(frames).toBeGreaterThan(first + 20);
  await expect.poll(async () => (await play.pixel(0, 0))[0]).not.toBe(red);
  await expect(play.notices).not.toContainText("too slow");

  await play.load(moving("for (int i = 0; i < 40000; i++) x = fract(x * 1.1lf);"), { view: { paused: false, size: [32, 48] } });
  await expect(play.notices).toContainText("So it is drawn on the CPU, which is too slow to play it.");
  const last = await frames();
  await play.page.waitForTimeout(3000);
  expect(await frames()).toBe(last);
});

fresh("a large picture is shared among workers, and each row is in its place", async ({ browser }) => {
  const context = await browser.newContext(CONTEXT);
  await context.addInitScript(() => Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 }));
  const play = new Playground(await context.newPage());
  await play.page.goto("./");
  await play.load(vulkan("colour = vec4(floor(gl_FragCoord.y) / 255.0lf, 0, 0, 1);"), { view: { size: [300, 251] } });
  const reds = await play.canvas.evaluate((canvas: HTMLCanvasElement) =>
    [...canvas.getContext("2d")!.getImageData(299, 0, 1, 251).data].filter((_, at) => at % 4 === 0),
  );
  expect(reds).toEqual(Array.from({ length: 251 }, (_, row) => row));
  // One more compiles.
  expect(play.page.workers()).toHaveLength(4);
  await context.close();
});
