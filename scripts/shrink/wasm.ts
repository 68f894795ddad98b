// Just enough of wasm's binary format to take sections apart and put them together.

export const [CUSTOM_SECTION, IMPORT_SECTION, CODE_SECTION] = [0, 2, 10];
const HEADER_SIZE = 8;

export type Section = [id: number, content: Buffer];

export class Reader {
  #at = 0;
  constructor(private readonly bytes: Buffer) {}

  get done(): boolean {
    return this.#at >= this.bytes.length;
  }

  number(): number {
    const byte = this.bytes.readUInt8(this.#at++);
    return byte < 128 ? byte : byte - 128 + 128 * this.number();
  }

  sized(): Buffer {
    const size = this.number();
    return this.bytes.subarray(this.#at, (this.#at += size));
  }

  list<T>(item: (reader: Reader) => T): T[] {
    return Array.from({ length: this.number() }, () => item(this));
  }
}

export const join = (...parts: Buffer[]): Buffer => Buffer.concat(parts);
export const number = (value: number): Buffer => (value < 128 ? Buffer.of(value) : join(Buffer.of(value | 128), number(value >> 7)));
export const sized = (content: Buffer | string): Buffer => join(number(Buffer.byteLength(content)), Buffer.from(content));
export const list = (items: Buffer[]): Buffer => Buffer.concat([number(items.length), ...items]);

export function split(wasm: Buffer): { header: Buffer; sections: Section[] } {
  const reader = new Reader(wasm.subarray(HEADER_SIZE));
  const sections: Section[] = [];
  while (!reader.done) sections.push([reader.number(), reader.sized()]);
  return { header: wasm.subarray(0, HEADER_SIZE), sections };
}
