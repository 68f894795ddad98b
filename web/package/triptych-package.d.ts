// What wasm-bindgen generates from src/lib.rs.

export default function init(options: { module_or_path: URL }): Promise<unknown>;
export function initSync(options: { module: Uint8Array }): unknown;

export function compile(
  files: string[],
  stage: string | undefined,
  dialect: string | undefined,
  target: string | undefined,
  relaxed: boolean,
  entryPoint: string | undefined,
  defines: string[],
  withSourceMap: boolean,
): [
  words: Uint32Array | undefined,
  locations: Uint32Array,
  problems: [isError: boolean, message: string, location: Uint32Array, notes: string[]][],
  stage: string,
  dialect: string,
  target: string,
];

export function listing(words: Uint32Array): string;
