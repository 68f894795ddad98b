import { expect, expectColour, test } from "../embed/host.ts";

const PAINT = `#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) writeonly uniform image2D picture;
void main() { imageStore(picture, ivec2(gl_GlobalInvocationID.xy), vec4(0.2, 0.4, 1, 1)); }`;

const COUNT = `#version 450
layout(local_size_x = 5) in;
layout(binding = 0) buffer Out { uint total; };
void main() { atomicAdd(total, gl_LocalInvocationIndex); }`;

test("an embed shows a kernel's image, or else its buffers", async ({ article }) => {
  const element = (source: string) => `<triptych-shader panes="picture" height="250"><pre>${source}</pre></triptych-shader>`;
  const embeds = (await article([PAINT, COUNT].map(element).join(""))).locator("triptych-shader");
  await expectColour(embeds.nth(0), [51, 102, 255]);
  await embeds.nth(1).scrollIntoViewIfNeeded();
  await expect(embeds.nth(1).locator(".cells tbody td")).toHaveText(["10"]);
});
