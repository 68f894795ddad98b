// `triptych/embed` of the npm package. A bundler follows its import, and leaves no playground beside it.

import { define } from "./element.ts";

define(() => import("./embed-view.js"));
