// Whole jobs, each from a first visit and by what the page itself says.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Playground } from "../support/playground.ts";
import { SITE } from "../support/server.ts";
import { expect, test } from "../support/visits.ts";
import { BRANCHING } from "./shaders.ts";

/** In Shadertoy's manner, with tabs, a macro and the mouse. Its middle is NaN, and its corners are white. */
const SHADERTOY = `#define S(a,b,t) smoothstep(a,b,t)

void mainImage( out vec4 fragColor, in vec2 fragCoord )
{
\tvec2 uv = (fragCoord-.5*iResolution.xy)/iResolution.y;

\tfloat ring = sqrt(length(uv)-.1);
\tfor (int i=0; i<2; i++) ring *= 1.5*S(-2.,-1.,iMouse.x);
\tfragColor = vec4(vec3(ring),1.0);
}`;

const share = (play: Playground) => play.copied(() => play.button("Share").click());

test("paste from Shadertoy, and find why a pixel is black", async ({ visit }) => {
  const play = await visit();
  await play.paste(SHADERTOY);
  await expect(play.page.getByText("Shift-click the picture")).toBeVisible();
  await play.expectPixel(0, 0, [255, 255, 255]);
  await play.canvas.click({ modifiers: ["Shift"] });

  await play.page.getByRole("tabpanel", { name: "Inspector" }).getByRole("button", { name: /NaN.*line 7/ }).click();
  await expect(play.listing.rows("current")).toContainText(/Sqrt.*NaN/);
  await expect(play.listing.rows("current")).toBeInViewport();
  await play.source.point("sqrt(", "-.1");
  await expect(play.source.tip).toContainText(/-0\.09|-0\.1/);

  // The pixel stays chosen while the fault is mended.
  await play.paste(SHADERTOY.replace("-.1)", "+.1)"));
  await expect(play.button("First NaN")).toHaveCount(0);
  await expect(play.page.getByRole("tabpanel", { name: "Inspector" })).toContainText(/CPU\s*0\.7\d+, 0\.7/);
});

test("reduce a shader, and send a link that keeps the comparison", async ({ visit }) => {
  const sender = await visit();
  await sender.paste(BRANCHING);
  await sender.field("gain").fill("0.2");
  await sender.drawn();
  await sender.tab("Compare").click();
  await sender.button("Pin the present state").click();
  await sender.source.root.locator(".cm-lineNumbers").getByText("11", { exact: true }).click();
  await sender.source.click("if (level");
  await sender.page.keyboard.press("Shift+ArrowDown");
  await sender.page.keyboard.press("ControlOrMeta+Shift+k");

  const expectReduced = async ({ page, source, listing }: Playground) => {
    await expect(source.rows("chosen")).toContainText("colour = vec4");
    await expect(await listing.row(/FOrdGreaterThan/)).toContainClass("removed");
    await expect(page.getByText(/^0 added, \d+ removed since the pin$/)).toBeVisible();
    await expect(page.getByText("The pictures are identical.")).toBeVisible();
  };
  await expectReduced(sender);
  await expectReduced(await visit(await share(sender)));
});

test("put a live example into a Markdown page", async ({ visit, host, folder, profile }) => {
  const site = await host(SITE, "/", { "Access-Control-Allow-Origin": "*" });
  const play = await visit(site.url);
  await play.paste(SHADERTOY);
  await play.expectPixel(0, 0, [255, 255, 255]);
  await play.button("Share").click();
  const element = await play.field("HTML element").inputValue();

  const book = await folder({
    "book.toml": '[book]\nsrc = "."\n[output.html]\nsearch.enable = false',
    "SUMMARY.md": "[Ring](ring.md)",
    "ring.md": `# A ring\n\n${element}\nAnd *more* prose.\n`,
  });
  execFileSync("mdbook", ["build", book], { stdio: "pipe" });
  const page = await (await profile()).newPage();
  await page.goto(`${(await host(join(book, "book"))).url}ring.html`);
  const embed = page.locator("triptych-shader");
  await play.expectPixel(0, 0, [255, 255, 255], embed.locator("canvas[data-status=drawn]"));
  await expect(embed.locator(".source-pane .cm-line")).toHaveText(SHADERTOY.split("\n"));
  await expect(page.getByRole("emphasis")).toHaveText("more");
});
