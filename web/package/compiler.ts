import * as wasm from "./triptych-package.js";
import type { Diagnostic, Dialect, Options, Result, Span, Stage, Target } from "./types.ts";

type Locate = (start: number, end: number) => Span;

/** The wasm counts UTF-8 bytes, and JavaScript counts UTF-16 units. */
function locator(file: string, text: string): Locate {
  const bytes = new TextEncoder().encode(text);
  const [units, lines] = [new Uint32Array(bytes.length + 1), new Uint32Array(bytes.length + 1)];
  const lineStarts = [0];
  let unit = 0;
  bytes.forEach((byte, at): void => {
    unit += byte >= 0xf0 ? 2 : byte >> 6 === 0b10 ? 0 : 1;
    if (byte === 0x0a) lineStarts.push(unit);
    units[at + 1] = unit;
    lines[at + 1] = lineStarts.length - 1;
  });
  return (from, to): Span => {
    const [start, line] = [units[from] ?? unit, lines[from] ?? 0];
    return { file, start, end: units[to] ?? unit, line: line + 1, column: start - (lineStarts[line] ?? 0) + 1 };
  };
}

export function compile(source: string, options: Options = {}): Result {
  const files: [string, string][] = [[options.name ?? "shader", source], ...Object.entries(options.files ?? {})];
  const defines = Object.entries(options.defines ?? {}).map(([name, value]) => `${name}=${value}`);
  const given = [options.stage, options.dialect, options.target, options.relaxed ?? false, options.entryPoint] as const;
  const run = (withSourceMap: boolean) => wasm.compile(files.flat(), ...given, defines, withSourceMap);
  const [words = null, , problems, stage, dialect, target] = run(false);

  const locators: Locate[] = [];
  const span = ([index = -1, start = 0, end = 0]: Uint32Array): Span | null => {
    const file = files[index];
    return file ? (locators[index] ??= locator(...file))(start, end) : null;
  };
  const diagnostics = problems.map(([isError, message, location, notes]): Diagnostic => {
    return { severity: isError ? "error" : "warning", message, span: span(location), notes };
  });

  let listing: string | null | undefined;
  let sourceMap: (Span | null)[] | undefined;
  return {
    words,
    diagnostics,
    stage: stage as Stage,
    dialect: dialect as Dialect,
    target: target as Target,
    get listing(): string | null {
      return (listing ??= words && wasm.listing(words));
    },
    get sourceMap(): (Span | null)[] {
      if (sourceMap) return sourceMap;
      // Few callers want it, so it is made by a second compile.
      const [, locations] = run(true);
      return (sourceMap = Array.from({ length: locations.length / 3 }, (_, at) => span(locations.subarray(at * 3))));
    },
  };
}
