// Plays a folder of Shadertoy's programs through the command and in Chromium's own WebGL 2, and compares every frame.
// Usage: main.js COMMAND PAGE_SCRIPT FOLDER [--count N] [--buffers] [--frames N]

import { chromium } from "@playwright/test";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { launchOptions } from "../../e2e/support/browser.ts";
import { Command } from "./command.ts";
import type * as inPage from "./page.ts";
import { keyOf, type Pass, showsPass, type Size } from "./program.ts";

declare const survey: typeof inPage;

const SIZE: Size = [64, 36];
/** Two pictures match if no more than this share of their pixels differs by more than so many 255ths. */
const [SHARE, TOLERANCE] = [0.01, 2];

type Verdict = "match" | "differ" | "refused by Triptych" | "refused by Chromium";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: "string" }, buffers: { type: "boolean" }, frames: { type: "string", default: "4" } },
});
const [commandPath = "", pageScript = "", folder = ""] = positionals;
const frameCount = Number(options.frames);

function passesOf(name: string): Pass[] {
  return JSON.parse(readFileSync(join(folder, name), "utf8")).Shader?.renderpass ?? [];
}

function hasBuffers(passes: Pass[]): boolean {
  return passes.some((pass) => pass.type === "buffer" || pass.type === "cubemap");
}

/** Spread evenly over the folder, so that the sample is the same at each run. */
function sample(): string[] {
  const all = readdirSync(folder).filter((name) => name.endsWith(".json")).toSorted();
  const names = options.buffers ? all.filter((name) => hasBuffers(passesOf(name))) : all;
  const count = Math.min(Number(options.count ?? names.length), names.length);
  return Array.from({ length: count }, (_, index) => names[Math.floor((index * names.length) / count)] ?? "");
}

function differingShare(ours: Buffer, theirs: number[]): number {
  let differing = 0;
  for (let at = 0; at < theirs.length; at += 4) {
    differing += Number([0, 1, 2].some((channel) => Math.abs(ours.readUInt8(at + channel) - (theirs[at + channel] ?? 0)) > TOLERANCE));
  }
  return differing / (theirs.length / 4);
}

function firstLine(error: unknown): string {
  return String((error as { stderr?: string }).stderr || error).trim().split("\n")[0] ?? "";
}

const scratch = mkdtempSync(join(tmpdir(), "survey-"));
const command = new Command(commandPath, scratch);
const browser = await chromium.launch(launchOptions("webgl2"));
const page = await browser.newPage();
await page.addScriptTag({ path: pageScript });
const stored = new Set<string>();

async function judge(name: string, passes: Pass[]): Promise<[Verdict, string]> {
  for (const input of passes.flatMap((pass) => pass.inputs).filter((each) => !showsPass(each))) {
    const key = keyOf(input);
    if (stored.has(key)) continue;
    await page.evaluate((given) => survey.store(given.key, given.texels), { key, texels: command.texels(input, frameCount) });
    stored.add(key);
  }
  let theirs: number[][];
  try {
    theirs = await page.evaluate((given) => survey.play(given.passes, given.SIZE, given.frameCount), { passes, SIZE, frameCount });
  } catch (error) {
    return ["refused by Chromium", firstLine(error)];
  }
  try {
    const shares = command.frames(join(folder, name), SIZE, frameCount).map((ours, frame) => differingShare(ours, theirs[frame] ?? []));
    const percents = shares.map((share) => `${(share * 100).toFixed(1)}%`).join(" ");
    return [shares.every((share) => share <= SHARE) ? "match" : "differ", percents];
  } catch (error) {
    return ["refused by Triptych", firstLine(error)];
  }
}

const tally = new Map<string, number>();
for (const name of sample()) {
  const passes = passesOf(name);
  const [verdict, detail] = await judge(name, passes);
  const group = `${hasBuffers(passes) ? "with buffers" : "one pass"}: ${verdict}`;
  tally.set(group, (tally.get(group) ?? 0) + 1);
  console.log(`${name}\t${group}\t${detail}`);
}
for (const [group, count] of [...tally].toSorted()) console.log(`${count}\t${group}`);
await browser.close();
rmSync(scratch, { recursive: true });
