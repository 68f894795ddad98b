import { readFileSync } from "node:fs";
import { expect, test } from "../support/playground.ts";
import { BRANCHING, RED, vulkan } from "./shaders.ts";

const MODULE = readFileSync("crates/validate/tests/module.spvasm", "utf8");

test("an edited listing shows that it is valid, or its fault at its row, and then is not run", async ({ play, page }) => {
  await play.load(MODULE, { name: "module.spvasm" });
  await play.drawn();
  await expect(page.locator(".source-pane")).toContainText("Valid for Vulkan 1.4. Not checked:");

  await play.paste(MODULE.replace("OpFMul", "OpIMul"));
  await expect(play.problems).toHaveText([/the result of this IMul must be an integer.*line 38/]);
  await expect(page.locator(".source-pane")).toContainText("Not valid for Vulkan 1.4, so it is not run.");
  await expect(play.listing.rows("faulty")).toHaveText([/IMul.*must be an integer/]);
  await expect(play.canvas).toHaveAttribute("data-status", "failed");

  await play.paste(MODULE);
  await expect(play.problems).toHaveCount(0);
  await play.drawn();
});

test("a binary that is not valid is listed and not drawn", async ({ play }) => {
  await play.load(RED);
  await play.button("Download the module").click();
  const { bytes } = await play.downloaded(() => play.dialog.getByText("shader.spv").click());
  const words = new Uint32Array(new Uint8Array(bytes).buffer);
  // The decoration Location (30) becomes Index (32).
  words[words.findIndex((word, at) => word === 30 && words[at - 2] === 0x40047)] = 32;
  await play.open("broken.spv", Buffer.from(words.buffer));
  await expect(play.problems).toHaveText([/Variable \d+: this output needs a Location/]);
  await expect(play.listing.rows("faulty")).toHaveText([/colour.*Variable Output/]);
  await expect(play.canvas).toHaveAttribute("data-status", "failed");

  // The bound grows by one, and the store (62) takes the new id, which nothing defines.
  words[words.indexOf(0x3003e) + 2] = words[3]++;
  await play.open("undefined.spv", Buffer.from(words.buffer));
  await expect(play.problems).toHaveText([/is used but never defined/]);
  await expect(play.listing.rows("faulty")).toHaveText([/Store/]);
});

test("the Optimised tab is linked to the source, and dims what vanished", async ({ play, page }) => {
  await play.load(BRANCHING.replace("    if (level", "    float unused = cos(gain) * 3.0;\n    if (level"));
  await play.tab("Optimised").click();
  await expect(page.locator(".listing-pane")).toContainText("Triptych's own optimiser, not spirv-opt");
  await play.listing.row("Select");
  expect(await play.listingText()).not.toMatch(/FunctionCall|Cos|Variable Function/);

  const vanished = play.source.root.locator(".vanished");
  await expect.poll(async () => (await vanished.allTextContents()).join("")).toContain("cos(gain) * 3.0");
  expect((await vanished.allTextContents()).join("")).not.toMatch(/sin|halve\(gain/);

  await play.source.point("x * 0.5", "*");
  await expect(play.listing.rows("lit")).toHaveText([/FMul/]);
  await play.listing.point("Sin");
  await expect.poll(async () => (await play.source.root.locator(".lit-text").allTextContents()).join("")).toBe("sin(gain)");

  await play.tab("SPIR-V").click();
  await expect(vanished).toHaveCount(0);
});

test("Compare pins another file, and keeps the shader that is open", async ({ play, page }) => {
  await play.load(RED);
  await play.tab("Compare").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), play.button("Pin a file…").click()]);
  await chooser.setFiles({ name: "other.frag", mimeType: "text/plain", buffer: Buffer.from(vulkan("colour = vec4(0.5, 0, 0, 1);")) });
  await expect(page.getByText(/The pictures differ in 256 pixels/)).toBeVisible();
  await expect(play.listing.rows("removed").first()).toBeVisible();
  await expect(play.source.content).toContainText("vec4(1.0, 0.0, 0.0, 1.0)");
});
