// The source in a page's markup.

/** The first line of a marked code fence, with its attributes. */
export const MARK = /^\s*\/\/ *triptych(?!\S)(.*)\r?\n?/;

/** The text of a code block, without the line numbers and buttons that sites put in it. */
export function textOf(pre: Element): string {
  const code = (pre.querySelector("code") ?? pre).cloneNode(true) as Element;
  for (const extra of code.querySelectorAll(".linenos,.lineno,.ln,button")) extra.remove();
  for (const lineBreak of code.querySelectorAll("br")) lineBreak.replaceWith("\n");
  // Starlight and Docusaurus give each line an element, which may or may not hold its line break.
  const lines = [...code.querySelectorAll(".ec-line,.token-line")].map((line) => line.textContent.replace(/\n/g, ""));
  return lines.join("\n") || code.textContent;
}

/** The source that an element holds, without the blank lines and the indent that the page around it gave it. */
export function sourceOf(element: Element): string {
  // A column of line numbers may come before the code.
  const pre = [...element.querySelectorAll("pre")].pop();
  const text = element.querySelector<HTMLScriptElement>("script:not([src])")?.text ?? (pre ? textOf(pre) : element.textContent);
  const lines = text.replace(MARK, "").replace(/^\s*\n/, "").trimEnd().split("\n");
  const indents = lines.map((line) => line.search(/\S/)).filter((indent) => indent >= 0);
  const indent = indents.reduce((least, next) => Math.min(least, next), Infinity);
  return lines.map((line) => (line.trim() ? line.slice(indent) : "")).join("\n");
}
