// <triptych-shader>, from another origin.

import { flat, linkTo } from "../support/links.ts";
import { Playground } from "../support/playground.ts";
import { releaseFolder } from "../support/server.ts";
import { expect, expectColour, test } from "./host.ts";

const shader = (attributes: string, source = "") => `<triptych-shader ${attributes}><pre>${source}</pre></triptych-shader>`;

const LOOPING = `void mainImage(out vec4 c, vec2 p) {
    c = vec4(0, 0, 0, 1);

    for (int i = 0, n = 2; i<n && c.a>0.0; i++) c.g += 0.2;
}`;

test("30 embeds fetch each wasm once, share a worker and a device, and draw as they are reached @both", async ({ article, site }) => {
  const panes = ["picture", "source picture", "source listing picture"];
  const embeds = Array.from({ length: 30 }, (_, at) => shader(`panes="${panes[at % 3]}" height="200"`, flat(`${at * 8}.0 / 255.0, 0, 1`)));
  const page = await article(`<p>Prose</p>${embeds.join("")}`, { files: { "style.css": "p { height: 1000px }" }, viewport: { width: 700, height: 400 } });
  await page.evaluate(() => {
    globalThis.devices = new Set();
    const count = (owner, method, counts) => {
      const original = owner.prototype[method];
      owner.prototype[method] = function (...rest) {
        const result = original.apply(this, rest);
        if (counts(...rest)) globalThis.devices.add(result);
        return result;
      };
    };
    if (globalThis.GPUAdapter) count(GPUAdapter, "requestDevice", () => true);
    for (const canvas of [OffscreenCanvas, HTMLCanvasElement]) count(canvas, "getContext", (kind) => kind === "webgl2");
  });
  await page.waitForFunction(() => customElements.get("triptych-shader"));
  expect(site.requests).toEqual(["/triptych/embed.js"]);

  const all = page.locator("triptych-shader");
  for (let at = 0; at < 30; at += 1) {
    await expectColour(all.nth(at), [at * 8, 0, 255]);
    if (at < 20) await expect(all.last().locator("canvas")).toHaveCount(0);
  }
  const backend = test.info().project.name;
  await expect(page.locator(`canvas[data-backend=${backend}]`)).toHaveCount(30);
  const wasm = site.requests.filter((path) => path.endsWith(".wasm")).sort();
  expect(wasm).toEqual([...new Set(wasm)]);
  // The others are the embed's own part of the app.
  expect(wasm.filter((path) => !/triptych-app[a-z.]*\.embed\./.test(path))).toEqual(["app", backend, "worker"].map((part) => `/triptych/${releaseFolder()}/triptych-${part}_bg.wasm`));
  // The context that probes for WebGL 2 is given up at once.
  const devices = await page.evaluate(() => [...globalThis.devices].filter((each) => !each.isContextLost?.()).length);
  expect([page.workers().length, devices]).toEqual([1, 1]);
});

test("a picture alone loads no editor, and draws only while it is in view and may move", async ({ article, site }) => {
  const page = await article(`${shader('panes="picture" height="120"', flat("fract(iTime), 0, 0"))}<p>Prose</p>`, {
    files: { "style.css": "p { height: 3000px }" },
    reducedMotion: "no-preference",
  });
  const embed = page.locator("triptych-shader");
  await expect(embed.locator("canvas")).toHaveAttribute("data-status", "drawn");
  expect(site.requests.filter((path) => path.includes("editor"))).toEqual([]);

  // Submissions to the GPU during the next twenty animation frames.
  const submissions = () =>
    page.evaluate(async () => {
      let count = 0;
      const { submit } = GPUQueue.prototype;
      GPUQueue.prototype.submit = function (buffers) {
        count += 1;
        return submit.call(this, buffers);
      };
      for (let frame = 0; frame < 20; frame += 1) await new Promise(requestAnimationFrame);
      GPUQueue.prototype.submit = submit;
      return count;
    });
  await expect.poll(submissions).toBeGreaterThan(0);
  await page.evaluate(() => scrollTo(0, 2000));
  await expect.poll(submissions).toBe(0);
  await page.evaluate(() => scrollTo(0, 0));
  await expect.poll(submissions).toBeGreaterThan(0);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(embed.getByRole("button", { name: "Play" })).toBeVisible();
  await expect.poll(submissions).toBe(0);
});

test("the source may be a script, a file or a link, and attributes set its inputs", async ({ article }) => {
  const orange = await (await article("", { script: null })).evaluate(() => {
    const context = document.createElement("canvas").getContext("2d");
    context.fillStyle = "#ff6600";
    context.fillRect(0, 0, 300, 150);
    return context.canvas.toDataURL().split(",")[1];
  });
  const tinted = `uniform vec3 tint;\nuniform float gain;\n${flat("tint * gain")}`;
  const embeds: [string, number[]][] = [
    [`<triptych-shader><script type="x-shader">\n${LOOPING.replace(/^/gm, "  ")}\n</script></triptych-shader>`, [0, 102, 0]],
    [shader('src="tinted.frag" uniforms="tint=1,0.5,0; gain=0.4"', "Text for readers without scripts"), [102, 51, 0]],
    [shader(`link="${linkTo(tinted, { inputs: { values: { tint: [0, 0, 1], gain: [1] } } })}" uniforms="gain=0.2"`), [0, 0, 51]],
    [shader('textures="iChannel0=orange.png; iChannel1=white"', flat("texture(iChannel0, p).rgb * texture(iChannel1, p).rgb")), [255, 102, 0]],
    [shader('dialect="opengl"', "#version 450\nout vec4 c;\nvoid main() { c = vec4(gl_FragCoord.y > 9.0); }"), [255, 255, 255]],
  ];
  const page = await article(embeds.map(([html]) => html).join(""), {
    files: { "tinted.frag": tinted, "orange.png": Buffer.from(orange, "base64") },
    script: 'type="module"',
  });
  const all = page.locator("triptych-shader");
  for (const [at, [, rgb]] of embeds.entries()) await expectColour(all.nth(at), rgb);
  expect(await all.first().locator(".source-pane .cm-line").first().textContent()).toMatch(/^void mainImage/);

  await all.nth(1).evaluate((element) => element.setAttribute("uniforms", "tint=0,1,1"));
  await expectColour(all.nth(1), [0, 255, 255]);
});

test("what cannot be shown says why, above the element's own text", async ({ article }) => {
  const faults = {
    'src="missing.frag"': "missing.frag could not be fetched: status 404",
    'uniforms="gain"': "In `uniforms`, `gain` is not NAME=VALUE",
    'panes="code"': "`code` is not one of source, listing, picture",
    [`link="${linkTo("").slice(0, -11)}"`]: "This link is truncated",
  };
  const page = await article(Object.keys(faults).map((fault) => shader(`height="80" ${fault}`, "// text")).join(""));
  await expect(page.getByRole("alert")).toContainText(Object.values(faults));
  await expect(page.locator("pre").first()).toBeVisible();
});

test("only an editable embed takes edits, which the playground then opens", async ({ article }) => {
  const page = await article(shader('id="fixed" height="150"', flat("1, 0, 0")) + shader('id="live" editable highlight="1"', flat("1, 0, 0")));
  const [fixed, live] = [page.locator("#fixed"), page.locator("#live")];
  await expect(live.locator(".source-pane .cm-line.chosen")).toHaveCount(1);
  await page.evaluate(() => addEventListener("keydown", () => (document.title = "The page heard a key")));
  await page.evaluate((text) => navigator.clipboard.writeText(text), flat("0, 0, 1"));
  for (const embed of [fixed, live]) {
    await embed.getByRole("textbox", { name: "GLSL source" }).press("ControlOrMeta+a");
    await page.keyboard.press("ControlOrMeta+v");
  }
  await expectColour(live, [0, 0, 255]);
  await expectColour(fixed, [255, 0, 0]);
  await expect(page).toHaveTitle("");

  const [tab] = await Promise.all([page.context().waitForEvent("page"), live.getByRole("link", { name: "Open in playground" }).click()]);
  await expect(new Playground(tab).source.content).toHaveText(flat("0, 0, 1"));
});

test("styles leak neither in nor out, and the theme and height can be set", async ({ article }) => {
  const style = `html { color-scheme: dark } body { font: italic 30px/3 serif; color: red; letter-spacing: 5px; text-transform: uppercase }
    div, span, section, a { outline: 9px solid lime !important }`;
  const page = await article(`${shader('height="222"', flat("1, 0, 0"))}<p class="triptych muted bar">Prose</p>`, { files: { "style.css": style } });
  const embed = page.locator("triptych-shader");
  await expectColour(embed, [255, 0, 0]);
  const inherited = { "font-style": "normal", "letter-spacing": "normal", "text-transform": "none", "outline-style": "none" };
  for (const [property, value] of Object.entries(inherited)) await expect(embed.locator(".cm-line").first()).toHaveCSS(property, value);
  await expect(page.getByText("Prose")).toHaveCSS("color", "rgb(255, 0, 0)");
  expect(await page.evaluate(() => document.styleSheets.length + document.adoptedStyleSheets.length)).toBe(1);

  expect((await embed.boundingBox()).height).toBe(222);
  await expect(embed.locator(".embed")).toHaveCSS("color-scheme", "dark");
  await embed.evaluate((element) => element.setAttribute("theme", "light"));
  await expect(embed.locator(".source-pane")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("Share's two snippets work as they are, and without JavaScript the element is a code block", async ({ article, site, visit }) => {
  const play = await visit(site.url + linkTo(LOOPING, { view: { paused: true } }));
  await play.drawn();
  await play.button("Share").click();
  const [element, iframe] = [await play.field("HTML element").inputValue(), await play.field("Iframe").inputValue()];
  expect(element).toContain('dialect="shadertoy"');

  const page = await article(element + iframe, { script: null });
  await expectColour(page.locator("triptych-shader"), [0, 102, 0]);
  await page.locator("iframe").scrollIntoViewIfNeeded();
  await expectColour(page.frameLocator("iframe").locator("triptych-shader"), [0, 102, 0]);

  const plain = await article(element, { script: null, javaScriptEnabled: false });
  await expect(plain.locator("pre")).toBeVisible();
  await expect(plain.locator("pre")).toHaveText(LOOPING);
});

test("only marked code fences are upgraded", async ({ article }) => {
  const fence = (text: string) => `<pre><code class="language-glsl">${text}</code><button>Copy</button></pre>`;
  const body = fence(`// triptych panes="source picture" height=150\n${flat("1, 1, 0")}\n`) + fence(flat("0, 0, 0"));
  const page = await article(body, { script: "data-triptych-fences" });
  const embed = page.locator("triptych-shader");
  await expectColour(embed, [255, 255, 0]);
  await expect(embed.locator(".cm-content")).toHaveText([flat("1, 1, 0")]);
  await expect(page.locator("body > pre")).toHaveCount(1);
});
