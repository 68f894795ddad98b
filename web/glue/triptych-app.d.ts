// What wasm-bindgen generates from web/app/src/lib.rs.

export default function init(): Promise<unknown>;
export function playground(root: Element): Promise<void>;

export class Embed {
  static prepare(element: Element, text: string, source: string | undefined, playground: string | undefined): Promise<Embed>;
  mount(root: Element, announce: (event: string) => void): void;
  get(name: string): string | undefined;
  set(name: string, value: string | undefined): void;
  reset(): void;
  unmount(): void;
}
