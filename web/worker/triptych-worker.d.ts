// What wasm-bindgen generates from src/bin/worker.rs.

export default function init(options: { module_or_path: URL }): Promise<unknown>;
export function answer(request: Uint8Array): Uint8Array<ArrayBuffer> | undefined;
export function partFor(request: Uint8Array): "analysis" | "images" | "shadertoy";
