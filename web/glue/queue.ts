// The one worker of a page, and the questions that wait for it. It gets one at a time, so that a question that has
// been withdrawn is never begun, and a compile never queues behind slower work.

import type { Reply } from "../worker/main.ts";

interface Job {
  readonly request: Uint8Array;
  readonly rank: number;
  /** Whether a worker has died on it already. */
  retried: boolean;
  resolve(answer: Uint8Array): void;
  reject(reason: Error): void;
}

/** How long a worker may go on with an answer that nobody wants before it is replaced. */
const PATIENCE_MS = 8000;

const waiting = new Map<Promise<Uint8Array>, Job>();
const listeners = new Set<(reason: string) => void>();
let running: { ticket: Promise<Uint8Array>; job: Job; deadline?: number } | undefined;
let worker: Worker | undefined;

function createWorker(): Worker {
  const here = import.meta.url;
  // Bundlers know this form, and take the worker along.
  if (new URL(here).origin === location.origin) return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  // A worker's script must be of the page's origin, but what it imports need not be.
  const script = new Blob([`import ${JSON.stringify(new URL("worker.js", here))};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script), { type: "module" });
}

function start(): Worker {
  const started = createWorker();
  const died = (reason: string): void => {
    if (worker === started) recover(reason);
  };
  started.onerror = (event): void => {
    event.preventDefault();
    died(event.message || "its script could not be loaded");
  };
  started.onmessage = ({ data }: MessageEvent<Reply>): void => {
    // A worker that the browser ends sends no event, but its lock is released.
    if ("lock" in data) void navigator.locks.request(data.lock, (): void => died("the browser ended it"));
    else if ("failure" in data) died(data.failure);
    else if (worker === started) finish()?.job.resolve(data.answer);
  };
  return started;
}

function finish(): typeof running {
  const finished = running;
  clearTimeout(finished?.deadline);
  running = undefined;
  // After a timer, the questions that this answer prompts are among those to choose from.
  setTimeout(advance);
  return finished;
}

function discardWorker(): typeof running {
  worker?.terminate();
  worker = undefined;
  return finish();
}

function recover(reason: string): void {
  const lost = discardWorker();
  if (lost?.job.retried) lost.job.reject(new Error(reason));
  else if (lost && lost.deadline === undefined) waiting.set(lost.ticket, { ...lost.job, retried: true });
  for (const listener of listeners) listener(reason);
}

function advance(): void {
  const next = [...waiting].sort(([, a], [, b]): number => a.rank - b.rank)[0];
  if (running || !next) return;
  const [ticket, job] = next;
  waiting.delete(ticket);
  running = { ticket, job };
  (worker ??= start()).postMessage(job.request);
}

/** Starts the worker before it is needed, so that its wasm loads beside the app's. */
export function warmWorker(): void {
  worker ??= start();
}

export function ask(request: Uint8Array, rank: number): Promise<Uint8Array> {
  let job!: Job;
  const ticket = new Promise<Uint8Array>((resolve, reject): void => {
    job = { request, rank, retried: false, resolve, reject };
  });
  waiting.set(ticket, job);
  queueMicrotask(advance);
  return ticket;
}

/** The promise settles at once, with no answer, unless the worker has begun on it. */
export function withdraw(ticket: Promise<Uint8Array>): void {
  waiting.get(ticket)?.resolve(new Uint8Array());
  waiting.delete(ticket);
  if (running?.ticket === ticket) running.deadline = setTimeout(discardWorker, PATIENCE_MS);
}

/** Returns the function that stops listening. */
export function onWorkerRestart(listener: (reason: string) => void): () => void {
  listeners.add(listener);
  return (): void => void listeners.delete(listener);
}
