// What an editor needs only once it is used, or has a problem to show. It is downloaded then.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { type Diagnostic, nextDiagnostic, setDiagnostics } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { type EditorView, keymap } from "@codemirror/view";
import { completing } from "./completion.ts";
import { type Guide, offsetOf, positionOf, type Problem } from "./guide.ts";
import { tuning } from "./tuning/index.ts";

export { openSearchPanel } from "@codemirror/search";

/** The search panel's labels, capitalised as all others are. */
const PHRASES = Object.fromEntries(
  ["next", "previous", "all", "match case", "regexp", "by word", "replace", "replace all"].map((phrase): [string, string] => [
    phrase,
    phrase.replace(/./, (initial): string => initial.toUpperCase()),
  ]),
);

export function extensions(guide: Guide, editable: boolean): Extension {
  const reading = [search({ top: true }), EditorState.phrases.of(PHRASES), keymap.of(searchKeymap)];
  if (!editable) return reading;
  const nextProblem = (view: EditorView): boolean =>
    guide.leaveForProblem(...positionOf(view.state.doc, view.state.selection.main.to)) || nextDiagnostic(view);
  return [reading, completing(guide), closeBrackets(), tuning(guide), keymap.of([...closeBracketsKeymap, { key: "F8", run: nextProblem }])];
}

export function underline(view: EditorView, problems: Problem[]): void {
  const { state } = view;
  const diagnostics = problems.map(
    ({ range, severity, message }): Diagnostic => ({
      from: offsetOf(state.doc, range.start),
      to: offsetOf(state.doc, range.end),
      severity,
      message,
    }),
  );
  view.dispatch(setDiagnostics(state, diagnostics));
}
