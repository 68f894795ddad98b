// What wasm-bindgen makes of src/lib.rs.

export default function init(): Promise<unknown>;
export function onPanic(report: () => void): void;

export class Device {
  static open(canvas: OffscreenCanvas): Promise<Device>;
  readonly adapter: string;
  poll(): void;
  picture(program: Uint8Array, inputs: string): Promise<Picture>;
  present(picture: Picture, width: number, height: number): void;
}

export class Picture {
  setInputs(inputs: string): Promise<void>;
  draw(width: number, height: number, view: string): Promise<string>;
  value(x: number, y: number): Promise<Float64Array | undefined>;
  free(): void;
}
