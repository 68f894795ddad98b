// embed.js. It has to run as a classic script and as a module, so its bundle has neither imports nor `import.meta`.

import { define, parsed } from "./element.ts";
import { upgradeFences } from "./fences.ts";

// A classic script from another origin cannot import by a relative URL, and a module has no `currentScript`.
const script = document.currentScript as HTMLScriptElement | null;
const VIEW = script ? new URL("embed-view.js", script.src).href : "./embed-view.js";

define(
  () => import(VIEW),
  (view) => view.beside("./"),
);
void parsed.then((): void => {
  if (document.querySelector("script[data-triptych-fences]")) upgradeFences();
});
