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
