// The cost of a frame of each of 50 public Shadertoy programs, beside the browser's own WebGL 2. SHADERTOY names their folder.

import type { Browser, Page } from "@playwright/test";
import { buildSync } from "esbuild";
import { CONTEXT, Playground, test } from "../../e2e/support/playground.ts";
import type * as inPage from "../shadertoy/page.ts";
import type { Pass, Size } from "../shadertoy/program.ts";
import { idsIn, passesOf } from "../shadertoy/sample.ts";
import { cells, compareCosts, type Costs, exposePicture, ourFrame } from "./measure.ts";

declare const survey: typeof inPage;
declare const theirFrame: ReturnType<typeof inPage.load>;

const COUNT = 50;
const SIZE: Size = [320, 180];
const ROUNDS = 3;
/** A program is left out if the browser itself takes longer to compile it and draw a frame. */
const PATIENCE_MILLISECONDS = 3000;
/** The browser's cost from which a frame counts as heavy. */
const HEAVY_MILLISECONDS = 50;

/** Runs in the page. Gives whether the browser has drawn the program in time. */
function loadTheirs({ passes, size, patience }: { passes: Pass[]; size: Size; patience: number }): boolean {
  const start = performance.now();
  try {
    Object.assign(globalThis, { theirFrame: survey.load((globalThis.reference ??= survey.contextOf(size)), passes, size) });
  } catch {
    return false;
  }
  theirFrame(0);
  return performance.now() - start < patience;
}

/** `undefined` unless both sides draw the program on the GPU. */
async function measure(browser: Browser, page: Page, pass: Pass): Promise<Costs | undefined> {
  if (!(await page.evaluate(loadTheirs, { passes: [pass], size: SIZE, patience: PATIENCE_MILLISECONDS }))) return undefined;
  const play = new Playground(page);
  await play.load(pass.code, { options: { dialect: "shadertoy" }, view: { size: SIZE } });
  const state = await play.canvas.evaluate(({ dataset }): string => `${dataset.status} on ${dataset.backend}`);
  if (state !== "drawn on webgpu") return undefined;
  return compareCosts(browser, page, () => page.evaluate(ourFrame, SIZE), () => page.evaluate((): void => void theirFrame(0)), ROUNDS);
}

function meanOf(all: Costs[]): Costs {
  const mean = (key: keyof Costs): number => Math.exp(all.reduce((sum, each): number => sum + Math.log(each[key]), 0) / all.length);
  return { ours: mean("ours"), theirs: mean("theirs"), ratio: mean("ratio") };
}

test.use({ contextOptions: { ...CONTEXT, bypassCSP: true } });

test("frame time over public programs", async ({ page, browser }): Promise<void> => {
  const folder = process.env.SHADERTOY ?? "";
  test.skip(folder === "", "SHADERTOY does not name a folder of programs");
  test.setTimeout(1_800_000);
  await page.evaluate(exposePicture);
  const { outputFiles } = buildSync({ entryPoints: ["bench/shadertoy/page.ts"], bundle: true, globalName: "survey", write: false });
  await page.addScriptTag({ content: outputFiles[0]!.text });

  const measured: Costs[] = [];
  const leftOut: string[] = [];
  for (const id of idsIn(folder)) {
    const [pass, ...others] = passesOf(folder, id);
    if (!pass || others.length > 0 || pass.inputs.length > 0) continue;
    const costs = await measure(browser, page, pass);
    if (!costs) leftOut.push(id);
    else if (measured.push(costs) === COUNT) break;
  }
  const heavy = measured.filter(({ theirs }): boolean => theirs >= HEAVY_MILLISECONDS);
  console.log(`| webgpu | ${measured.length} public programs | ${cells(meanOf(measured))} |`);
  console.log(`| webgpu | The ${heavy.length} heavy ones among them | ${cells(meanOf(heavy))} |`);
  console.log(`Left out: ${leftOut.join(" ")}`);
});
