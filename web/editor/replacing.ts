// Gives a view another text, and keeps what it can of what is in sight.

import { foldedRanges } from "@codemirror/language";
import type { ChangeSpec, Text } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

/** The numbers of the lines whose elements are worth keeping, if their text stays. */
function drawnLines({ state, viewport }: EditorView): number[] {
  // Folds are made anew for each text, and an editor's history is to have one plain change.
  if (!state.readOnly || foldedRanges(state).size > 0) return [];
  const [first, last] = [state.doc.lineAt(viewport.from).number, state.doc.lineAt(viewport.to).number];
  return Array.from({ length: last - first + 1 }, (_, at): number => first + at);
}

/** Replaces all but the drawn lines that stay the same, and the line break above the first visible line, which holds the scroll position. */
export function replacement(view: EditorView, next: Text): ChangeSpec {
  const { doc } = view.state;
  const top = doc.lineAt(view.lineBlockAtHeight(view.scrollDOM.scrollTop + 8).from).number;
  const drawn = drawnLines(view);
  const changes: ChangeSpec[] = [];
  // How far each text has been dealt with.
  let [from, nextFrom] = [0, 0];
  for (const number of drawn.includes(top) ? drawn : [top]) {
    if (number === 1 || number > next.lines) continue;
    const [line, nextLine] = [doc.line(number), next.line(number)];
    const stays = drawn.length > 0 && line.text === nextLine.text;
    if (!stays && number !== top) continue;
    changes.push({ from, to: line.from - 1, insert: next.slice(nextFrom, nextLine.from - 1) });
    [from, nextFrom] = stays ? [line.to, nextLine.to] : [line.from, nextLine.from];
  }
  return [...changes, { from, to: doc.length, insert: next.slice(nextFrom) }];
}
