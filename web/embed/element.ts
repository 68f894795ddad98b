// <triptych-shader> itself. It stays tiny, and loads the rest when the first element nears the screen.

import { create, createSheet } from "./create.ts";
import { ATTRIBUTES, LIVE, TAG } from "./settings.ts";
import type { ShaderProblem, TriptychShader, UniformValue } from "./types.ts";
import type { Mounted } from "./view.ts";

type View = typeof import("./view.ts");

const STYLES =
  ":host{display:block;margin-block:1em}" +
  ":host([hidden]){display:none}" +
  ".frame{height:360px;overflow:auto}" +
  "@media(width<=520px){:host(:not([panes=picture])) .frame{height:560px}}" +
  ".frame>p{margin:0;padding:6px 10px;font:13px sans-serif;color:#fff;background:#b91c2c}";

/** Until then an element may have only part of its source. */
export function whenParsed(): Promise<unknown> {
  return new Promise((resolve): void => {
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", resolve);
    else resolve(null);
  });
}

const numbers = (list: string): number[] => list.split(",").map(Number);

/** `findPlayground` gives the one that an element opens unless it names another. Nothing touches the DOM before this is called. */
export function define(loadView: () => Promise<View>, findPlayground?: (view: View) => string): void {
  if (customElements.get(TAG)) return;
  const sheet = createSheet(STYLES);

  class ShaderElement extends HTMLElement implements TriptychShader {
    static observedAttributes = ATTRIBUTES;

    readonly #frame = create("div", { className: "frame" });
    readonly #nearScreen = new IntersectionObserver(
      (entries): void => {
        if (entries.pop()?.isIntersecting) void this.#start();
      },
      { rootMargin: "200px" },
    );
    #mounted: Mounted | undefined;
    /** The text that a script has given it. */
    #source: string | undefined;
    /** Counts restarts, so that a slow start can tell that it is no longer wanted. */
    #run = 0;

    constructor() {
      super();
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [sheet];
      root.append(this.#frame);
    }

    get source(): string {
      return this.#mounted?.get("source") ?? this.#source ?? "";
    }
    set source(text: string) {
      this.#source = text;
      if (this.#mounted) this.#mounted.set("source", text);
      else this.#restart();
    }

    get uniforms(): Record<string, number[]> {
      const settings = this.#get("uniforms").matchAll(/([^\s;=]+)\s*=([^;]*)/g);
      return Object.fromEntries(Array.from(settings, ([, name, list = ""]) => [name, numbers(list)]));
    }
    set uniforms(values: Record<string, UniformValue> | string) {
      const setting = ([name, value]: [string, UniformValue]): string =>
        `${name}=${typeof value === "object" ? Array.from(value) : Number(value)}`;
      this.#set("uniforms", values && typeof values === "object" ? Object.entries(values).map(setting).join("; ") : values);
    }

    get highlight(): string {
      return this.#get("highlight");
    }
    set highlight(lines: string) {
      this.#set("highlight", lines);
    }

    get pixel(): [number, number] | null {
      const pixel = this.#get("pixel");
      return pixel ? (numbers(pixel) as [number, number]) : null;
    }
    set pixel(pixel: [number, number] | null) {
      this.#set("pixel", pixel);
    }

    get time(): number {
      return Number(this.#get("time"));
    }
    set time(seconds: number) {
      this.#set("time", seconds);
    }

    get paused(): boolean {
      return this.#get("autoplay") === "false";
    }
    set paused(isPaused: boolean) {
      this.#set("autoplay", !isPaused);
    }

    get edited(): boolean {
      return this.#get("edited") === "true";
    }

    get problems(): ShaderProblem[] {
      return JSON.parse(this.#get("problems") || "[]") as ShaderProblem[];
    }

    reset(): void {
      this.#mounted?.reset();
    }

    /** The present state, in the words of the attribute. */
    #get(name: string): string {
      return this.#mounted?.get(name) ?? this.getAttribute(name) ?? "";
    }

    #set(name: string, value: unknown): void {
      this.setAttribute(name, String(value ?? ""));
    }

    connectedCallback(): void {
      // What a script set before the element was defined hides the setter of that name.
      for (const [name, value] of Object.entries(this)) {
        if (name in ShaderElement.prototype && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
      }
      if (!this.#mounted) this.#restart();
    }

    disconnectedCallback(): void {
      // An element that is only being moved keeps the reader's edits.
      queueMicrotask((): void => {
        if (!this.isConnected) this.#restart();
      });
    }

    attributeChangedCallback(name: string, old: string | null, value: string | null): void {
      // While it shows a failure, any change may be the cure.
      const hasFailed = this.#frame.childElementCount > 1;
      if (name === "height") this.#frame.style.height = Number(value) ? `${value}px` : (value ?? "");
      else if (LIVE.includes(name) && !hasFailed) this.#mounted?.set(name, value);
      else if (old !== value) this.#restart();
    }

    /** Shows the element's own content until it is near the screen. */
    #restart(): void {
      this.#run += 1;
      this.#mounted?.unmount();
      this.#mounted = undefined;
      this.#frame.replaceChildren(create("slot"));
      this.#nearScreen.disconnect();
      if (this.isConnected) this.#nearScreen.observe(this);
    }

    async #start(): Promise<void> {
      this.#nearScreen.disconnect();
      const run = (this.#run += 1);
      try {
        const [view] = await Promise.all([loadView(), whenParsed()]);
        const mount = await view.prepare(this, this.getAttribute("playground") ?? findPlayground?.(view), this.#source);
        if (run === this.#run) this.#mounted = mount(this.#frame);
      } catch (error) {
        const textContent = `This shader cannot be shown. ${error instanceof Error ? error.message : error}`;
        const failure = create("p", { role: "alert", textContent });
        if (run === this.#run) this.#frame.prepend(failure);
      }
    }
  }
  customElements.define(TAG, ShaderElement);
}
