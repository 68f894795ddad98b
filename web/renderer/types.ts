/** The renderer's interface. `renderer.js`, built from `renderer.ts`, exports `openRenderer`. */

export type Backend = "webgpu" | "webgl2";

/**
 * Opens the page's one device: WebGPU, or else WebGL 2, whose wasm is fetched only then. The wasm files are found
 * beside `renderer.js`. Every call gives the same renderer, or `null` when the browser has neither interface.
 */
export type OpenRenderer = () => Promise<Renderer | null>;

export interface Renderer {
  readonly backend: Backend;
  /** The adapter's name, for bug reports. */
  readonly adapter: string;
  picture(show: Show): Picture;
}

/** Called with a canvas that holds a new frame, and only until the call returns. */
export type Show = (frame: HTMLCanvasElement) => void;

/**
 * Each promise gives a `Result<T, triptych_backend::Refusal>` as postcard, and none rejects. Calls wait for their turn
 * on the device, and one that a later program or `draw` has overtaken by then is refused without any work.
 */
export interface Picture {
  /**
   * A `Vec<triptych_frame::Pass<Bytes>>` as postcard, where a program is `triptych_lower::Program::to_bytes`. Only the
   * programs that have changed are built, and buffers are kept by the names of their passes.
   */
  setPasses(passes: Uint8Array): void;
  /**
   * Has the browser build the new programs among such passes in the background, for `setPasses` to find. It takes no turn
   * on the device, so the picture can go on drawing. `T` is `()`. WebGL 2 cannot do that, and gives no promise.
   */
  buildAhead(passes: Uint8Array): Promise<Uint8Array> | undefined;
  /** Ends when the driver has built the programs. `T` is `()`. */
  build(): Promise<Uint8Array>;
  /**
   * Draws the next frame on the way to the view's moment, without waiting for the GPU unless too many are under way.
   * `frame` is the postcard of a `triptych_scene::View`, this frame's `Vec<Texels>` of the live textures, and a
   * `triptych_frame::Course`. `T` is the `Findings` of a recent frame, and a `triptych_frame::Reached`.
   */
  draw(width: number, height: number, frame: Uint8Array): Promise<Uint8Array>;
  /** Waits for the last frame, and shows it again if a larger loop budget changes it. `T` is as for `draw`. */
  finish(): Promise<Uint8Array>;
  /** What a pass wrote in the last frame. `T` is a `Vec<triptych_scene::Buffer>` of at most one. */
  buffer(pass: string): Promise<Uint8Array>;
  /** What a pass read in the last frame, and what a kernel left. `T` is a `triptych_protocol::PassReading`. */
  buffersReadBy(pass: string): Promise<Uint8Array>;
  /** What a pass gave in the last frame. `T` is a `Vec<u8>` of RGBA, which is empty before the first frame. */
  thumbnail(pass: string, width: number, height: number): Promise<Uint8Array>;
  /**
   * The shown output at a pixel of the last frame, before the range applies; 0,0 is the top left. `T` is an
   * `Option<Vec<f64>>`, which is `None` for a discarded pixel.
   */
  readPixel(x: number, y: number): Promise<Uint8Array>;
  /** Draws the last frame again, a pass at a time. `T` is a `Vec<triptych_backend::PassTime>`. */
  passTimes(): Promise<Uint8Array>;
  free(): void;
}
