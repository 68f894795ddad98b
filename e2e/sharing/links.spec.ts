// Share, and what the opener of a link sees.

import { AxeBuilder } from "@axe-core/playwright";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { BRANCHING, RED } from "../page/shaders.ts";
import { flat, linkTo } from "../support/links.ts";
import type { Playground } from "../support/playground.ts";
import { SITE } from "../support/server.ts";
import { expect, test } from "../support/visits.ts";

const share = (play: Playground) => play.copied(() => play.button("Share").click());
const picture = (play: Playground) => play.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

test("a fresh profile shows the sender's listing, picture and values", async ({ visit, profile }) => {
  const sender = await visit();
  await sender.paste(BRANCHING.replace("tint * level", "tint * level * gl_FragCoord.xyx / 400.0"));
  await sender.field("gain").fill("0.3");
  await sender.drawn();
  const { x, y } = await sender.place(70, 40);
  await sender.page.mouse.click(x, y);
  const seen = async (play: Playground) => {
    await expect(play.page.locator(".picture-pane [aria-busy=false] .facts")).toContainText("GPU");
    const values = await play.page.getByRole("tabpanel", { name: "Inspector" }).innerText();
    const pixel = [await play.field("Pixel x").inputValue(), await play.field("Pixel y").inputValue()];
    return { values, pixel, picture: await picture(play), listing: await play.listingText() };
  };
  const sent = await seen(sender);
  expect(sent.values).toMatch(/level\s+(float\s+)?0\.4455/);

  const url = await share(sender);
  expect(url).toMatch(/^http:[^#]+#v2\.[A-Za-z0-9]+$/);
  await expect(sender.dialog).toContainText(`Copied to the clipboard. ${url.length} characters.`);
  await expect(sender.field("Markdown link")).toHaveCount(0);

  const opener = await visit(url, await profile({ viewport: { width: 1000, height: 700 } }));
  expect(await seen(opener)).toEqual(sent);
  await opener.tab("Inputs").click();
  await expect(opener.field("gain")).toHaveValue("0.3");
  await expect(opener.field("Dialect")).toHaveValue("vulkan");
});

test("a link of 70,000 characters opens, and comes as Markdown and as a file too", async ({ visit }) => {
  const noise = Array.from({ length: 1600 }, (_, at) => `// ${createHash("sha256").update(`${at}`).digest("base64")}\n`);
  const sender = await visit(linkTo(RED + noise.join("")));
  await sender.drawn();
  const url = await share(sender);
  expect(url.length).toBeGreaterThan(70_000);
  await expect(sender.dialog).toContainText(`${url.length.toLocaleString("en")} characters`);
  await expect(sender.field("Markdown link")).toHaveValue(`[\`shader.glsl\` in Triptych](<${url}>)`);
  const file = await sender.downloaded(() => sender.button("Save scene file").click());

  const opener = await visit(url);
  await opener.expectPixel(0, 0, [255, 0, 0]);
  await opener.load(flat("0, 0, 1"));
  await opener.open(file.name, file.bytes);
  await opener.expectPixel(0, 0, [255, 0, 0]);
});

test("a link to a shader that was dragged on shows the same picture in another window", async ({ visit, profile }) => {
  const sender = await visit(linkTo(flat("step(iMouse.xy, p), iMouse.x / iResolution.x"), { view: { paused: true } }));
  await sender.drawn();
  const { x, y } = await sender.place(70, 40);
  await sender.page.mouse.click(x, y);
  await sender.expectPixel(60, 50, [0, 0]);
  await sender.drawn();
  const sent = await picture(sender);
  const opener = await visit(await share(sender), await profile({ viewport: { width: 1000, height: 800 } }));
  await opener.drawn();
  expect(await picture(opener)).toBe(sent);
});

test("a bug report has the link, the source, the command, the browser and the adapter", async ({ visit }) => {
  const play = await visit(linkTo(RED, { name: "red.frag" }));
  await play.drawn();
  const url = await share(play);
  const report = await play.copied(() => play.button("Copy as bug report").click());
  expect(report).toContain(`(<${url}>)`);
  expect(report).toContain(`\`\`\`glsl\n${RED}\`\`\``);
  expect(report).toContain("glslang -V --aml --amb -S frag -H red.frag");
  expect(report).toMatch(/- Browser: `Mozilla.*Chrome.*`\n- Adapter: `webgpu .+`/);
  expect((await new AxeBuilder({ page: play.page }).include("dialog").analyze()).violations).toEqual([]);
});

test("each kind of bad link says which it is, and the page goes on", async ({ visit }) => {
  const good = linkTo(RED);
  const play = await visit(good.slice(0, -30));
  const alert = play.page.getByRole("alert");
  await expect(alert).toContainText("This link is truncated: 30 of its characters are missing");
  const bad: [string, string][] = [
    [good.slice(0, -5) + (good.at(-5) === "a" ? "b" : "a") + good.slice(-4), "damaged"],
    [linkTo(" ".repeat(17 << 20)), "too large: it unpacks to more than 16 MiB"],
    [good.replace("v1.", "v99."), "from a newer release"],
    ["#heading", "not a Triptych link"],
  ];
  for (const [link, message] of bad) {
    await play.page.goto(link);
    await expect(alert).toContainText(message);
  }
  await play.page.goto(good);
  await play.expectPixel(0, 0, [255, 0, 0]);
  await expect(alert).toBeEmpty();
});

test("a link that did not open is read again on a reload, as a newer release would read it", async ({ visit }) => {
  const good = linkTo(RED);
  const play = await visit(good.replace("v1.", "v99."));
  await expect(play.page.getByRole("alert")).toContainText("from a newer release");
  await play.drawn();
  await play.page.evaluate((link) => history.replaceState(history.state, "", link), good);
  await play.page.reload();
  await play.expectPixel(0, 0, [255, 0, 0]);
});

test("the frozen links and the frozen draft of format 1 open", async ({ visit, profile }) => {
  const frozen = (name: string) => readFileSync(`crates/scene/tests/frozen/${name}`, "utf8").trim();
  const context = await profile();
  const play = await visit(frozen("1-plain.link").replace(/^(.*#)?/, "#"), context);
  await expect(play.source.content).toHaveText("void main() {}");
  const expectEverything = async (shown: Playground) => {
    await expect(shown.problems.first()).toContainText("Vulkan needs");
    await shown.tab("a.frag").click();
    await expect(shown.source.content).toContainText('// π <b>#include "b.glsl"');
    await expect(shown.field("Time in seconds")).toHaveValue("1.5");
  };
  await play.page.goto(frozen("1-everything.link").replace(/^(.*#)?/, "#"));
  await expectEverything(play);
  await play.page.evaluate((draft) => localStorage.setItem("triptych.draft.1", draft), frozen("1-everything.draft"));
  await expectEverything(await visit("./", context));
});

test("under a sub-path and a strict policy, markup in a link stays text and asks no other host", async ({ visit, profile, host }) => {
  const policy = /^ {4}(default-src[^]*?)\n\n/m.exec(readFileSync("docs/hosting.md", "utf8"))[1].replace(/\s+/g, " ");
  expect(readFileSync(`${SITE}/index.html`, "utf8")).toContain(`content="${policy}"`);
  const [site, other] = [await host(SITE, "/tools/triptych/", { "Content-Security-Policy": policy }), await host(SITE)];
  const markup = `<img src=${other.url}x onerror=alert(1)></textarea></pre><script>alert(2)</script>`;
  const source = `// ${markup}\n#pragma parameter gain "${markup}" 1\nuniform float gain;\n${flat("gain, 0, 0")}\n`;
  const context = await profile();
  const requests: string[] = [];
  context.on("request", (request) => requests.push(request.url()));

  const play = await visit(site.url + linkTo(source, { name: markup, release: markup }), context);
  await play.expectPixel(0, 0, [255, 0, 0]);
  await expect(play.source.content).toContainText(markup);
  await expect(play.tab(markup)).toBeVisible();
  await play.paste(`${source}#error ${markup}`);
  await expect(play.problems.first()).toContainText("<img src");
  await play.button("Drafts").click();
  await expect(play.dialog).toContainText(markup);
  await play.button("Close").click();
  expect(await share(play)).toMatch(`${site.url}#v2.`);
  expect(await play.field("HTML element").inputValue()).not.toContain("<img");

  await expect(play.page.locator("body :is(img[src], script)")).toHaveCount(0);
  expect(requests.filter((url) => !url.startsWith(site.url))).toEqual([]);
  expect(other.requests).toEqual([]);
});
