// Sections that the Rust side names, which stay folded when the text is replaced.

import { codeFolding, foldedRanges, foldEffect, foldGutter, foldKeymap, foldService } from "@codemirror/language";
import type { EditorState, Extension, StateEffect, Text } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import type { Fold } from "./guide.ts";

interface Span {
  from: number;
  to: number;
}

function spanOf(doc: Text, { first, last }: Fold): Span | null {
  return first < last && last < doc.lines ? { from: doc.line(first + 1).to, to: doc.line(last + 1).to } : null;
}

function marker(open: boolean): HTMLElement {
  return Object.assign(document.createElement("span"), {
    className: open ? "fold-marker open" : "fold-marker",
    title: open ? "Fold" : "Unfold",
  });
}

function placeholder(_: unknown, onclick: (event: Event) => void, rows: number): HTMLElement {
  const textContent = `${String(rows)} more`;
  return Object.assign(document.createElement("span"), { className: "cm-foldPlaceholder", textContent, onclick });
}

export class Sections {
  private byFirstLine = new Map<number, Fold>();

  readonly extension: Extension = [
    codeFolding({
      preparePlaceholder: ({ doc }, { from, to }): number => doc.lineAt(to).number - doc.lineAt(from).number,
      placeholderDOM: placeholder,
    }),
    foldGutter({ markerDOM: marker }),
    keymap.of(foldKeymap),
    foldService.of(({ doc }, start): Span | null => {
      const fold = this.byFirstLine.get(doc.lineAt(start).number - 1);
      return fold ? spanOf(doc, fold) : null;
    }),
  ];

  /** Takes the sections of the next text, and returns what folds those that are folded now. */
  replace(state: EditorState, next: Text, folds: Fold[]): StateEffect<unknown>[] {
    const folded = new Set<string | undefined>();
    foldedRanges(state).between(0, state.doc.length, (from): void => {
      folded.add(this.byFirstLine.get(state.doc.lineAt(from).number - 1)?.key);
    });
    this.byFirstLine = new Map(folds.map((fold): [number, Fold] => [fold.first, fold]));
    return folds.flatMap((fold): StateEffect<unknown>[] => {
      const span = folded.has(fold.key) ? spanOf(next, fold) : null;
      return span ? [foldEffect.of(span)] : [];
    });
  }
}
