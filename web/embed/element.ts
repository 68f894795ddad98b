// <triptych-shader> itself. It stays tiny, and loads the rest when the first element nears the screen.

import { SETTINGS, TAG } from "./settings.ts";
import type { Mounted } from "./view.ts";

type View = typeof import("./view.ts");

let loadView: () => Promise<View>;
let defaultPlayground: ((view: View) => string) | undefined;

const sheet = new CSSStyleSheet();
sheet.replaceSync(`
  :host { display: block; margin-block: 1em }
  :host([hidden]) { display: none }
  .frame { height: 360px; overflow: auto }
  @media (width <= 520px) { :host(:not([panes=picture])) .frame { height: 560px } }
  .failure { margin: 0; padding: 6px 10px; font: 13px sans-serif; color: #fff; background: #b91c2c }`);

const nearScreen = new IntersectionObserver(
  (entries): void => {
    for (const { target, isIntersecting } of entries) if (isIntersecting) void starters.get(target)?.();
  },
  { rootMargin: "200px" },
);
const starters = new WeakMap<Element, () => Promise<void>>();

class ShaderElement extends HTMLElement {
  static observedAttributes = [...SETTINGS, "height", "theme"];

  readonly #frame = Object.assign(document.createElement("div"), { className: "frame" });
  #mounted: Mounted | undefined;
  /** Counts restarts, so that a slow start can tell that it is no longer wanted. */
  #run = 0;

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#frame);
    starters.set(this, () => this.#start());
  }

  connectedCallback(): void {
    if (!this.#mounted) this.#restart();
  }

  disconnectedCallback(): void {
    // An element that is only being moved keeps the reader's edits.
    queueMicrotask((): void => {
      if (!this.isConnected) this.#restart();
    });
  }

  attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (name === "height") this.#frame.style.height = Number(value) ? `${value}px` : (value ?? "");
    else if (name === "theme") this.#mounted?.setTheme(value);
    else if (old !== value) this.#restart();
  }

  /** Shows the element's own content until it is near the screen. */
  #restart(): void {
    this.#run += 1;
    this.#mounted?.unmount();
    this.#mounted = undefined;
    this.#frame.replaceChildren(document.createElement("slot"));
    nearScreen.unobserve(this);
    if (this.isConnected) nearScreen.observe(this);
  }

  async #start(): Promise<void> {
    nearScreen.unobserve(this);
    const run = (this.#run += 1);
    try {
      const [view] = await Promise.all([loadView(), parsed]);
      const mount = await view.prepare(this, this.getAttribute("playground") ?? defaultPlayground?.(view));
      if (run === this.#run) this.#mounted = mount(this.#frame);
    } catch (error) {
      const textContent = `This shader cannot be shown. ${error instanceof Error ? error.message : error}`;
      const failure = Object.assign(document.createElement("p"), { className: "failure", role: "alert", textContent });
      if (run === this.#run) this.#frame.prepend(failure);
    }
  }
}

/** Until then an element may have only part of its source. */
export const parsed = new Promise<unknown>((resolve): void => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", resolve);
  else resolve(null);
});

/** `playground` finds the one that an element opens unless it names another. */
export function define(load: typeof loadView, playground?: typeof defaultPlayground): void {
  [loadView, defaultPlayground] = [load, playground];
  if (!customElements.get(TAG)) customElements.define(TAG, ShaderElement);
}
