import { expect, test } from "../support/playground.ts";
import { BRANCHING, vulkan } from "./shaders.ts";

test.beforeEach(({ play }) => play.load(BRANCHING));

test("an id shows its definition, marks its uses, and leads there and back", async ({ play }) => {
  const call = /FunctionCall/;
  await play.listing.point(call, "(halve");
  await expect(play.listing.tip).toContainText(/\(halve\(f1;\): \d+\(float\) Function None/);

  await play.listing.point(/Store \d+\(level\)/, "(level");
  await expect(play.listing.tip).toContainText(/Variable Function.*5 uses/s);
  const marked = await play.listing.root.locator(".same-id").allTextContents();
  expect(marked.length).toBeGreaterThan(3);
  expect(new Set(marked.map((id) => parseInt(id))).size).toBe(1);

  await play.listing.click(call, "(halve");
  await play.page.mouse.move(0, 0);
  await expect(play.listing.rows("lit")).toHaveText([/\(halve\(f1;\):.* Function /]);
  await expect(play.listing.rows("lit")).toBeInViewport();
  await play.button("Back").click();
  await expect(play.listing.rows("lit")).toHaveText([call]);
});

test("a branch leads to its label", async ({ play }) => {
  const [, label] = /SelectionMerge (\d+)/.exec(await play.listingText());
  await play.listing.click(/SelectionMerge/, label);
  await play.page.mouse.move(0, 0);
  await expect(play.listing.rows("lit")).toHaveText([new RegExp(`^ *${label}: +Label`)]);
});

test("an instruction names its operands and says what it does", async ({ play }) => {
  await play.listing.point(/BranchConditional/, "Branch");
  await expect(play.listing.tip).toContainText(/Condition.*True Label.*False Label/is);
  await expect(play.listing.tip.locator("span").last()).toHaveText(/^[A-Z].* .* .*\.$/);
});

test("a constant shows its value, which is no part of the copied text", async ({ play }) => {
  await expect(await play.listing.row(/Constant 1065353216/)).toContainText("= 1.0");
  const whole = await play.listingText();
  expect(whole).toMatch(/Constant 1065353216\n/);
  await play.listing.content.press("ControlOrMeta+a");
  expect(await play.copied(() => play.listing.content.press("ControlOrMeta+c"))).toBe(whole);
});

test("search finds rows that are out of sight", async ({ play, page }) => {
  await play.button("Search this text").click();
  await page.keyboard.type("ReturnValue");
  await page.keyboard.press("Enter");
  await expect(play.listing.root.locator(".cm-searchMatch-selected")).toBeInViewport();
  await page.keyboard.press("Escape");
});

test("sections and functions fold, and stay folded through an edit", async ({ play }) => {
  const folds = play.listing.root.locator(".cm-foldPlaceholder");
  await play.button("Fold all").click();
  // The header, names, decorations, declarations and two functions.
  await expect(folds).toHaveCount(6);
  await folds.nth(4).click();
  await expect(await play.listing.row(/FAdd/)).toBeVisible();
  await play.paste(BRANCHING.replace(" + ", " - "));
  await expect(await play.listing.row(/FSub/)).toBeVisible();
  await expect(folds).toHaveCount(5);
  await play.button("Unfold all").click();
  await expect(folds).toHaveCount(0);
});

test("the module downloads as a binary and as a C array, and its instructions are counted", async ({ play, page }) => {
  const download = async (name: string) => {
    await play.button("Download the module").click();
    return (await play.downloaded(() => play.dialog.getByText(name).click())).bytes;
  };
  const binary = await download("shader.spv");
  const words = [...new Uint32Array(new Uint8Array(binary).buffer)];
  expect(words[0]).toBe(0x07230203);
  expect((await download("shader.h")).toString().match(/0x\w{8}/g).map(Number)).toEqual(words);

  let instructions = 0;
  for (let at = 5; at < words.length; at += words[at] >>> 16) instructions += 1;
  await expect(page.locator(".listing-pane .foot")).toContainText(
    new RegExp(`${instructions} instructions.* in 2 functions.* ${binary.length} bytes`),
  );

  // Function, its parameter, a label, a load, a product, a return and the end.
  await expect(await play.listing.row(/\(halve\(f1;\): .* Function /)).toContainText("7 instructions");

  const listing = await play.listingText();
  await play.open("again.spv", binary);
  await expect(page.getByText("again.spv is a SPIR-V module")).toBeVisible();
  await play.drawn();
  expect(await play.listingText()).toBe(listing);
});

test("a pasted listing is assembled and drawn", async ({ play }) => {
  await play.expectPixel(0, 0, [64, 64, 64]);
  await play.paste((await play.listingText()).replace("Constant 1048576000", "Constant 1061158912"));
  await play.expectPixel(0, 0, [191, 191, 191]);
});

test("further tabs give spirv-dis syntax, the WGSL and reflection", async ({ play, page }) => {
  await play.tab("spirv-dis").click();
  await play.source.point("level > 1.0", ">");
  await expect(play.listing.rows("lit").last()).toHaveText(/%\d+ = OpFOrdGreaterThan %bool %\d+ %float_1/);

  await play.tab("WGSL").click();
  await expect(page.getByRole("textbox", { name: "WGSL" })).toBeVisible();
  expect(await play.listingText()).toMatch(/@fragment/);

  await play.tab("Reflection").click();
  const cells = (name: string) => page.getByRole("row", { name: new RegExp(`^${name} `) }).getByRole("cell");
  await expect(cells("colour")).toHaveText(["colour", "vec4", "0"]);
  await expect(cells("Light")).toHaveText(["Light", "Light", "0", "0"]);
  await expect(cells("gain")).toHaveText(["gain", "float", "12", ""]);
});

test("an edit replaces only the rows that change, and the rows in sight are those of the new listing", async ({ play }) => {
  const rows = () => play.listing.rows().evaluateAll((all) => all.map((row) => row.textContent.trim()));
  const source = (sum: string) => vulkan(`float x = gl_FragCoord.x;\ncolour = vec4(${sum});`);
  await play.load(source("x + x"));
  const kept = await (await play.listing.row("Load")).locator("span").last().elementHandle();
  for (const [sum, opcode] of [["x * x", "FMul"], ["x * x - x / x", "FDiv"], ["-x", "FNegate"]]) {
    await play.paste(source(sum));
    await expect(play.listing.content).toContainText(opcode);
    const whole = (await play.listingText()).split("\n").map((line) => line.trim());
    expect(whole.join("\n")).toContain((await rows()).slice(-12).join("\n"));
  }
  expect(await kept.evaluate((span) => span.isConnected)).toBe(true);
});
