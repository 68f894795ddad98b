// A number in the text, and how it is written when it has been dragged.

import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

export interface Literal {
  from: number;
  to: number;
  /** Its text after a drag to the right by this many CSS pixels. */
  dragged(pixels: number): string;
}

const PIXELS_PER_FLOAT_STEP = 2;
const PIXELS_PER_INTEGER = 8;

const INTEGER = /^(-?)(0x[\da-f]+|\d+)(u?[ls]?)$/i;
const FLOAT = /^(-?[\d.]+)((?:e[+-]?\d+)?(?:[lh]?f)?)$/i;

/** Text that ends in a sign. After anything else a minus subtracts. */
const ENDS_IN_SIGN = /([(,=*/+<>?:[{&|]|\breturn|^\s*#\s*define\s+\w+)\s*-$/;

/** A choice of language, and no quantity. */
const FIXED_LINE = /^\s*#\s*(version|line)\b/;

function integer([text, sign, digits = "", suffix = ""]: RegExpExecArray): Literal["dragged"] {
  const [prefix, radix] = /^0x/i.test(digits) ? ["0x", 16] : /^0\d/.test(digits) ? ["0", 8] : ["", 10];
  // `BigInt` keeps every digit of a hash's constant.
  const size = BigInt(radix === 8 && !/[89]/.test(digits) ? `0o${digits}` : digits);
  return (pixels): string => {
    const steps = Math.round(pixels / PIXELS_PER_INTEGER);
    const value = (sign ? -size : size) + BigInt(steps);
    if (steps === 0) return text;
    if (value >= 0n) return prefix + value.toString(radix) + suffix;
    return /u/i.test(suffix) && !sign ? `0${suffix}` : `-${prefix}${(-value).toString(radix)}${suffix}`;
  };
}

/** A step is a hundredth for numbers from 0.1 to 10, and scales with larger and smaller ones. */
function float([text, digits = "", suffix = ""]: RegExpExecArray): Literal["dragged"] {
  const start = Number(digits);
  const magnitude = start === 0 ? 0 : Math.floor(Math.log10(Math.abs(start)));
  const exponent = magnitude < 0 ? magnitude - 1 : magnitude - 2;
  const decimals = Math.min(20, Math.max(1, -exponent, digits.split(".")[1]?.length ?? 0));
  return (pixels): string => {
    const steps = Math.round(pixels / PIXELS_PER_FLOAT_STEP);
    if (steps === 0) return text;
    return (start + steps * 10 ** exponent).toFixed(decimals).replace(/^-([0.]+)$/, "$1") + suffix;
  };
}

/** The number on one side of a position, with its sign. */
export function literalAt(state: EditorState, position: number, side: -1 | 1): Literal | null {
  const token = syntaxTree(state).resolveInner(position, side);
  const line = state.doc.lineAt(token.from);
  if (token.name !== "number" || FIXED_LINE.test(line.text)) return null;
  const from = token.from - Number(ENDS_IN_SIGN.test(state.sliceDoc(line.from, token.from)));
  const text = state.sliceDoc(from, token.to);
  const [whole, fraction] = [INTEGER.exec(text), FLOAT.exec(text)];
  const dragged = whole ? integer(whole) : fraction && float(fraction);
  if (!dragged) return null;
  // Two signs in a row would be a decrement.
  const gap = state.sliceDoc(Math.max(0, from - 1), from) === "-" ? " " : "";
  return { from, to: token.to, dragged: (pixels): string => dragged(pixels).replace(/^-/, `${gap}-`) };
}
