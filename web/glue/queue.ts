// Where a page's questions go. One worker answers them all, until a module is so large that lowering or running it
// would keep the next keystroke's compile waiting. Such work goes to a second one.

import { Lane, type Ticket } from "./lane.ts";

/** The first rank, in web/protocol, whose answer the typing does not wait for. */
const BACKGROUND_RANK = 2;
/** The module of some 300 lines. */
const LARGE_BYTES = 64 * 1024;

const listeners = new Set<(reason: string) => void>();
const [usual, heavy] = [new Lane(reportDeath), new Lane(reportDeath)];

function reportDeath(reason: string): void {
  for (const listener of listeners) listener(reason);
}

/** Starts the worker before it is needed, so that its wasm loads beside the app's. */
export function warmWorker(): void {
  usual.open();
}

export function ask(request: Uint8Array, rank: number): Ticket {
  return (rank >= BACKGROUND_RANK && request.length > LARGE_BYTES ? heavy : usual).ask(request, rank);
}

/** The promise settles at once, with no answer, unless a worker has begun on it. */
export function withdraw(ticket: Ticket): void {
  for (const lane of [usual, heavy]) lane.withdraw(ticket);
}

/** Returns the function that stops listening. */
export function onWorkerRestart(listener: (reason: string) => void): () => void {
  listeners.add(listener);
  return (): void => void listeners.delete(listener);
}
