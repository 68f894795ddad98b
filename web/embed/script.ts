// embed.js. It has to run as a classic script and as a module, so its bundle has neither imports nor `import.meta`.
// It belongs to no release: a browser may keep it, and use it with the `prepare` of a later one.

import { define, whenParsed } from "./element.ts";
import { showFences } from "./fences.ts";

// A classic script from another origin cannot import by a relative URL, and a module has no `currentScript`.
const script = document.currentScript as HTMLScriptElement | null;
const VIEW = script ? new URL("embed-view.js", script.src).href : "./embed-view.js";

let loading: Promise<typeof import("./view.ts")> | undefined;

// That file only names the present release. No cache may answer for it, because an earlier release may be gone.
function loadView(): Promise<typeof import("./view.ts")> {
  return (loading ??= import(`${VIEW}?${Date.now()}`));
}

define(loadView, (view) => view.beside("./"));
void whenParsed().then((): void => {
  if (document.querySelector('script[data-triptych-fences],script[src$="embed.js?fences"]')) showFences();
});
