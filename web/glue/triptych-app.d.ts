// What wasm-bindgen generates from web/app/src/lib.rs.

export default function init(): Promise<unknown>;
export function playground(root: Element): void;
