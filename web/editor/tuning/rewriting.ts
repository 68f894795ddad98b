// Rewrites one piece of the text again and again, as one step of the history.

import { isolateHistory } from "@codemirror/commands";
import { type Text, Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import type { Guide } from "../guide.ts";

/** Each edit withdraws the work on the one before. So the next waits for the picture, or else for this long. */
const LONGEST_WAIT_MS = 400;

/** Gives a function that takes each new text. It has no effect once anything else has changed the file. */
export function rewriting(view: EditorView, guide: Guide, range: { from: number; to: number }): (text: string) => void {
  const { from } = range;
  let { to } = range;
  let doc: Text = view.state.doc;
  let wanted = "";
  let isWaiting = false;
  let firstEdit: number | undefined;

  function write(): void {
    isWaiting = view.dom.isConnected && view.state.doc === doc && wanted !== doc.sliceString(from, to);
    if (!isWaiting) return;
    // The history joins edits that were made at one time.
    const annotations = firstEdit === undefined ? [isolateHistory.of("before")] : [];
    firstEdit ??= Date.now();
    view.dispatch({ changes: { from, to, insert: wanted }, annotations: [...annotations, Transaction.time.of(firstEdit)] });
    doc = view.state.doc;
    to = from + wanted.length;

    const deadline = performance.now() + LONGEST_WAIT_MS;
    const wait = (): void => {
      if (view.dom.isConnected && guide.isBusy() && performance.now() < deadline) requestAnimationFrame(wait);
      else write();
    };
    requestAnimationFrame(wait);
  }

  return (text): void => {
    wanted = text;
    if (!isWaiting) write();
  };
}
