// A canvas's share of the device. It keeps all that it was given, so that it can start again on a new device.

import type { Session, SharedDevice } from "./device.ts";
import type { Findings, Outcome, Picture } from "./types.ts";
import type * as Wasm from "./triptych-webgpu.js";

type Frame = [width: number, height: number, view: Uint8Array];

interface Built {
  session: Session;
  picture: Wasm.Picture;
  program: Uint8Array;
  inputs: Uint8Array;
  /** The last frame that it drew. */
  frame?: Frame;
}

export class CanvasPicture implements Picture {
  readonly #device: SharedDevice;
  readonly #canvas: HTMLCanvasElement;
  #program: Uint8Array | undefined;
  #inputs: Uint8Array = new Uint8Array();
  #frame: Frame | undefined;
  #waiting: Promise<Outcome> | undefined;
  #built: Built | undefined;

  constructor(device: SharedDevice, canvas: HTMLCanvasElement) {
    this.#device = device;
    this.#canvas = canvas;
  }

  setProgram(program: Uint8Array): void {
    this.#program = program;
  }

  setInputs(inputs: Uint8Array): void {
    this.#inputs = inputs;
  }

  draw(...frame: Frame): Promise<Outcome> {
    this.#frame = frame;
    const job = async (session: Session): Promise<Outcome> => {
      this.#waiting = undefined;
      const wanted = this.#frame ?? frame;
      const built = await this.#build(session);
      const findings = JSON.parse(await built.picture.draw(...wanted)) as Findings;
      built.frame = wanted;
      this.#show(built, wanted);
      return { status: "drawn", ...findings };
    };
    return (this.#waiting ??= this.#device.run(job).catch((error: unknown): Outcome => {
      this.#waiting = undefined;
      return { status: "failed", message: error instanceof Error ? error.message : String(error) };
    }));
  }

  readPixel(x: number, y: number): Promise<number[] | null> {
    return this.#device.run(async (session): Promise<number[] | null> => {
      const built = await this.#build(session);
      if (!built.frame && this.#frame) {
        built.frame = this.#frame;
        await built.picture.draw(...built.frame);
      }
      const value = await built.picture.value(x, y);
      return value ? [...value] : null;
    });
  }

  dispose(): void {
    this.#program = undefined;
    const job = (session: Session): Promise<void> => Promise.resolve(this.#replace(session, undefined));
    this.#device.run(job).catch((): void => {});
  }

  async #build(session: Session): Promise<Built> {
    const [program, inputs, old] = [this.#program, this.#inputs, this.#built];
    if (!program) throw new Error("There is no shader to draw.");
    if (old?.session === session && old.program === program) {
      if (old.inputs !== inputs) await old.picture.setInputs(inputs);
      old.inputs = inputs;
      return old;
    }
    // The old picture lives until now, so that the new one finds its textures still there.
    const built = { session, program, inputs, picture: await session.device.picture(program, inputs) };
    this.#replace(session, built);
    return built;
  }

  /** What belongs to a lost device may be borrowed for ever, and is left to the garbage collector. */
  #replace(session: Session, built: Built | undefined): void {
    if (this.#built?.session === session) this.#built.picture.free();
    this.#built = built;
  }

  #show({ session, picture }: Built, [width, height]: Frame): void {
    session.device.present(picture, width, height);
    const canvas = this.#canvas;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context?.clearRect(0, 0, width, height);
    context?.drawImage(session.canvas, 0, 0);
  }
}
