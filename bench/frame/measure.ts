// Both sides draw in software, so the cost of a frame is the processor time of all Chromium's processes, which other work
// on the machine hardly changes.

import type { Browser, Page } from "@playwright/test";
import type { OpenRenderer, Picture } from "../../web/renderer/types.ts";

const SETTLE_MILLISECONDS = 500;
/** Processor time is counted in hundredths of a second, so a short frame is repeated for this long. */
const LEAST_MILLISECONDS = 150;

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

export interface Costs {
  /** In milliseconds. */
  ours: number;
  theirs: number;
  ratio: number;
}

type Work = () => Promise<unknown>;

/** Runs the two in turns. The page is hidden first: compositing it in software costs more than a small frame, and would fall on either side. */
export async function compareCosts(browser: Browser, page: Page, ours: Work, theirs: Work, roundCount = 5): Promise<Costs> {
  await page.evaluate((): void => void (document.body.style.display = "none"));
  await page.waitForTimeout(SETTLE_MILLISECONDS);
  const session = await browser.newBrowserCDPSession();
  const spent = async (): Promise<number> => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, each): number => sum + each.cpuTime * 1000, 0);
  };
  const cost = async (work: Work): Promise<number> => {
    const [before, end] = [await spent(), performance.now() + LEAST_MILLISECONDS];
    let runs = 0;
    for (; performance.now() < end; runs += 1) await work();
    return ((await spent()) - before) / runs;
  };
  const rounds: Costs[] = [];
  while (rounds.length < roundCount) {
    const [our, their] = [await cost(ours), await cost(theirs)];
    rounds.push({ ours: our, theirs: their, ratio: our / their });
  }
  await page.evaluate((): void => void (document.body.style.display = ""));
  const middle = (key: keyof Costs): number => median(rounds.map((round): number => round[key]));
  return { ours: middle("ours"), theirs: middle("theirs"), ratio: middle("ratio") };
}

/** Three cells of a table. */
export function cells({ ours, theirs, ratio }: Costs): string {
  return `${ours.toFixed(0)} ms | ${theirs.toFixed(0)} ms | ${ratio.toFixed(2)}×`;
}
