// Hovers and signature help. The guide gives their content, always as text.

import { type EditorState, type Extension, Prec, StateEffect, StateField, type Text } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, showTooltip, type Tooltip, type TooltipView } from "@codemirror/view";
import { type Guide, offsetOf, positionOf, type Tip } from "./guide.ts";

function render({ parts }: Tip): TooltipView {
  const dom = Object.assign(document.createElement("div"), { className: "tip", role: "tooltip" });
  for (const [className, textContent] of parts) {
    dom.append(Object.assign(document.createElement("span"), { className, textContent }));
  }
  return { dom };
}

/** A tip that the keyboard opens. Escape closes it, and so does leaving the editor. */
class CaretTip {
  private readonly set = StateEffect.define<Tooltip | null>();

  private unanswered = 0;

  private readonly shown = StateField.define<Tooltip | null>({
    create: (): null => null,
    update: (shown, { effects, changes, docChanged, selection }): Tooltip | null => {
      for (const effect of effects) if (effect.is(this.set)) return effect.value;
      if (!shown || !(docChanged || selection)) return shown;
      return this.lasting ? { ...shown, pos: changes.mapPos(shown.pos) } : null;
    },
    provide: (field): Extension => showTooltip.from(field),
  });

  readonly extension: Extension = [
    this.shown,
    Prec.high(keymap.of([{ key: "Escape", run: (view): boolean => this.close(view) }])),
    EditorView.domEventHandlers({ blur: (_, view): boolean => this.close(view) }),
  ];

  /** Unless it is `lasting`, it closes when the caret moves. */
  constructor(private readonly lasting: boolean) {}

  /** It counts as open while it is asked for, since fast typing outruns the answer. */
  isOpen(state: EditorState): boolean {
    return this.unanswered > 0 || state.field(this.shown) !== null;
  }

  /** Shows what `ask` gives, unless the text has changed meanwhile. */
  async open(view: EditorView, ask: (doc: Text, caret: number) => Promise<Tooltip | null>): Promise<void> {
    const { doc, selection } = view.state;
    this.unanswered += 1;
    // The guide hears of an edit in the render that follows it.
    await new Promise((later): unknown => setTimeout(later));
    const tooltip = await ask(doc, selection.main.head);
    this.unanswered -= 1;
    if (view.state.doc === doc && view.hasFocus) view.dispatch({ effects: this.set.of(tooltip) });
  }

  private close(view: EditorView): boolean {
    if (view.state.field(this.shown)) view.dispatch({ effects: this.set.of(null) });
    return false;
  }
}

function toTooltip(json: string, doc: Text, near: number): Tooltip | null {
  const tip = JSON.parse(json) as Tip | null;
  if (!tip) return null;
  const [pos, end] = tip.range ? [offsetOf(doc, tip.range.start), offsetOf(doc, tip.range.end)] : [near, near];
  return { pos, end, above: true, create: (): TooltipView => render(tip) };
}

/**
 * Pointing at an expression marks it, which replaces the element under the pointer. CodeMirror then finds no text for
 * its hover, unless it hears of one more move.
 */
function repeatLastMove(): Extension {
  let last: Node | undefined;
  return EditorView.domEventHandlers({
    mousemove({ target, isTrusted }): void {
      if (isTrusted) last = target as Node;
    },
    // Typing replaces elements too, and asks for no hover.
    keydown(): void {
      last = undefined;
    },
    mouseover(event): void {
      if (last && !last.isConnected) event.target?.dispatchEvent(new MouseEvent("mousemove", event));
    },
  });
}

export function hovering(guide: Guide): Extension {
  async function explain(doc: Text, gap: number, side: number): Promise<Tooltip | null> {
    const at = Math.max(doc.lineAt(gap).from, side < 0 ? gap - 1 : gap);
    return toTooltip(await guide.hover(...positionOf(doc, at)), doc, gap);
  }
  // CodeMirror's own `activateHover` gives up at any repaint that comes before the answer.
  const atCaret = new CaretTip(false);
  function explainCaret(view: EditorView): boolean {
    void atCaret.open(view, (doc, caret) => explain(doc, caret, /\w/.test(doc.sliceString(caret, caret + 1)) ? 1 : -1));
    return true;
  }
  return [
    hoverTooltip(({ state }, gap, side) => explain(state.doc, gap, side), { hideOnChange: true, hoverTime: 350 }),
    repeatLastMove(),
    atCaret.extension,
    Prec.high(keymap.of([{ key: "Mod-i", run: explainCaret, preventDefault: true }])),
  ];
}

/** Opens at a typed `(` or `,` and follows the caret until it leaves the call. */
export function signatureHelp(guide: Guide): Extension {
  const tip = new CaretTip(true);
  return [
    tip.extension,
    EditorView.updateListener.of(({ view, state, docChanged, selectionSet, transactions }): void => {
      const { head } = state.selection.main;
      const isTyped = transactions.some((each): boolean => each.isUserEvent("input") || each.isUserEvent("delete"));
      const opened = isTyped && /[(,]/.test(state.sliceDoc(Math.max(0, head - 1), head));
      if (!opened && !(tip.isOpen(state) && (docChanged || selectionSet))) return;
      void tip.open(view, async (doc, caret) => toTooltip(await guide.signature(...positionOf(doc, caret)), doc, caret));
    }),
  ];
}
