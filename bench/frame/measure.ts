// Both sides draw in software, so the cost of a frame is the processor time of all Chromium's processes, which other work
// on the machine hardly changes.

import type { Browser } from "@playwright/test";
import type { OpenRenderer, Picture } from "../../web/renderer/types.ts";

const ROUNDS = 5;

declare global {
  /** The playground's own picture. */
  var shown: Picture;
}

/** Runs in the page, before a scene is opened. */
export async function exposePicture(): Promise<void> {
  const { openRenderer } = (await import(new URL("renderer.js", document.querySelector<HTMLLinkElement>("#main-script")!.href).href)) as { openRenderer: OpenRenderer };
  const probe = (await openRenderer())!.picture((): void => {});
  const prototype = Object.getPrototypeOf(probe) as Picture;
  const { setPasses } = prototype;
  prototype.setPasses = function (passes: Uint8Array): void {
    Object.assign(globalThis, { shown: this });
    setPasses.call(this, passes);
  };
}

/** Runs in the page. */
export async function ourFrame([width, height]: [number, number]): Promise<void> {
  await shown.draw(width, height, new Uint8Array());
  await shown.finish();
  document.querySelector<HTMLCanvasElement>("canvas[data-status]")!.getContext("2d")!.getImageData(0, 0, 1, 1);
}

function median(numbers: number[]): number {
  return numbers.toSorted((a, b): number => a - b)[numbers.length >> 1]!;
}

/** Runs the two in turns, and gives three cells of a table: the cost of each, and their ratio. */
export async function compareCosts(browser: Browser, ours: () => Promise<unknown>, theirs: () => Promise<unknown>): Promise<string> {
  const session = await browser.newBrowserCDPSession();
  const spent = async (): Promise<number> => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, each): number => sum + each.cpuTime * 1000, 0);
  };
  const cost = async (work: () => Promise<unknown>): Promise<number> => {
    const before = await spent();
    await work();
    return (await spent()) - before;
  };
  const rounds: [number, number][] = [];
  while (rounds.length < ROUNDS) rounds.push([await cost(ours), await cost(theirs)]);
  const [our, their] = [0, 1].map((column): string => median(rounds.map((round): number => round[column]!)).toFixed(0));
  return `${our} ms | ${their} ms | ${median(rounds.map((round): number => round[0] / round[1])).toFixed(2)}×`;
}
