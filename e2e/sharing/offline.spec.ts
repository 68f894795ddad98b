// The service worker: working offline, and moving to a new release.

import type { Page } from "@playwright/test";
import { cp, readFile, writeFile } from "node:fs/promises";
import { flat, linkTo } from "../support/links.ts";
import { SITE } from "../support/server.ts";
import { expect, test } from "../support/visits.ts";

const cached = (page: Page) => page.waitForFunction(() => navigator.serviceWorker.controller);
const caches = (page: Page) => page.evaluate(() => window.caches.keys());

test("after one visit, the site works with its server gone @both", async ({ visit, profile, host }) => {
  const [site, context] = [await host(SITE, "/under/here/"), await profile({ serviceWorkers: "allow" })];
  const play = await visit(site.url + linkTo(""), context);
  await play.paste(flat("0, 1, 0"));
  await cached(play.page);
  const order = (name: string) => site.requests.findIndex((path) => path.includes(name));
  expect(order("service-worker"), "the cache waits for the picture").toBeGreaterThan(order(`${test.info().project.name}_bg`));
  await site.close();

  await play.page.reload();
  await play.expectPixel(0, 0, [0, 255, 0]);
  await expect(play.canvas).toHaveAttribute("data-backend", test.info().project.name);
  const other = await visit(`${site.url}index.html?from=mail${linkTo(flat("0, 0, 1"))}`, context);
  await other.expectPixel(0, 0, [0, 0, 255]);
});

test("a new release replaces the cached one whole, and never under an open page", async ({ visit, profile, host, folder }) => {
  const files = await folder();
  await cp(SITE, files, { recursive: true });
  const release = async (name: string) => {
    const change = async (file: string, from: RegExp, to: string) =>
      writeFile(`${files}/${file}`, (await readFile(`${files}/${file}`, "utf8")).replace(from, to));
    await change("index.html", /<title>.*</, `<title>${name}<`);
    await change("service-worker.js", /(\d+ \d+|Release \w+)(?=(\\n|\n)[`"])/, name);
  };
  const [site, context] = [await host(files), await profile({ serviceWorkers: "allow" })];
  const first = await visit(site.url, context);
  await cached(first.page);
  await first.paste("// my draft");

  await release("Release two");
  const second = await visit(site.url, context);
  await expect(second.page.getByRole("alert")).toContainText("A new release of Triptych is ready");
  await expect(second.page).toHaveTitle(/^Triptych/);
  await second.page.close();

  await first.page.reload();
  await expect(first.page).toHaveTitle("Release two");
  await expect(first.source.content).toHaveText("// my draft");
  expect(await caches(first.page)).toEqual([expect.stringContaining("Release two")]);

  await release("Release three");
  await first.page.reload();
  await expect(first.page).toHaveTitle("Release three");
  await expect(first.source.content).toHaveText("// my draft");
});
