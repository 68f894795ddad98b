// What wasm-bindgen generates from src/main.rs.

export default function init(options: { module_or_path: URL }): Promise<unknown>;
export function answer(request: Uint8Array): Uint8Array<ArrayBuffer> | undefined;

export class Part {
  static load(request: Uint8Array): Promise<Part>;
  answer(request: Uint8Array): Uint8Array<ArrayBuffer>;
}
