// Code blocks that start with `// triptych`. A comment is the one mark that every Markdown site keeps.

import { create, createSheet } from "./create.ts";
import { ATTRIBUTES, TAG } from "./settings.ts";
import { MARK, textOf } from "./text.ts";

/** What sites draw around a code block, with its label, its line numbers and its buttons. */
const BOX = "div[class*=language-],div[class*=highlight],.expressive-code";

/** The attribute of an embed that has joined a box. */
const JOINED = "triptych-fence";

/** A framework may own the box and all that is in it. So nothing is moved or removed, and these hide what was there. */
const RULES = `div:has(>[${JOINED}]){background:none;border:0;box-shadow:none;color:inherit;padding:0;&>*{display:none;margin:0;}&>${TAG}{display:block;width:100%;}}`;

/** The outermost box that holds this block, and neither prose nor another block. */
function boxOf(inner: Element): Element | undefined {
  const box = inner.parentElement?.closest(BOX);
  if (box?.querySelectorAll(`p,li,h1,h2,h3,pre:not(.linenos *,${TAG} *)`).length === 1) return boxOf(box) ?? box;
  return undefined;
}

function createEmbed(attributes: string): HTMLElement {
  const embed = create(TAG);
  for (const [, name = "", ...forms] of attributes.matchAll(/([a-z]+)(?:=(?:"(.*?)"|'(.*?)'|(\S*)))?/g)) {
    if (ATTRIBUTES.includes(name)) embed.setAttribute(name, forms.join(""));
  }
  return embed;
}

function upgrade(): void {
  // React would throw away a page that it is about to take over, if that held more than it had rendered.
  if (document.documentElement.dataset.hasHydrated === "false") return;
  const stale = new Set(document.querySelectorAll(`[${JOINED}]`));
  // A block inside a link is a search result.
  for (const pre of document.querySelectorAll(`pre:not(${TAG} *,a *)`)) {
    const text = pre.textContent.includes("triptych") ? textOf(pre) : "";
    const attributes = MARK.exec(text)?.[1];
    if (attributes === undefined) continue;
    const box = boxOf(pre);
    const present = box?.querySelector(TAG);
    if (present?.textContent === text) {
      stale.delete(present);
      continue;
    }
    const embed = createEmbed(attributes);
    if (box) {
      embed.toggleAttribute(JOINED);
      embed.append(create("pre", { textContent: text }));
      box.append(embed);
    } else {
      pre.replaceWith(embed);
      embed.append(pre);
    }
  }
  for (const embed of stale) embed.remove();
}

export function showFences(): void {
  // Each must win over whatever rules the site has for its box.
  document.adoptedStyleSheets.push(createSheet(RULES.replaceAll(";", "!important;")));
  let frame = 0;
  const observer = new MutationObserver((): void => {
    frame ||= requestAnimationFrame((): void => {
      frame = 0;
      upgrade();
    });
  });
  observer.observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: ["data-has-hydrated"] });
  upgrade();
}
