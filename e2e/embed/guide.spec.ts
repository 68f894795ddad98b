// "Reading SPIR-V": every example compiles and draws, and has the instructions that its page talks of.

import { readFileSync } from "node:fs";
import { Code } from "../support/playground.ts";
import { SITE } from "../support/server.ts";
import { expect, test } from "../support/visits.ts";

/** For each embed of each page, in order. */
const PROMISED = {
  index: [["AccessChain", "FMul 14 19"]],
  branches: [["SelectionMerge", "BranchConditional"], ["SampleRateShading", "BuiltIn SampleId"]],
  loops: [["LoopMerge", "SLessThanEqual"], ["Phi", "Sin"]],
  integers: [["ShiftRightArithmetic", "Bitcast", "ShiftRightLogical"]],
  aggregates: [["MemberName", "CompositeConstruct"], ["ArrayStride 16", "Offset 12"]],
  parameters: [["split(f1;f1;f1;f1;", "FunctionCall"]],
  images: [["TypeSampledImage", "ImageSampleExplicitLod", "ImageFetch"], [/ImageFetch .* Sample/]],
  pair: [["Location 0", "Normalize"]],
  kernel: [["LocalSize 8 1 1", "Variable Workgroup", "ControlBarrier"]],
  optimising: [["FunctionCall", "Sqrt"], [/Constant 1086324736/, "Fract"]],
};

test("after a visit to its first page, the guide's examples are live with the server gone", async ({ profile, host }) => {
  const chapters = [...readFileSync("docs/guide/src/SUMMARY.md", "utf8").matchAll(/\((\w+)\.md\)/g)].map((match) => match[1]);
  expect(chapters).toEqual(Object.keys(PROMISED));
  const [site, page] = [await host(SITE, "/under/"), await (await profile({ serviceWorkers: "allow" })).newPage()];
  await page.addInitScript(() => navigator.serviceWorker.addEventListener("message", ({ data }) => (globalThis.news = data)));
  await page.goto(`${site.url}guide/`);
  await page.waitForFunction(() => globalThis.news === "the guide is kept");
  await site.close();
  for (const [chapter, promises] of Object.entries(PROMISED)) {
    await page.goto(`${site.url}guide/${chapter}.html`);
    const embeds = page.locator("triptych-shader");
    await expect(embeds).toHaveCount(promises.length);
    for (const [at, rows] of promises.entries()) {
      const embed = embeds.nth(at);
      await embed.scrollIntoViewIfNeeded();
      if (chapter === "kernel") await expect(embed.locator(".cells tbody td")).toHaveText(["28.0"]);
      else await expect(embed.locator("canvas[data-status]")).toHaveAttribute("data-status", "drawn");
      for (const row of rows) await expect(await new Code(embed.locator(".listing-pane .code")).row(row)).toBeVisible();
    }
  }
});
