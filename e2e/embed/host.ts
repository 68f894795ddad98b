// A writer's page, on another origin than the site, with the headers that docs/embedding.md asks for.

import type { BrowserContextOptions, Locator, Page } from "@playwright/test";
import { readFileSync } from "node:fs";
import { Playground } from "../support/playground.ts";
import { type Server, SITE } from "../support/server.ts";
import { test as base, expect } from "../support/visits.ts";

export { expect };

const POLICY = /^ {4}(script-src HOST.*)$/m.exec(readFileSync("docs/embedding.md", "utf8"))[1];

interface Options extends BrowserContextOptions {
  /** Further files of the writer's origin. `style.css` is the page's. */
  files?: Record<string, string | Buffer>;
  /** Further attributes of the script tag, or `null` for no tag. */
  script?: string | null;
}

export const test = base.extend<{ site: Server; article: (body: string, options?: Options) => Promise<Page> }>({
  site: async ({ host }, use) => use(await host(SITE, "/triptych/", { "Access-Control-Allow-Origin": "*" })),
  article: ({ site, host, folder, profile }, use) =>
    use(async (body, { files, script = "defer", ...options } = {}) => {
      const { origin } = new URL(site.url);
      const policy = `default-src 'self'; frame-src ${origin}; ${POLICY.replaceAll("HOST", origin).replace(/(connect|script)-src/g, "$& 'self'")}`;
      const tag = script === null ? "" : `<script src="${site.url}embed.js" ${script}></script>`;
      const html = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><link rel="stylesheet" href="style.css">${tag}${body}`;
      const writer = await host(await folder({ "index.html": html, "style.css": "", ...files }), "/", { "Content-Security-Policy": policy });
      const page = await (await profile(options)).newPage();
      await page.goto(writer.url);
      return page;
    }),
});

/** Scrolls to an embed, and waits until it has drawn this colour. */
export async function expectColour(embed: Locator, rgb: number[]): Promise<void> {
  await embed.scrollIntoViewIfNeeded();
  const canvas = embed.locator("canvas[data-status]");
  await expect(canvas).toHaveAttribute("data-status", "drawn");
  await new Playground(embed.page()).expectPixel(1, 1, rgb, canvas);
}
