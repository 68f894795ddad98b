// What wasm-bindgen makes of src/lib.rs.

export default function init(): Promise<unknown>;

export class Device {
  static open(canvas: OffscreenCanvas): Promise<Device>;
  readonly adapter: string;
  poll(): void;
  picture(program: Uint8Array, inputs: Uint8Array): Promise<Picture>;
  present(picture: Picture, width: number, height: number): void;
}

export class Picture {
  setInputs(inputs: Uint8Array): Promise<void>;
  draw(width: number, height: number, view: Uint8Array): Promise<string>;
  value(x: number, y: number): Promise<Float64Array | undefined>;
  free(): void;
}
