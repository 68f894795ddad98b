// A listing aligns its ids behind a wide blank. This marks the blank, so that the styles can narrow it in a narrow pane.

import { type Extension, RangeSetBuilder } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate } from "@codemirror/view";

function markBlanks({ state: { doc }, visibleRanges }: EditorView): DecorationSet {
  const blanks = new RangeSetBuilder<Decoration>();
  for (const range of visibleRanges) {
    for (let number = doc.lineAt(range.from).number; number <= doc.lineAt(range.to).number; number += 1) {
      const { from, text } = doc.line(number);
      // A diff's sign comes first.
      const [start, end] = /^[+-]?( +)/d.exec(text)?.indices?.[1] ?? [0, 0];
      if (start === end || from < range.from) continue;
      blanks.add(from + start, from + end, Decoration.mark({ class: "blank", attributes: { style: `--spaces: ${end - start}` } }));
    }
  }
  return blanks.finish();
}

export const margin: Extension = ViewPlugin.define(
  (view) => ({
    blanks: markBlanks(view),
    update({ docChanged, viewportChanged }: ViewUpdate): void {
      if (docChanged || viewportChanged) this.blanks = markBlanks(view);
    },
  }),
  { decorations: ({ blanks }): DecorationSet => blanks },
);
