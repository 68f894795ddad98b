// A `vec3` or `vec4` of plain numbers, as a colour.

import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";

export interface Colour {
  /** The numbers that a new colour replaces. An alpha is not among them. */
  from: number;
  to: number;
  /** As `#rrggbb`. */
  hex: string;
  picked(hex: string): string;
}

const NUMBER = String.raw`(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[fF]?`;

/** Its start, and then three numbers, or one that stands for all. */
const CONSTRUCTOR = new RegExp(String.raw`(\bvec([34])\s*\(\s*)(${NUMBER}(?:\s*,\s*${NUMBER}){2}(?=\s*[,)])|${NUMBER}(?=\s*\)))`, "g");

const write = (value: number): string => value.toFixed(3).replace(/0{1,2}$/, "");

/** The colour whose type or numbers are at a position. */
export function colourAt(state: EditorState, position: number): Colour | null {
  const line = state.doc.lineAt(position);
  const column = position - line.from;
  const found = [...line.text.matchAll(CONSTRUCTOR)].find(({ index, 0: all }) => index <= column && column <= index + all.length);
  if (!found || syntaxTree(state).resolveInner(line.from + found.index, 1).name === "comment") return null;

  const [all, start = "", size, list = ""] = found;
  const [red = 0, green = red, blue = red] = list.split(",").map(Number.parseFloat);
  // A light that is brighter than white keeps its brightness.
  const scale = Math.max(1, red, green, blue);
  const byte = (value: number): string => Math.round((value / scale) * 255).toString(16).padStart(2, "0");
  const separator = /\s*,\s*/.exec(list)?.[0] ?? ", ";
  const alpha = size === "4" && !list.includes(",") ? [list] : [];
  return {
    from: line.from + found.index + start.length,
    to: line.from + found.index + all.length,
    hex: `#${[red, green, blue].map(byte).join("")}`,
    picked(hex): string {
      const channels = [1, 3, 5].map((at) => write((Number.parseInt(hex.slice(at, at + 2), 16) / 255) * scale));
      return [...channels, ...alpha].join(separator);
    },
  };
}
