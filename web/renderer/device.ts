// The page's one device. It does one job at a time, and is opened again when it is lost.

import type { Backend } from "./types.ts";
import type * as Wasm from "./triptych-webgpu.js";

/** One life of the device. What was made in one is of no use in the next. */
export interface Session {
  device: Wasm.Device;
  /** What the device presents to. A WebGL 2 device has only one canvas, so pictures are copied from here. */
  canvas: OffscreenCanvas;
}

const LOST = Object.assign(new Error("The GPU stopped while it was drawing this shader."), { name: "Lost" });

export class SharedDevice {
  readonly backend: Backend;
  adapter = "";
  readonly #wasm: typeof Wasm;
  #session: Session | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  /** Ends the job in progress as lost. */
  #abort: (() => void) | undefined;

  private constructor(backend: Backend, wasm: typeof Wasm) {
    this.backend = backend;
    this.#wasm = wasm;
    // A panic leaves its promise pending for ever, and shows only as an uncaught trap.
    addEventListener("error", ({ error }): void => {
      if (error instanceof WebAssembly.RuntimeError) this.#abort?.();
    });
  }

  /** `null` if the browser has no such device. Rejects if the wasm does not load. */
  static async open(backend: Backend): Promise<SharedDevice | null> {
    const wasm = await (backend === "webgpu" ? import("./triptych-webgpu.js") : import("./triptych-webgl2.js"));
    await wasm.default();
    const shared = new SharedDevice(backend, wasm);
    return shared.run((): Promise<SharedDevice> => Promise.resolve(shared)).catch((): null => null);
  }

  /** Waits for the jobs before it. If the device is lost, the job is tried once more on a new one. */
  run<T>(job: (session: Session) => Promise<T>): Promise<T> {
    const retry = (error: unknown): Promise<T> => (isLoss(error) ? this.#attempt(job) : Promise.reject(error));
    const done = this.#queue.then((): Promise<T> => this.#attempt(job).catch(retry));
    this.#queue = done.catch((): void => {});
    return done;
  }

  async #attempt<T>(job: (session: Session) => Promise<T>): Promise<T> {
    const aborted = new Promise<never>((_, reject): void => {
      this.#abort = (): void => reject(LOST);
    });
    let timer: ReturnType<typeof setInterval> | undefined;
    try {
      const session = (this.#session ??= await Promise.race([this.#connect(), aborted]));
      if (this.backend === "webgl2") {
        // WebGL 2 tells nobody when it is done or lost, and wgpu must not be let near a lost context.
        const context = session.canvas.getContext("webgl2");
        if (context?.isContextLost()) throw LOST;
        timer = setInterval((): void => (context?.isContextLost() ? this.#abort?.() : session.device.poll()));
      }
      return await Promise.race([job(session), aborted]);
    } catch (error) {
      if (isLoss(error)) this.#session = undefined;
      throw error;
    } finally {
      clearInterval(timer);
      this.#abort = undefined;
    }
  }

  async #connect(): Promise<Session> {
    const canvas = new OffscreenCanvas(1, 1);
    const device = await this.#wasm.Device.open(canvas);
    this.adapter = device.adapter;
    return { device, canvas };
  }
}

function isLoss(error: unknown): boolean {
  return error instanceof WebAssembly.RuntimeError || (error instanceof Error && error.name === LOST.name);
}
