// Decorations are asked for the visible lines alone, so their cost does not grow with the text.

import { type Range, StateEffect, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView, ViewPlugin, type ViewUpdate, WidgetType } from "@codemirror/view";
import { type Guide, offsetOf, type Paint } from "./guide.ts";

export const repaint = StateEffect.define();

/** A remark after a line. It is no part of the text, so it is never copied or searched. */
class Note extends WidgetType {
  constructor(
    readonly text: string,
    readonly className: string,
  ) {
    super();
  }

  override eq(other: Note): boolean {
    return other.text === this.text && other.className === this.className;
  }

  override toDOM(): HTMLElement {
    return Object.assign(document.createElement("span"), { className: this.className, textContent: this.text });
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function decorate(doc: Text, paint: Paint): Range<Decoration>[] {
  if (paint.kind === "mark") {
    const [from, to] = [offsetOf(doc, paint.range.start), offsetOf(doc, paint.range.end)];
    return from < to ? [Decoration.mark({ class: paint.class }).range(from, to)] : [];
  }
  if (paint.line >= doc.lines) return [];
  const { from, to } = doc.line(paint.line + 1);
  if (paint.kind === "line") return [Decoration.line({ class: paint.class }).range(from)];
  return [Decoration.widget({ widget: new Note(paint.text, paint.class), side: 1 }).range(to)];
}

/** The guide's answer for each visible range, as JSON. */
function ask(view: EditorView, guide: Guide): string[] {
  const { doc } = view.state;
  let painted = -1;
  return view.visibleRanges.map(({ from, to }): string => {
    // After a fold, a range starts at the end of the last hidden line, which is not to be painted.
    const start = doc.lineAt(from);
    const first = Math.max(from === start.to && start.length > 0 ? start.number : start.number - 1, painted + 1);
    painted = doc.lineAt(to).number - 1;
    return guide.paint(first, painted);
  });
}

class Painter {
  decorations: DecorationSet = Decoration.none;
  /** What the decorations were made from, unless they have since been moved along with an edit. */
  private answers: string[] | undefined;

  constructor(
    private readonly view: EditorView,
    private readonly guide: Guide,
  ) {
    this.paint();
  }

  private paint(): void {
    this.answers = ask(this.view, this.guide);
    const paints = this.answers.flatMap((answer): Paint[] => JSON.parse(answer) as Paint[]);
    const ranges = paints.flatMap((paint): Range<Decoration>[] => decorate(this.view.state.doc, paint));
    this.decorations = Decoration.set(ranges, true);
  }

  isCurrent(): boolean {
    return this.answers?.join() === ask(this.view, this.guide).join();
  }

  update(update: ViewUpdate): void {
    const asked = update.transactions.some(({ effects }): boolean => effects.some((each): boolean => each.is(repaint)));
    if (update.docChanged && !asked) {
      this.decorations = this.decorations.map(update.changes);
      this.answers = undefined;
    } else if (asked || update.viewportChanged) this.paint();
  }
}

export const painting = ViewPlugin.fromClass(Painter, { decorations: (painter): DecorationSet => painter.decorations });

/** Most renders change nothing that is in sight, and an update of the view costs far more than finding that out. */
export function repaintIfChanged(view: EditorView): void {
  if (!view.plugin(painting)?.isCurrent()) view.dispatch({ effects: repaint.of(null) });
}
