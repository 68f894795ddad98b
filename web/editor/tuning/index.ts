// Changing a number by dragging it, and a colour by picking it. A hover offers both.

import type { Extension } from "@codemirror/state";
import { closeHoverTooltips, EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import type { Guide } from "../guide.ts";
import { type Colour, colourAt } from "./colour.ts";
import { type Literal, literalAt } from "./number.ts";
import { rewriting } from "./rewriting.ts";

const FASTER_WITH_SHIFT = 10;

/** Follows the pointer on the window, because the first edit removes what was pressed. */
function drag(view: EditorView, guide: Guide, literal: Literal, start: MouseEvent): void {
  const rewrite = rewriting(view, guide, literal);
  const ended = new AbortController();
  const options = { signal: ended.signal };
  let [lastX, pixels] = [start.clientX, 0];
  const follow = ({ clientX, shiftKey }: PointerEvent): void => {
    pixels += (clientX - lastX) * (shiftKey ? FASTER_WITH_SHIFT : 1);
    lastX = clientX;
    rewrite(literal.dragged(pixels));
  };
  const end = (): void => {
    ended.abort();
    view.scrollDOM.classList.remove("dragging");
    if (view.dom.isConnected) view.dispatch({ effects: closeHoverTooltips });
  };
  addEventListener("pointermove", follow, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
  view.scrollDOM.classList.add("dragging");
  view.focus();
}

/** The input lies outside the tip, because the browser's picker closes with it, and the first edit removes the tip. */
function pick(view: EditorView, guide: Guide, colour: Colour): void {
  const rewrite = rewriting(view, guide, colour);
  view.dom.querySelector(".colour-input")?.remove();
  const input = Object.assign(document.createElement("input"), { type: "color", className: "colour-input", ariaLabel: "Colour", tabIndex: -1 });
  input.value = colour.hex;
  input.oninput = (): void => rewrite(colour.picked(input.value));
  const [frame, place] = [view.dom.getBoundingClientRect(), view.coordsAtPos(colour.from)];
  input.style.left = `${(place?.left ?? frame.left) - frame.left}px`;
  input.style.top = `${(place?.top ?? frame.top) - frame.top}px`;
  view.dom.append(input);
  view.focus();
  // The picker opens where the input was last laid out.
  input.getBoundingClientRect();
  input.click();
}

function button(className: string, textContent: string, title: string): HTMLButtonElement {
  return Object.assign(document.createElement("button"), { type: "button", className, textContent, title });
}

function offer(view: EditorView, guide: Guide, position: number, side: -1 | 1): Tooltip | null {
  const [literal, colour] = [literalAt(view.state, position, side), colourAt(view.state, position)];
  const dom = Object.assign(document.createElement("div"), { className: "tuning" });
  if (literal) {
    const handle = dom.appendChild(button("handle", "Drag to change", "Or drag the number itself with Alt held. Shift is faster."));
    handle.onpointerdown = (event): void => {
      event.preventDefault();
      drag(view, guide, literal, event);
    };
  }
  if (colour) {
    const swatch = dom.appendChild(button("colour", "Pick a colour", ""));
    swatch.style.setProperty("--colour", colour.hex);
    swatch.onclick = (): void => pick(view, guide, colour);
  }
  const word = view.state.wordAt(position);
  if (!literal && !(colour && word)) return null;
  return { pos: literal?.from ?? word?.from ?? position, end: literal?.to ?? word?.to, above: true, create: () => ({ dom }) };
}

export function tuning(guide: Guide): Extension {
  return [
    hoverTooltip((view, position, side) => offer(view, guide, position, side), { hideOnChange: true, hoverTime: 350 }),
    EditorView.domEventHandlers({
      mousedown(event, view): boolean {
        const position = event.altKey && event.button === 0 ? view.posAtCoords(event) : null;
        if (position === null) return false;
        // Beside the text, as at the end of a line, Alt adds a caret.
        const offset = event.clientX - (view.coordsAtPos(position)?.left ?? 0);
        const literal = Math.abs(offset) <= view.defaultCharacterWidth && literalAt(view.state, position, offset < 0 ? -1 : 1);
        if (literal) drag(view, guide, literal, event);
        return Boolean(literal);
      },
    }),
  ];
}
