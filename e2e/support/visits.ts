// Tests that need browser profiles and servers of their own. All are closed when the test ends.

import { test as base, type BrowserContext, type BrowserContextOptions, expect } from "@playwright/test";
import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { CONTEXT, Playground } from "./playground.ts";
import { serve, type Server } from "./server.ts";

export { expect };

interface Fixtures {
  /** A fresh browser profile. An uncaught error or a breach of a Content-Security-Policy in it fails the test. */
  profile: (options?: BrowserContextOptions) => Promise<BrowserContext>;
  /** Opens the playground in a new tab, by default of a fresh profile. */
  visit: (url?: string, profile?: BrowserContext) => Promise<Playground>;
  host: typeof serve;
  /** A temporary folder outside the checkout, with these files. */
  folder: (files?: Record<string, string | Buffer>) => Promise<string>;
}

export const test = base.extend<Fixtures>({
  profile: async ({ browser }, use) => {
    const [contexts, errors]: [BrowserContext[], string[]] = [[], []];
    await use(async (options) => {
      const context = await browser.newContext({ ...CONTEXT, ...options });
      context.on("weberror", (error) => errors.push(String(error.error().stack)));
      context.on("console", (message) => /Content.Security.Policy/.test(message.text()) && errors.push(message.text()));
      contexts.push(context);
      return context;
    });
    for (const context of contexts) await context.close();
    expect(errors).toEqual([]);
  },
  visit: ({ profile }, use) =>
    use(async (url = "./", context) => {
      const play = new Playground(await (context ?? (await profile())).newPage());
      await play.page.goto(url);
      await expect(play.canvas).toBeAttached();
      return play;
    }),
  host: async ({}, use) => {
    const servers: Server[] = [];
    await use(async (...rest) => servers[servers.push(await serve(...rest)) - 1]);
    for (const server of servers) await server.close();
  },
  folder: async ({}, use) => {
    const folders: string[] = [];
    await use(async (files = {}) => {
      const folder = await mkdtemp(join(tmpdir(), "triptych-"));
      folders.push(folder);
      for (const [name, content] of Object.entries(files)) {
        await mkdir(dirname(join(folder, name)), { recursive: true });
        await writeFile(join(folder, name), content);
      }
      return folder;
    });
    for (const folder of folders) await rm(folder, { recursive: true });
  },
});
