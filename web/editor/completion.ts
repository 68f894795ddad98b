// Completion. The guide gives the suggestions.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  completionKeymap,
  type CompletionResult,
  completionStatus,
} from "@codemirror/autocomplete";
import { type Extension, Prec } from "@codemirror/state";
import { EditorView, type KeyBinding, keymap } from "@codemirror/view";
import { type Guide, positionOf, type Suggestion } from "./guide.ts";

/** What is being typed there is no name that exists: a directive, a new macro or a new struct. */
const NEW_WORD = /^\s*#\s*(define\s+)?\w*$|\bstruct\s+\w*$/;

/** The list opens by itself, and Enter then still ends the line. It takes a suggestion once a key has opened the list or moved in it. */
function keys(): Extension {
  let isAskedFor = false;
  const binding = ({ run, ...rest }: KeyBinding): KeyBinding => ({
    ...rest,
    run(view): boolean {
      if (rest.key === "Enter" && !isAskedFor) return false;
      const isHandled = run?.(view) ?? false;
      isAskedFor = isHandled && completionStatus(view.state) !== null;
      return isHandled;
    },
  });
  return [
    Prec.highest(keymap.of([...completionKeymap.map(binding), { key: "Tab", run: acceptCompletion }])),
    EditorView.updateListener.of(({ state, docChanged }): void => {
      const { head } = state.selection.main;
      const hasLeftWord = docChanged && /\W/.test(state.sliceDoc(Math.max(0, head - 1), head));
      if (hasLeftWord || completionStatus(state) === null) isAskedFor = false;
    }),
  ];
}

export function completing(guide: Guide): Extension {
  async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
    const { state, pos, explicit } = context;
    const word = context.matchBefore(/\w+/);
    const afterDot = context.matchBefore(/([A-Za-z_]\w*|[)\]])\.\w*/);
    const inNumber = !afterDot && context.matchBefore(/\b\d[\w.]*/);
    const isNew = !explicit && NEW_WORD.test(state.sliceDoc(state.doc.lineAt(pos).from, pos));
    if (inNumber || isNew || context.tokenBefore(["comment", "string"]) || !(word ?? afterDot ?? explicit)) return null;
    const options = JSON.parse(await guide.complete(...positionOf(state.doc, pos))) as Suggestion[];
    return { from: word?.from ?? pos, options, validFor: /^\w*$/ };
  }
  return [autocompletion({ override: [suggest], icons: false, defaultKeymap: false }), keys()];
}
