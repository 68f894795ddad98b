import { readFileSync } from "node:fs";
import { vulkan } from "../page/shaders.ts";
import { expect, type Playground, test } from "../support/playground.ts";

const FUNCTIONS = "float wave(float x) {\n    return tanh(x);\n}\nfloat root(float x) {\n    return sqrt(x);\n}";
const shader = (green: string) => vulkan(`colour = vec4(0.0);\ncolour.x = wave(gl_FragCoord.y);\ncolour.y = ${green};`, FUNCTIONS);

const start = (play: Playground) => play.page.locator(".source-pane .bar").getByRole("button", { name: "Reduce" }).click();

async function ask(play: Playground, fact: string, text?: string): Promise<void> {
  await play.field("Fact").selectOption(fact);
  if (text) await play.field("Text").fill(text);
  await play.dialog.getByRole("button", { name: "Reduce", exact: true }).click();
}

async function finish(play: Playground, status = /^Reduced from \d+ lines to \d/): Promise<string> {
  await expect(play.dialog.getByRole("status")).toHaveText(status, { timeout: 60_000 });
  await play.button("Done").click();
  return (await play.source.rows().allTextContents()).join("\n");
}

test("one click keeps a message, and the original stays as a draft", async ({ play }) => {
  await play.load(shader("root(nowhere)"), { name: "lost.frag" });
  await start(play);
  await play.button(/^The message: .*nowhere/).click();
  expect(await finish(play)).toBe("#version 450\n\nvoid main() {\n    nowhere;\n}\n");
  await expect(play.problems).toHaveText([/nowhere/]);

  await play.button("Drafts").click();
  await expect(play.dialog.getByText("reduced-lost.frag", { exact: true })).toBeVisible();
  await play.dialog.getByText("lost.frag", { exact: true }).click();
  await expect(play.source.content).toContainText("root(nowhere)");
});

test("a fact that does not hold is said so, and one about the listing is kept", async ({ play }) => {
  await play.load(shader("root(2.0)"));
  await start(play);
  await ask(play, "The listing contains", "Cosh");
  await expect(play.dialog.getByRole("alert")).toHaveText('There is nothing to reduce, because the listing does not contain "Cosh".');
  await ask(play, "The listing contains", "Tanh");
  const left = await finish(play);
  expect(left).toContain("tanh(");
  expect(left).not.toContain("sqrt");
});

test("a finding at the pixel is kept", async ({ play }) => {
  await play.load(shader("root(3.0 - gl_FragCoord.x)"), { view: { pixel: [9, 2] } });
  await start(play);
  await play.button("The finding: `sqrt` of a negative number").click();
  expect(await finish(play)).not.toContain("tanh");
  await expect(play.page.locator(".findings")).toContainText("sqrt of a negative number");
});

test("a difference between the GPU and the CPU is kept, with nothing undefined @both", async ({ play }) => {
  // The factor magnifies the last bits of a sine, which each implementation rounds in its own way.
  await play.load(shader("fract(sin(root(gl_FragCoord.x) * 912.9) * 43758.5)"), { view: { pixel: [9, 2] } });
  await start(play);
  await play.button("The GPU and the CPU differ at the pixel").click();
  const left = await finish(play);
  expect(left).toContain("sin(");
  expect(left).not.toContain("tanh");
  await expect(play.page.getByText("The GPU and the interpreter differ.")).toBeVisible();
  await expect(play.page.locator(".findings")).toHaveCount(0);
});

test("a stop keeps the best so far", async ({ play }) => {
  const marcher = readFileSync("bench/shaders/courtyard.frag", "utf8").replace("slope[axis] =", "slope[axis + 1] =");
  await play.load(marcher, { view: { pixel: [5, 11] } });
  await start(play);
  await play.button(/^The finding: index 3 is out of range/).click();
  await play.button("Stop and keep this").click();
  await finish(play, /^Stopped, having reduced from \d+ lines/);
  await expect(play.page.locator(".findings")).toContainText("index 3 is out of range");
});
