// Reports where the pointer and the caret are, and when a name is followed.

import type { Extension } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { type Guide, positionOf, WHOLE_LINE } from "./guide.ts";

/** The character under the pointer, or the whole line if the pointer is beside its text. */
function under(view: EditorView, { clientX: x, clientY: y }: MouseEvent): [number, number] | null {
  if (y > view.documentTop + view.contentHeight) return null;
  const gap = view.posAtCoords({ x, y }, false);
  const line = view.state.doc.lineAt(gap);
  const column = gap - line.from - Number(x < (view.coordsAtPos(gap)?.left ?? 0));
  const onText = column >= line.text.search(/\S/) && column < line.length;
  return [line.number - 1, onText && column >= 0 ? column : WHOLE_LINE];
}

export function pointing(guide: Guide, editable: boolean): Extension {
  let reported = "";
  const followCaret = ({ state }: EditorView): boolean => {
    const { head } = state.selection.main;
    // At the end of a name, the caret is still at that name.
    const isAtEnd = head > 0 && state.wordAt(head)?.to === head;
    guide.follow(...positionOf(state.doc, isAtEnd ? head - 1 : head));
    return true;
  };
  return [
    EditorView.domEventHandlers({
      mousemove(event, view): void {
        const at = event.buttons === 0 ? under(view, event) : null;
        if (String(at) === reported) return;
        reported = String(at);
        if (at) guide.pointed(...at);
        else guide.pointerLeft();
      },
      mouseleave(): void {
        reported = "";
        guide.pointerLeft();
      },
      click(event, view): void {
        const wanted = editable ? event.ctrlKey || event.metaKey : view.state.selection.main.empty;
        const at = wanted ? under(view, event) : null;
        if (at) guide.follow(...at);
      },
    }),
    EditorView.clickAddsSelectionRange.of((event): boolean => event.altKey),
    keymap.of((editable ? ["F12"] : ["F12", "Enter"]).map((key) => ({ key, run: followCaret }))),
    EditorView.updateListener.of(({ state, transactions }): void => {
      if (transactions.some((each): boolean => ["select", "input", "delete"].some((kind): boolean => each.isUserEvent(kind)))) {
        guide.caretMoved(...positionOf(state.doc, state.selection.main.head));
      }
    }),
  ];
}
