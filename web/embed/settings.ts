export const TAG = "triptych-shader";

/** The attributes that decide what an embed shows. docs/embedding.md describes them. */
export const SETTINGS = [
  "src",
  "link",
  "panes",
  "dialect",
  "stage",
  "uniforms",
  "textures",
  "highlight",
  "editable",
  "autoplay",
  "playground",
] as const;

/** The first line of a marked code fence, with its attributes. */
export const MARK = /^\s*\/\/ *triptych(?=\s)(.*)\r?\n/;

/** The text of a code block, without the buttons that some sites put beside it. Some end lines with `<br>`. */
export function textOf(pre: HTMLElement): string {
  const code = pre.querySelector("code") ?? pre;
  return code.querySelector("br") ? code.innerText : code.textContent;
}
