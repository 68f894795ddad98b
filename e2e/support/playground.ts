// The playground as a user drives it. Tests share one page, since loading it costs more than most of them.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { flat, linkTo } from "./links.ts";

export { expect };

export interface Point {
  x: number;
  y: number;
}

/** One of the CodeMirror views. */
export class Code {
  readonly content: Locator;

  constructor(readonly root: Locator) {
    this.content = root.locator(".cm-content");
  }

  /** The rows in the DOM that have a class, such as `lit`. */
  rows(className?: string): Locator {
    return this.root.locator(className ? `.cm-line.${className}` : ".cm-line");
  }

  /** Scrolls to the first row that matches. */
  async row(pattern: string | RegExp): Promise<Locator> {
    const row = this.rows().filter({ hasText: pattern }).first();
    await expect(async () => {
      if ((await row.count()) === 0) {
        await this.root.locator(".cm-scroller").evaluate((scroller) => {
          const { scrollTop, clientHeight, scrollHeight } = scroller;
          scroller.scrollTop = scrollTop + clientHeight >= scrollHeight - 1 ? 0 : scrollTop + clientHeight;
        });
      }
      await row.evaluate((element) => element.scrollIntoView({ block: "nearest", inline: "start" }), null, { timeout: 500 });
    }).toPass({ intervals: [50], timeout: 60_000 });
    return row;
  }

  /** The middle of the first character of `text`, in the first row that matches. */
  async find(pattern: string | RegExp, text = String(pattern)): Promise<Point> {
    return (await this.row(pattern)).evaluate((row, wanted) => {
      let offset = row.textContent.indexOf(wanted);
      if (offset < 0) throw new Error(`no "${wanted}" in "${row.textContent}"`);
      const nodes = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
      let node = nodes.nextNode() as Text;
      for (; offset >= node.length; node = nodes.nextNode() as Text) offset -= node.length;
      const range = new Range();
      range.setStart(node, offset);
      range.setEnd(node, offset + 1);
      const { x, y, width, height } = range.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, text);
  }

  async point(pattern: string | RegExp, text?: string): Promise<void> {
    const { x, y } = await this.find(pattern, text);
    await this.root.page().mouse.move(x, y);
  }

  /** Clicks the left half of a character, which puts the caret before it. */
  async click(pattern: string | RegExp, text?: string): Promise<void> {
    // A hover's tip might lie in the way.
    await this.root.page().mouse.move(0, 0);
    const { x, y } = await this.find(pattern, text);
    await this.root.page().mouse.click(x - 1, y);
  }

  get tip(): Locator {
    return this.root.getByRole("tooltip");
  }
}

/** The fields of a scene file, as docs/links.md gives them. */
export interface SceneParts {
  name?: string;
  /** Further files, by name. */
  files?: Record<string, string>;
  options?: object;
  inputs?: object;
  view?: object;
}

export class Playground {
  readonly source: Code;
  /** Whichever text the middle pane shows. */
  readonly listing: Code;
  readonly canvas: Locator;
  readonly problems: Locator;
  /** What is said below the picture. */
  readonly notices: Locator;
  readonly dialog: Locator;

  constructor(readonly page: Page) {
    this.source = new Code(page.locator(".source-pane .code"));
    this.listing = new Code(page.locator(".listing-pane .code"));
    this.canvas = page.locator("canvas[data-status]");
    this.problems = page.getByRole("list", { name: "Problems" }).getByRole("listitem");
    this.notices = page.locator(".notices");
    this.dialog = page.getByRole("dialog");
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A file's tab gains a mark whenever a compile finds errors in it, and is the same tab with or without that. */
  tab(name: string): Locator {
    const literal = name.replaceAll(/[$()*+.?[\\\]^{|}]/g, "\\$&");
    return this.page.getByRole("tab", { name: new RegExp(`^${literal}( ?It has errors)?$`) });
  }

  /** A menu, a number or text field, or a checkbox. */
  field(name: string): Locator {
    return this.page.getByLabel(name, { exact: true }).and(this.page.locator("select, textarea, input:not([type=range])"));
  }

  /** Opens a file through the Open button, and waits until it is the scene. */
  async open(name: string, content: string | Buffer): Promise<void> {
    const workspace = this.page.locator(".workspace");
    const opened = await workspace.getAttribute("data-opened");
    await this.offer(name, content);
    await expect(workspace).not.toHaveAttribute("data-opened", String(opened));
  }

  async offer(name: string, content: string | Buffer): Promise<void> {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.page.locator(".masthead input[type=file]").setInputFiles(file);
  }

  /** Opens a source as a small, paused scene, and waits until it has been drawn or has failed. */
  async load(text: string, { name = "shader.glsl", files = {}, options, inputs, view }: SceneParts = {}): Promise<void> {
    const all = [{ name, text }, ...Object.entries(files).map((file) => ({ name: file[0], text: file[1] }))];
    const scene = { program: { files: all, options }, inputs, view: { paused: true, size: [16, 16], ...view } };
    await this.open("scene.json", JSON.stringify({ triptych: 1, scene }));
    await expect(this.canvas).toHaveAttribute("data-status", /drawn|failed/);
  }

  /** Replaces the whole source. */
  async paste(text: string): Promise<void> {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.source.content.press("ControlOrMeta+a");
    await this.source.content.press("ControlOrMeta+v");
  }

  async drawn(): Promise<void> {
    await expect(this.canvas).toHaveAttribute("data-status", "drawn");
  }

  /** 8-bit RGBA, from the top left. */
  pixel(x: number, y: number, canvas = this.canvas): Promise<number[]> {
    return canvas.evaluate(
      (element: HTMLCanvasElement, at) => [...element.getContext("2d")!.getImageData(at.x, at.y, 1, 1).data],
      { x, y },
    );
  }

  /** Waits until a pixel has a colour, to within 1 in each channel that is given. */
  async expectPixel(x: number, y: number, colour: number[], canvas = this.canvas): Promise<void> {
    const rounded = async () => {
      const found = await this.pixel(x, y, canvas);
      return colour.map((wanted, at) => (Math.abs(wanted - found[at]) <= 1 ? wanted : found[at]));
    };
    await expect.poll(rounded, { message: `the pixel at ${x},${y}` }).toEqual(colour);
  }

  /** Where a pixel of the picture is on the page. */
  place(x: number, y: number): Promise<Point> {
    return this.canvas.evaluate(
      (canvas: HTMLCanvasElement, at) => {
        const box = canvas.getBoundingClientRect();
        const scale = Math.min(box.width / canvas.width, box.height / canvas.height);
        return {
          x: box.x + box.width / 2 + (at.x + 0.5 - canvas.width / 2) * scale,
          y: box.y + box.height / 2 + (at.y + 0.5 - canvas.height / 2) * scale,
        };
      },
      { x, y },
    );
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** What an action puts on the clipboard. */
  async copied(action: () => Promise<unknown>): Promise<string> {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await action();
    await expect.poll(() => this.clipboard()).not.toBe("");
    return this.clipboard();
  }

  /** The whole text of the middle pane. */
  listingText(): Promise<string> {
    return this.copied(() => this.button("Copy this text").click());
  }

  async downloaded(action: () => Promise<unknown>): Promise<{ name: string; bytes: Buffer }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }
}

/** Reduced motion opens the first example paused. */
export const CONTEXT = { reducedMotion: "reduce" as const, permissions: ["clipboard-read", "clipboard-write"] };

/** `page` and `play` are the shared page, so a test begins by loading a scene and ends with no dialog open. */
export const test = base.extend<{ play: Playground }, { kept: { page?: Page } }>({
  kept: [({}, use) => use({}), { scope: "worker" }],
  play: ({ page }, use) => use(new Playground(page)),
  page: async ({ browser, kept }, use) => {
    const errors: Error[] = [];
    const record = (error: Error) => errors.push(error);
    const page = (kept.page ??= await (await browser.newContext(CONTEXT)).newPage());
    page.on("pageerror", record);
    if (page.url() === "about:blank") await page.goto(`./${linkTo(flat("0, 0, 0"))}`);
    await use(page);
    page.off("pageerror", record);
    await page.mouse.move(0, 0);
    expect(errors, "uncaught errors in the page").toEqual([]);
  },
});
