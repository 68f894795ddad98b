// The worker's script: it passes each request to the wasm, and its answer back.

import init, { answer, Part } from "./triptych-worker.js";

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

onmessage = async ({ data }: MessageEvent<Uint8Array>): Promise<void> => {
  try {
    await ready;
    const bytes = answer(data) ?? (await Part.load(data)).answer(data);
    reply({ answer: bytes }, [bytes.buffer]);
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
};
