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
  /** Draws into `canvas` through its 2D context, so that `toBlob`, `getImageData` and CPU pictures work on it too. */
  picture(canvas: HTMLCanvasElement): Picture;
}

/** Setters only record; `draw` does the work. Nothing uses the GPU between calls of `draw`. */
export interface Picture {
  /** `triptych_lower::Program::to_bytes`. */
  setProgram(program: Uint8Array): void;
  /** A `triptych_scene::Inputs` as postcard: values and textures, which apply with no recompiling. */
  setInputs(inputs: Uint8Array): void;
  /**
   * Draws one frame and sizes the canvas to it. `view` is a `triptych_scene::View` as postcard, whose `moment`,
   * `output`, `range` and `alpha` apply. Never rejects. A frame asked for while another is waiting replaces that
   * one, so it is safe to call on every animation frame. A lost device is reopened and the frame drawn again.
   */
  draw(width: number, height: number, view: Uint8Array): Promise<Outcome>;
  /** The shown output at a pixel of the last frame, before the range applies; 0,0 is the top left. `null` if discarded. */
  readPixel(x: number, y: number): Promise<number[] | null>;
  dispose(): void;
}

export interface Findings {
  /** Set when every pixel has this 8-bit RGBA colour. */
  singleColour: [number, number, number, number] | null;
  allDiscarded: boolean;
  /** A loop was cut short. */
  budgetHit: boolean;
}

export type Outcome =
  | ({ status: "drawn" } & Findings)
  | {
      status: "failed";
      /** A sentence for the user, such as what WebGL 2 lacks. The CPU may still be able to draw the shader. */
      message: string;
    };
