// Chromium's side, as seen from Node. A browser that a program hangs or crashes is replaced.

import { type BrowserServer, chromium, type Page } from "@playwright/test";
import { setTimeout as sleep } from "node:timers/promises";
import { launchOptions } from "../../e2e/support/browser.ts";
import type * as inPage from "./page.ts";
import { type Input, keyOf, type Pass, PATIENCE_MILLISECONDS, type Played, showsPass, type Texels } from "./program.ts";

declare const survey: typeof inPage;

interface Running {
  server: BrowserServer;
  page: Page;
  /** The keys of the textures that the page has been given. */
  stored: Set<string>;
}

export class Browser {
  private running?: Running;

  constructor(
    private readonly script: string,
    private readonly texelsOf: (input: Input) => Promise<Texels>,
  ) {}

  private async start(): Promise<Running> {
    const server = await chromium.launchServer({ ...launchOptions("webgl2"), host: "127.0.0.1" });
    const page = await (await chromium.connect(server.wsEndpoint())).newPage();
    await page.addScriptTag({ path: this.script });
    return { server, page, stored: new Set() };
  }

  async play(passes: Pass[]): Promise<Played> {
    const { page, stored } = (this.running ??= await this.start());
    for (const input of passes.flatMap((pass) => pass.inputs).filter((each) => !showsPass(each))) {
      const key = keyOf(input);
      if (stored.has(key)) continue;
      await page.evaluate((given) => survey.store(given.key, given.texels), { key, texels: await this.texelsOf(input) });
      stored.add(key);
    }
    const played = await Promise.race([
      page.evaluate((given) => survey.play(given), passes).catch((error: unknown): Played => ({ stop: "crashed", why: String(error) })),
      sleep<Played>(PATIENCE_MILLISECONDS, { stop: "too slow", why: "" }, { ref: false }),
    ]);
    if ("stop" in played && played.stop !== "refused") await this.close();
    return played;
  }

  async close(): Promise<void> {
    await this.running?.server.kill();
    this.running = undefined;
  }
}
