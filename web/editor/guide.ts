// What a view asks of the Rust side, which knows what the text means. web/app/src/code/guide.rs is the other half.

import type { Text } from "@codemirror/state";

/** Lines count from 0, and columns are in UTF-16 units, so neither depends on how lines end. */
export interface Position {
  line: number;
  column: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export type Paint =
  | { kind: "line"; line: number; class: string }
  | { kind: "mark"; range: Range; class: string }
  | { kind: "note"; line: number; class: string; text: string };

export interface Tip {
  range: Range | null;
  /** Paragraphs, each with the class that styles it. */
  parts: [className: string, text: string][];
}

export interface Suggestion {
  label: string;
  detail: string;
  boost: number;
}

export interface Problem {
  range: Range;
  severity: "error" | "warning";
  message: string;
}

export interface Fold {
  /** Names the section from one text to the next, so that it stays folded. */
  key: string;
  first: number;
  last: number;
}

/** Results are JSON. */
export interface Guide {
  paint(firstLine: number, lastLine: number): string;
  edited(text: string): void;
  caretMoved(line: number, column: number): void;
  pointed(line: number, column: number): void;
  pointerLeft(): void;
  lineNumberClicked(line: number, extend: boolean): void;
  follow(line: number, column: number): void;
  hover(line: number, column: number): Promise<string>;
  complete(line: number, column: number): Promise<string>;
  signature(line: number, column: number): Promise<string>;
  /** Goes to the next problem if that is in another file, and says whether it was. */
  leaveForProblem(line: number, column: number): boolean;
  /** Whether the picture has yet to show the latest edit. */
  isBusy(): boolean;
  free(): void;
}

/** The column that stands for a whole line. */
export const WHOLE_LINE = 0xffff_ffff;

/** Clamps, because positions can come from a compile that the text has outrun. */
export function offsetOf(doc: Text, { line, column }: Position): number {
  if (line >= doc.lines) return doc.length;
  const { from, length } = doc.line(line + 1);
  return from + Math.min(column, length);
}

export function positionOf(doc: Text, offset: number): [line: number, column: number] {
  const { number, from } = doc.lineAt(offset);
  return [number - 1, offset - from];
}
