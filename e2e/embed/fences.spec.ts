// Code fences. The markup is what the generators of e2e/sites write, without its colours.

import { flat } from "../support/links.ts";
import { expect, expectColour, test } from "./host.ts";

const each = (lines: string[], write: (line: string, number: number) => string, between = "") =>
  lines.map((line, at) => write(line, at + 1)).join(between);

const MARKUP: Record<string, (lines: string[]) => string> = {
  vitepress: (lines) => `<div class="language-glsl line-numbers-mode"><button class="copy">Copy</button><span class="lang">glsl</span>
    <pre class="shiki"><code>${each(lines, (line) => `<span class="line">${line}</span>`, "\n")}</code></pre>
    <div class="line-numbers-wrapper">${each(lines, (_, number) => `<span class="line-number">${number}</span><br>`)}</div></div>`,
  docusaurus: (lines) => `<div class="language-glsl theme-code-block"><div>red.frag</div><div>
    <pre class="prism-code language-glsl"><code>${each(lines, (line) => `<div class="token-line"><span>${line || "\n"}</span><br></div>`)}</code></pre></div></div>`,
  starlight: (lines) => `<div class="expressive-code"><figure class="frame"><figcaption>red.frag</figcaption>
    <pre><code>${each(lines, (line) => `<div class="ec-line"><div class="code">${line || "\n"}</div></div>`)}</code></pre></figure></div>`,
  mkdocs: (lines) => `<div class="highlight"><table class="highlighttable"><tr>
    <td class="linenos"><div class="linenodiv"><pre>${each(lines, (_, number) => `<span>${number}</span>`, "\n")}</pre></div></td>
    <td class="code"><div><pre><span></span><code>${lines.join("\n")}\n</code></pre></div></td></tr></table></div>`,
  sphinx: (lines) => `<div class="highlight-glsl"><div class="highlight">
    <pre>${each(lines, (line, number) => `<span class="linenos">${number}</span>${line}\n`)}</pre></div></div>`,
  mdbook: (lines) => `<pre><div class="buttons"><button>Copy</button></div><code class="language-glsl">${lines.join("\n")}\n</code></pre>`,
};

/** As VitePress and Sphinx's Furo theme lay their boxes out. */
const BOXES = "div.language-glsl.line-numbers-mode { padding-left: 32px } .highlight-glsl { display: flex }";

const MARKER = "// triptych panes='source picture' height=100";

test("each generator's block becomes an embed of its very lines, and nothing else of it shows", async ({ article }) => {
  const lines = ["// A comment", "", `    ${flat("1, 0, 0")}`];
  const blocks = Object.values(MARKUP).map((markup) => markup([MARKER, ...lines]));
  const page = await article(`<div class="language-en"><p>Prose</p>${blocks.join("")}</div>`, { script: "data-triptych-fences", files: { "style.css": BOXES } });
  const embeds = page.locator("triptych-shader");
  await expect(embeds).toHaveCount(blocks.length);
  for (const embed of await embeds.all()) {
    await embed.scrollIntoViewIfNeeded();
    await expect.poll(() => embed.locator(".cm-line").allTextContents()).toEqual(lines);
    expect((await embed.boundingBox()).width).toBe((await page.getByText("Prose").boundingBox()).width);
  }
  expect((await page.locator("body").innerText()).trim()).toBe("Prose");
});

test("fences follow a page that changes, wait for its hydration, and take its theme", async ({ article }) => {
  const files = { "blue.frag": flat("0, 0, 1"), "style.css": ".night { color: oklch(0.9 0 0) }" };
  const page = await article("<main></main>", { script: "data-triptych-fences", files });
  const [main, embed] = [page.locator("main"), page.locator("triptych-shader")];
  const show = (html: string) => main.evaluate((element, html) => (element.innerHTML = html), html);
  const hydrate = (value: string) => page.evaluate((value) => (document.documentElement.dataset.hasHydrated = value), value);

  await hydrate("false");
  await show(MARKUP.docusaurus([MARKER, flat("1, 0, 0")]));
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await expect(embed).toHaveCount(0);
  await hydrate("true");
  await expectColour(embed, [255, 0, 0]);

  await main.evaluate((element) => element.classList.add("night"));
  await expect(embed.locator(".embed")).toHaveCSS("color-scheme", "dark");

  // A framework may keep the box, and change its text.
  await main.locator("code").evaluate((code) => (code.textContent = "// triptych src=blue.frag"));
  await expect(embed).toHaveAttribute("src", "blue.frag");
  await expectColour(embed, [0, 0, 255]);
  await main.locator("code").evaluate((code) => (code.textContent = "// triptychs are pictures"));
  await expect(embed).toHaveCount(0);
  await expect(main.locator("code")).toBeVisible();
});
