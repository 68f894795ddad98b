// Long lines wrap, since a pane is narrow. What wraps hangs below its line's own indentation.

import { countColumn, type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Each is a whole number of tabs, which keeps the tab stops in place. */
const HANGS = [4, 8, 12, 16, 20].map((columns): Decoration => Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }));

function hang({ state: { doc }, viewport }: EditorView): DecorationSet {
  const hangs = new RangeSetBuilder<Decoration>();
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number += 1) {
    const { from, text } = doc.line(number);
    const tabs = Math.ceil(countColumn(text, 4, Math.max(0, text.search(/\S/))) / 4);
    const decoration = HANGS[Math.min(tabs, HANGS.length - 1)];
    if (decoration) hangs.add(from, from, decoration);
  }
  return hangs.finish();
}

export const wrapping: Extension = [EditorView.lineWrapping, EditorView.decorations.of(hang)];
