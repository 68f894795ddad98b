// Fences in sites that the real generators have built.

import type { Page } from "@playwright/test";
import { expectColour } from "../embed/host.ts";
import { flat } from "../support/links.ts";
import { SITE } from "../support/server.ts";
import { expect, test } from "../support/visits.ts";

interface Generator {
  /** Whether a link is followed without loading a page. */
  navigatesItself: boolean;
  darken(page: Page): Promise<unknown>;
}

/** Presses a button that goes through the themes, until the page says that it is dark. */
const cycle = (button: string, dark: string) => (page: Page) =>
  expect(async () => {
    await page.locator(button).filter({ visible: true }).first().click();
    await expect(page.locator(dark)).toBeAttached({ timeout: 1000 });
  }).toPass();

const GENERATORS: Record<string, Generator> = {
  vitepress: { navigatesItself: true, darken: cycle(".VPSwitchAppearance", "html.dark") },
  docusaurus: { navigatesItself: true, darken: cycle("button[aria-label*='dark and light']", "html[data-theme=dark]") },
  starlight: { navigatesItself: true, darken: (page) => page.locator("starlight-theme-select select").first().selectOption("dark") },
  mkdocs: { navigatesItself: true, darken: cycle("label[title='Switch to dark mode']", "body[data-md-color-scheme=slate]") },
  sphinx: { navigatesItself: false, darken: cycle(".theme-toggle", "body[data-theme=dark]") },
  mdbook: {
    navigatesItself: false,
    async darken(page) {
      await page.getByRole("button", { name: "Change theme" }).click();
      await page.getByRole("menuitem", { name: "Navy" }).click();
    },
  },
};

for (const [name, { navigatesItself, darken }] of Object.entries(GENERATORS)) {
  test(`${name}: fences are embeds on arrival, after a link and in the dark`, async ({ host, profile }) => {
    const [triptych, site] = [await host(SITE, "/triptych/", { "Access-Control-Allow-Origin": "*" }), await host(`target/sites/${name}/out`)];
    const context = await profile({ viewport: { width: 1400, height: 800 } });
    // The sites name the hosts that the recipes do. Both are served from here, and nothing else is reached.
    await context.route(/^https:/, async (route) => {
      const { hostname, pathname, search } = new URL(route.request().url());
      const server = { "example.org": triptych, "docs.example.org": site }[hostname];
      if (pathname === "/blue.frag") await route.fulfill({ body: flat("0, 0, 1") });
      else if (server) await route.fulfill({ response: await route.fetch({ url: new URL(pathname + search, server.url).href }) });
      else await route.abort();
    });
    const page = await context.newPage();
    const complaints: string[] = [];
    page.on("console", (message) => /hydrat|React error/i.test(message.text()) && complaints.push(message.text()));
    const embeds = page.locator("triptych-shader");
    const source = embeds.first().locator(".source-pane .cm-line");

    await page.goto("https://docs.example.org/");
    await expectColour(embeds, [255, 0, 0]);
    await expect(source).toHaveText(["void mainImage(out vec4 color, vec2 at) {", "", "    color = vec4(1.0, 0.0, 0.0, 1.0);", "}"]);
    const box = await embeds.evaluateHandle((embed) => (embed.hasAttribute("triptych-fence") ? embed.parentElement : embed));
    expect(await box.boundingBox(), "nothing of the site's box shows around it").toEqual(await embeds.boundingBox());

    await page.evaluate(() => (globalThis.isFirstPage = true));
    await page.getByRole("link", { name: "Onwards" }).filter({ visible: true }).last().click();
    await expect(embeds).toHaveCount(2);
    expect(await page.evaluate(() => Boolean(globalThis.isFirstPage))).toBe(navigatesItself);
    await expectColour(embeds.last(), [0, 0, 255]);
    await expectColour(embeds.first(), [0, 255, 0]);
    await expect(page.locator("pre").filter({ visible: true })).toHaveText([/float plain;/]);

    await embeds.getByRole("textbox", { name: "GLSL source" }).press("ControlOrMeta+End");
    await page.keyboard.type(" // sk/?");
    await expect(embeds.locator(".source-pane")).toHaveCSS("background-color", "rgb(255, 255, 255)");
    await darken(page);
    await expect(embeds.locator(".source-pane")).toHaveCSS("background-color", "rgb(21, 24, 30)");
    await expect(source.last()).toHaveText("} // sk/?");
    await page.screenshot({ path: test.info().outputPath("dark.png") });

    await page.goBack();
    await expect(embeds).toHaveCount(1);
    await expectColour(embeds, [255, 0, 0]);
    expect(complaints).toEqual([]);
    await context.unrouteAll({ behavior: "ignoreErrors" });
  });
}
