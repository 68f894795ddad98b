// Hovers, completion and signature help. The guide gives their content, always as text.

import { acceptCompletion, autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { activateHover, closeHoverTooltips, EditorView, hoverTooltip, keymap, showTooltip, type Tooltip, type TooltipView } from "@codemirror/view";
import { type Guide, offsetOf, positionOf, type Suggestion, type Tip } from "./guide.ts";

function render({ parts }: Tip): TooltipView {
  const dom = Object.assign(document.createElement("div"), { className: "tip", role: "tooltip" });
  for (const [className, textContent] of parts) {
    dom.append(Object.assign(document.createElement("span"), { className, textContent }));
  }
  return { dom };
}

function explainCaret(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const side = /\w/.test(view.state.sliceDoc(head, head + 1)) ? 1 : -1;
  activateHover(view, head, side, { until: ({ docChanged, selection }): boolean => docChanged || selection !== undefined });
  return true;
}

function closeTips(view: EditorView): boolean {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
}

export function hovering(guide: Guide): Extension {
  const keys = keymap.of([
    { key: "Mod-i", run: explainCaret, preventDefault: true },
    { key: "Escape", run: closeTips },
  ]);
  const tips = hoverTooltip(
    async ({ state: { doc } }, gap, side): Promise<Tooltip | null> => {
      const at = Math.max(doc.lineAt(gap).from, side < 0 ? gap - 1 : gap);
      const tip = JSON.parse(await guide.hover(...positionOf(doc, at))) as Tip | null;
      if (!tip) return null;
      const [pos, end] = tip.range ? [offsetOf(doc, tip.range.start), offsetOf(doc, tip.range.end)] : [gap, gap];
      return { pos, end, above: true, create: (): TooltipView => render(tip) };
    },
    { hideOnChange: true, hoverTime: 350 },
  );
  return [tips, Prec.high(keys)];
}

export function completing(guide: Guide): Extension {
  async function suggest(context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(/\w+/);
    const afterDot = context.matchBefore(/([A-Za-z_]\w*|[)\]])\.\w*/);
    const inNumber = !afterDot && context.matchBefore(/\b\d[\w.]*/);
    if (inNumber || context.tokenBefore(["comment"]) || !(word ?? afterDot ?? context.explicit)) return null;
    const options = JSON.parse(await guide.complete(...positionOf(context.state.doc, context.pos))) as Suggestion[];
    return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
  }
  return [autocompletion({ override: [suggest], icons: false }), keymap.of([{ key: "Tab", run: acceptCompletion }])];
}

const setSignature = StateEffect.define<Tooltip | null>();

const signature = StateField.define<Tooltip | null>({
  create: (): null => null,
  update(shown, { effects, changes }): Tooltip | null {
    for (const effect of effects) if (effect.is(setSignature)) return effect.value;
    return shown && { ...shown, pos: changes.mapPos(shown.pos) };
  },
  provide: (field): Extension => showTooltip.from(field),
});

/** Opens at a typed `(` or `,` and follows the caret until it leaves the call. */
export function signatureHelp(guide: Guide): Extension {
  async function refresh(view: EditorView): Promise<void> {
    const { doc, selection } = view.state;
    const pos = selection.main.head;
    // The guide hears of an edit in the render that follows it.
    await new Promise((later): unknown => setTimeout(later));
    const tip = JSON.parse(await guide.signature(...positionOf(doc, pos))) as Tip | null;
    if (view.state.doc !== doc || !view.hasFocus) return;
    view.dispatch({ effects: setSignature.of(tip && { pos, above: true, create: (): TooltipView => render(tip) }) });
  }
  function close(view: EditorView): boolean {
    if (view.state.field(signature)) view.dispatch({ effects: setSignature.of(null) });
    return false;
  }
  return [
    signature,
    keymap.of([{ key: "Escape", run: close }]),
    EditorView.domEventHandlers({ blur: (_, view): boolean => close(view) }),
    EditorView.updateListener.of(({ view, state, docChanged, selectionSet }): void => {
      const { head } = state.selection.main;
      const opened = docChanged && /[(,]/.test(state.sliceDoc(Math.max(0, head - 1), head));
      if (opened || (state.field(signature) && (docChanged || selectionSet))) void refresh(view);
    }),
  ];
}
