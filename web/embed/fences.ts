import { MARK, SETTINGS, TAG, textOf } from "./settings.ts";

const ATTRIBUTES: string[] = [...SETTINGS, "height", "theme"];

/** Wraps each code block that starts with `// triptych`. A comment is the one mark that every Markdown site keeps. */
export function upgradeFences(): void {
  for (const pre of document.querySelectorAll("pre")) {
    const attributes = MARK.exec(textOf(pre))?.[1];
    if (attributes === undefined || pre.closest(TAG)) continue;
    const embed = document.createElement(TAG);
    for (const [, name = "", quoted, bare] of attributes.matchAll(/([a-z]+)(?:="([^"]*)"|=(\S*))?/g)) {
      if (ATTRIBUTES.includes(name)) embed.setAttribute(name, quoted ?? bare ?? "");
    }
    pre.replaceWith(embed);
    embed.append(pre);
  }
}
