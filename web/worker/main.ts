// The worker's script: it passes each request to the wasm, and its answer back.

import init, { answer, partFor } from "./triptych-worker.js";

export type Reply = { answer: Uint8Array } | { failure: string } | { lock: string };

function reply(message: Reply, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

// Locks exist in secure contexts alone.
if (isSecureContext) {
  const lock = `triptych-worker-${crypto.randomUUID()}`;
  navigator.locks
    .request(lock, (): Promise<never> => {
      reply({ lock });
      return new Promise((): void => {});
    })
    // A sandboxed frame is refused locks, and only misses the notice of a silent end.
    .catch((): void => {});
}

const ready = init({ module_or_path: new URL("triptych-worker_bg.wasm", import.meta.url) });

type Part = typeof import("./triptych-analysis.js");

/** The other parts are fetched when they are first asked. */
const PARTS = {
  analysis: (): Promise<Part> => import("./triptych-analysis.js"),
  images: (): Promise<Part> => import("./triptych-images.js"),
  shadertoy: (): Promise<Part> => import("./triptych-shadertoy.js"),
};

async function passOn(request: Uint8Array): Promise<Uint8Array<ArrayBuffer>> {
  const part = await PARTS[partFor(request)]();
  await part.default();
  return part.answer(request);
}

onmessage = async ({ data }: MessageEvent<Uint8Array>): Promise<void> => {
  try {
    await ready;
    const bytes = answer(data) ?? (await passOn(data));
    reply({ answer: bytes }, [bytes.buffer]);
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
};
