// Plays a folder of Shadertoy's programs through the command and in Chromium's own WebGL 2, and compares every frame.
// Usage: main.js COMMAND PAGE_SCRIPT CACHE FOLDER [--single N] [--buffers N] [--seconds N] [ID…]

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { Browser } from "./browser.ts";
import { Command } from "./command.ts";
import { withOpenCasesSettled } from "./open-cases.ts";
import { hasBuffers, keyOf, type Pass, type Played } from "./program.ts";
import { digest, fileOf, idsIn, passesOf } from "./sample.ts";

/** Two pictures match if no more than this share of their pixels differs by more than so many 255ths. */
const [SHARE, TOLERANCE] = [0.01, 2];

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    single: { type: "string", default: "605" },
    buffers: { type: "string", default: "410" },
    seconds: { type: "string", default: "Infinity" },
  },
});
const [commandPath = "", pageScript = "", cache = "", folder = "", ...named] = positionals;

function sample(): string[] {
  const wanted = { single: Number(options.single), buffers: Number(options.buffers) };
  const chosen: string[] = [];
  for (const id of idsIn(folder)) {
    if (wanted.single === 0 && wanted.buffers === 0) break;
    const passes = passesOf(folder, id);
    const kind = hasBuffers(passes) ? "buffers" : "single";
    if (passes.length === 0 || wanted[kind] === 0) continue;
    wanted[kind] -= 1;
    chosen.push(id);
  }
  return chosen;
}

/** What `make` gave in an earlier run, or else gives now. */
async function kept<T>(name: string, make: () => T | Promise<T>): Promise<T> {
  const path = join(cache, `${name}.json`);
  if (existsSync(path)) return JSON.parse(readFileSync(path, "utf8"));
  const made = await make();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(made));
  return made;
}

function differingShare(ours: Buffer, theirs: Buffer): number {
  let differing = 0;
  for (let at = 0; at < theirs.length; at += 4) {
    differing += Number([at, at + 1, at + 2].some((index) => Math.abs(ours.readUInt8(index) - theirs.readUInt8(index)) > TOLERANCE));
  }
  return differing / (theirs.length / 4);
}

const scratch = join(cache, "scratch");
mkdirSync(scratch, { recursive: true });
const command = new Command(commandPath, scratch);
const browser = new Browser(pageScript, (input) => kept(`textures/${keyOf(input)}`, () => command.texels(input)));
const build = digest(readFileSync(commandPath));

function sharesOf(ours: string[], theirs: string[]): number[] {
  const bytes = (frame = ""): Buffer => Buffer.from(frame, "base64");
  return ours.map((frame, index) => differingShare(bytes(frame), bytes(theirs[index])));
}

function isMatch(shares: number[]): boolean {
  return shares.every((share) => share <= SHARE);
}

/** A verdict, and its reason. */
async function judge(id: string, passes: Pass[]): Promise<[string, string]> {
  const theirs = await kept(`chromium/${id}`, () => browser.play(passes));
  if ("stop" in theirs) return [`left out: Chromium ${theirs.stop}`, theirs.why];
  const ours = await kept(`triptych-${build}/${id}`, (): Played => command.play(fileOf(folder, id)));
  if ("stop" in ours) return [`Triptych ${ours.stop}`, ours.why];
  const shares = sharesOf(ours.frames, theirs.frames);
  const percents = shares.map((share) => `${(share * 100).toFixed(1)}%`).join(" ");
  if (isMatch(shares)) return ["match", percents];
  const settled = await kept(`chromium-settled/${id}`, () => browser.play(withOpenCasesSettled(passes)));
  const isExplained = "frames" in settled && isMatch(sharesOf(ours.frames, settled.frames));
  return [isExplained ? "differ only by the driver's pow, clamp, tanh or filter" : "differ", percents];
}

const tally = new Map<string, number>();
for (const id of named.length > 0 ? named : sample()) {
  const passes = passesOf(folder, id);
  const [verdict, why] = process.uptime() < Number(options.seconds) ? await judge(id, passes) : ["not reached", ""];
  const group = `${hasBuffers(passes) ? "with buffers" : "one pass"}: ${verdict}`;
  tally.set(group, (tally.get(group) ?? 0) + 1);
  if (verdict !== "not reached") console.log(`${id}\t${group}\t${why.trim().split("\n")[0]}`);
}
for (const [group, count] of [...tally].toSorted()) console.log(`${count}\t${group}`);
await browser.close();
