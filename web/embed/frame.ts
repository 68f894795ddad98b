// embed.html: one embed that fills an iframe. The query holds its attributes, and the fragment its link.

import { TAG } from "./settings.ts";

// Not `src` or `textures`: an address must not make the page fetch anything.
const ALLOWED = ["panes", "uniforms", "controls", "highlight", "pixel", "size", "tab", "time", "editable", "autoplay", "theme"];

const embed = document.createElement(TAG);
for (const [name, value] of [["theme", "auto"], ...new URLSearchParams(location.search)] as [string, string][]) {
  if (ALLOWED.includes(name)) embed.setAttribute(name, value);
}
embed.setAttribute("height", "100vh");
embed.style.margin = document.body.style.margin = "0";

const follow = (): void => embed.setAttribute("link", location.hash);
addEventListener("hashchange", follow);
follow();
document.body.append(embed);
