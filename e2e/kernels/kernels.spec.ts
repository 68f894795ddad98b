import type { Locator } from "@playwright/test";
import { expect, type Playground, test } from "../support/playground.ts";

const SQUARES = `#version 450
layout(local_size_x = 4) in;
layout(binding = 0) readonly buffer In { int given[]; };
layout(binding = 1) buffer Out { int squares[8]; };
void main() {
    uint i = gl_GlobalInvocationID.x;
    int value = given[i];
    squares[7 - i] = value * value;
}`;

const PAINT = `#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba8) uniform image2D picture;
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    imageStore(picture, ivec2(15 - at.x, at.y), vec4(vec2(at * 16) / 255.0, imageLoad(picture, ivec2(15 - at.x, at.y)).b + 0.2, 1));
}`;

function cells(play: Playground, className = ""): Locator {
  return play.page.locator(`.cells tbody td${className}`);
}

function variable(play: Playground, name: string): Locator {
  return play.page.locator(".variables dt").getByText(name, { exact: true }).locator("+ dd");
}

test("buffers are tables of the chosen data, whose cells lead to their writers and can be saved", async ({ play, page }) => {
  await play.load(SQUARES);
  await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
  await expect(cells(play)).toHaveText(["0", "0", "0", "0", "9", "4", "1", "0"]);
  await expect(cells(play, ".changed")).toHaveText(["9", "4", "1"]);

  await play.field("Groups x").fill("2");
  await play.field("Data of given").selectOption("numbers");
  await play.field("Numbers").fill("1 2 3, -4\n5 6 7");
  await expect(cells(play)).toHaveText(["0", "49", "36", "25", "16", "9", "4", "1"]);
  await expect(play.notices).toContainText(/Out of bounds: invocation 7,0,0 uses index 7 of `?given`?, whose length is 7/);

  const file = { name: "own.bin", mimeType: "", buffer: Buffer.from(new Int32Array([8, 7, 6, 5, 4, 3, 2, -1]).buffer) };
  await page.getByRole("group", { name: "given", exact: true }).locator("input[type=file]").setInputFiles(file);
  await expect(cells(play).first()).toHaveText("1");
  await expect(page.locator(".hazards")).toHaveAttribute("data-checked", "true");
  await expect(play.notices).toHaveText("");
  expect((await play.downloaded(() => play.button("CSV").click())).bytes.toString()).toBe("1\n4\n9\n16\n25\n36\n49\n64\n");

  await cells(play).nth(2).click();
  await expect(play.field("Invocation x")).toHaveValue("5");
  await expect(play.listing.rows("current")).toContainText("Store");
  await expect(variable(play, "value")).toHaveText("3");
  await play.button("First step").click();
  await expect(variable(play, "value")).toHaveCount(0);
});

test("a written image is the picture, keeps its state, and leads from a pixel to its writer", async ({ play, page }) => {
  await play.load(PAINT);
  await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
  await play.expectPixel(3, 5, [192, 80, 51]);
  await play.field("Start each frame from what the last one left").check();
  await play.button("Next frame").click();
  await play.expectPixel(3, 5, [192, 80, 102]);

  const { x, y } = await play.place(3, 5);
  await page.mouse.click(x, y);
  await expect(play.field("Invocation x")).toHaveValue("12");
  await expect(play.field("Invocation y")).toHaveValue("5");
  await expect(play.listing.rows("current")).toContainText("ImageWrite");
  await expect(await play.listing.row("ImageRead")).toContainText("0.2");

  await play.button("Buffers").click();
  await expect(cells(play).nth(2)).toHaveText(/^0\.4(000|$)/);
});

test("a link opens at its invocation, and what WebGPU lacks runs on the CPU", async ({ play }) => {
  const text = SQUARES.replace("\n", "\n#extension GL_KHR_shader_subgroup_arithmetic : require\n").replace("given[i]", "subgroupAdd(given[i])");
  const scene = {
    files: [{ name: "k.comp", text }],
    passes: [{ name: "Image", shaders: [{}], kernel: { subgroup_size: 2 } }],
    view: { size: [16, 16], invocation: [3, 0, 0] },
  };
  await play.open("scene.json", JSON.stringify({ triptych: 2, scene }));
  await expect(play.canvas).toHaveAttribute("data-backend", "cpu");
  await expect(cells(play, ".changed")).toHaveText(["25", "25", "1", "1"]);
  await expect(variable(play, "value")).toHaveText("5");
});

test("the example's race is found, visited and mended", async ({ play, page }) => {
  await play.load(SQUARES);
  await play.button("Examples").click();
  await play.button(/Find the race/).click();
  await expect(play.notices).toContainText(/Data race on `?partial\[/);
  await play.button("Go to the read, line 18").click();
  await expect(play.listing.rows("current")).toContainText("Load");
  await expect(variable(play, "reach")).toHaveText("16");

  await play.source.click("if (own < reach)", "own");
  await page.keyboard.press("Home");
  await page.keyboard.insertText("barrier(); ");
  await expect(cells(play)).toHaveText(["2016", "6112", "10208", "14304"]);
  await expect(page.locator(".hazards")).toHaveAttribute("data-checked", "true");
  await expect(play.notices).toHaveText("");
  await expect(play.canvas).toHaveAttribute("data-backend", "webgpu");
});
