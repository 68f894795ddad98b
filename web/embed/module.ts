// `triptych/embed` of the npm package. A bundler follows its import, and leaves no playground beside it.

import { define } from "./element.ts";
import * as fences from "./fences.ts";

// A site generator also runs a page's imports on the server, where there is nothing to do.
const isInBrowser = "customElements" in globalThis;

if (isInBrowser) define(() => import("./embed-view.js"));

export function showFences(): void {
  if (isInBrowser) fences.showFences();
}
