// What wasm-bindgen generates from src/bin/shadertoy.rs.

export default function init(): Promise<unknown>;
export function answer(request: Uint8Array): Uint8Array<ArrayBuffer>;
