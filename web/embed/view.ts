// embed-view.js: puts the app's panes inside an element. All elements of a page share this one instance of the app.

import { create, createSheet } from "./create.ts";
import { loadEditor, openRenderer, warmWorker } from "./glue.js";
import { LIVE } from "./settings.ts";
import { sourceOf } from "./text.ts";
import { followTheme } from "./theme.ts";
import init, { Embed } from "./triptych-app.js";

export { beside } from "./glue.js";

/** Set by scripts/site/bundle.ts: the text of web/styles/embed.css. */
declare const STYLES: string;

/** A browser may have kept the loader of an earlier release, so this can gain members and lose none. */
export interface Mounted {
  /** The present state, in the words of the attribute that has this name. */
  get(name: string): string | undefined;
  set(name: string, value: string | null): void;
  setTheme(): void;
  reset(): void;
  unmount(): void;
}

const sheet = createSheet(STYLES);

let app: Promise<unknown> | undefined;

/** Loads all that an element needs. The result shows it in `frame`, in place of what is there. */
export async function prepare(element: HTMLElement, playground?: string, source?: string): Promise<(frame: HTMLElement) => Mounted> {
  // The app asks for these again, and shows any failure where it matters.
  const panes = element.getAttribute("panes") || "source picture";
  warmWorker();
  void Promise.allSettled([/source|listing/.test(panes) && loadEditor(), panes.includes("picture") && openRenderer()]);

  await (app ??= init());
  const before = new Map(LIVE.map((name) => [name, element.getAttribute(name)]));
  const embed = await Embed.prepare(element, sourceOf(element), source, playground);
  return (frame): Mounted => {
    const shadow = frame.getRootNode() as ShadowRoot;
    if (!shadow.adoptedStyleSheets.includes(sheet)) shadow.adoptedStyleSheets = [...shadow.adoptedStyleSheets, sheet];
    const root = create("div", { className: "triptych embed" });
    const setTheme = followTheme(element, frame, root);
    // Sites have single-key shortcuts, and see only the element as the target of what is typed inside it.
    for (const type of ["keydown", "keypress", "keyup"]) root.addEventListener(type, (event) => event.stopPropagation());
    frame.replaceChildren(root);

    const set = (name: string, value: string | null): void => (name === "theme" ? setTheme() : embed.set(name, value ?? undefined));
    // A script may have changed these while the embed loaded.
    for (const [name, value] of before) if (element.getAttribute(name) !== value) set(name, element.getAttribute(name));
    // A listener may change the element, so it does not run inside a render.
    embed.mount(root, (type) => queueMicrotask(() => element.dispatchEvent(new Event(`triptych-${type}`, { bubbles: true }))));
    return { get: (name) => embed.get(name), set, setTheme, reset: () => embed.reset(), unmount: () => embed.unmount() };
  };
}
