import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { vulkan } from "../page/shaders.ts";
import { expect, test } from "../support/playground.ts";

const SOURCE = vulkan("float x = 0.0;\nfor (int i = 0; i < int(gl_FragCoord.w) + 1; i++) x += 0.2;\ncolour = vec4(x, 0.0, 0.0, 1.0);");

/** glslang's log, and its module after `spirv-opt -O`. */
function fromGlslang(): { log: string; optimised: Buffer } {
  const [source, module] = ["loop.frag", "loop.spv"].map((name) => test.info().outputPath(name));
  writeFileSync(source, SOURCE);
  const log = execFileSync("glslang", ["-V", "-H", source, "-o", module], { encoding: "utf8" });
  execFileSync("spirv-opt", ["-O", module, "-o", module]);
  return { log, optimised: readFileSync(module) };
}

test("an optimised .spv file is listed, drawn and inspected", async ({ play }) => {
  await play.open("loop.spv", fromGlslang().optimised);
  await play.expectPixel(1, 1, [102, 0, 0]);
  await play.canvas.click();
  await expect((await play.listing.row(/\(float\) +Phi/)).locator(".value")).toHaveText("0.4");
});

test("a listing is assembled out of a bug report", async ({ play }) => {
  const { log } = fromGlslang();
  await play.load("");
  await play.paste(`It goes wrong here:\n\n${log.replaceAll(/^/gm, "    ")}\nAny ideas?\n`);
  await play.expectPixel(1, 1, [102, 0, 0]);
  expect(log).toContain((await play.listingText()).trim());
});

test("the text of spirv-dis is assembled, and its rows show their values", async ({ play }) => {
  const text = execFileSync("spirv-dis", ["-"], { input: fromGlslang().optimised, encoding: "utf8" });
  await play.load(text);
  await play.expectPixel(1, 1, [102, 0, 0]);
  await play.canvas.click();
  await expect(play.page.locator("[aria-busy=false] .pixel")).toBeVisible();
  await play.source.point(/OpPhi %float/, "OpPhi");
  await expect(play.source.tip).toContainText("0.4");
});

test("a module or a listing that is cut off says where", async ({ play }) => {
  const { log, optimised } = fromGlslang();
  await play.open("cut.spv", optimised.subarray(0, 40));
  await expect(play.problems).toContainText("word 7: the module is cut off");
  await play.load(log.replace("FAdd", "FAddd"));
  await expect(play.problems).toContainText("there is no instruction FAddd");
  await expect(play.problems).toContainText(String(log.split("\n").findIndex((row) => row.includes("FAdd")) + 1));
});

for (const flag of ["-g", "-gVS"]) {
  test(`a module built with ${flag} opens with its source, and steps by line`, async ({ play, page }) => {
    const [source, module] = ["loop.frag", "loop.spv"].map((name) => test.info().outputPath(name));
    writeFileSync(source, SOURCE);
    execFileSync("glslang", ["-V", flag, source, "-o", module], { stdio: "ignore" });
    await play.open("loop.spv", readFileSync(module));
    await play.expectPixel(1, 1, [102, 0, 0]);
    await expect(play.source.rows().first()).toHaveText(SOURCE.split("\n")[0]);
    await play.source.point("x += 0.2");
    await expect(await play.listing.row(/FAdd/)).toContainClass("lit");

    await play.canvas.click();
    await expect(page.locator("[aria-busy=false] .pixel")).toBeVisible();
    await play.button("First step").click();
    const current = play.source.rows().filter({ has: page.locator(".current-text") });
    await expect(async () => {
      await page.keyboard.press("]");
      await expect(current).toContainText("x += 0.2", { timeout: 500 });
    }).toPass();

    await play.button("Edit a copy").click();
    await expect(play.field("Dialect")).toBeVisible();
    await play.expectPixel(1, 1, [102, 0, 0]);
  });
}
