// A worker, and the questions that wait for it. It gets one at a time, so that a question that has been withdrawn is
// never begun, and the most urgent goes first.

import type { Reply } from "../worker/main.ts";

export type Ticket = Promise<Uint8Array>;

interface Job {
  readonly request: Uint8Array;
  readonly rank: number;
  /** Whether a worker has died on it already. */
  retried: boolean;
  resolve(answer: Uint8Array): void;
  reject(reason: Error): void;
}

interface Running {
  ticket: Ticket;
  job: Job;
  deadline?: number;
}

/** How long a worker may go on with an answer that nobody wants before it is replaced. */
const PATIENCE_MS = 8000;

function createWorker(): Worker {
  const here = import.meta.url;
  // Bundlers know this form, and take the worker along.
  if (new URL(here).origin === location.origin) return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  // A worker's script must be of the page's origin, but what it imports need not be.
  const script = new Blob([`import ${JSON.stringify(new URL("worker.js", here))};`], { type: "text/javascript" });
  return new Worker(URL.createObjectURL(script), { type: "module" });
}

export class Lane {
  private readonly waiting = new Map<Ticket, Job>();
  private running: Running | undefined;
  private worker: Worker | undefined;

  constructor(private readonly reportDeath: (reason: string) => void) {}

  /** The worker, which is started if there is none. */
  open(): Worker {
    return (this.worker ??= this.start());
  }

  ask(request: Uint8Array, rank: number): Ticket {
    let job!: Job;
    const ticket = new Promise<Uint8Array>((resolve, reject): void => {
      job = { request, rank, retried: false, resolve, reject };
    });
    this.waiting.set(ticket, job);
    queueMicrotask((): void => this.advance());
    return ticket;
  }

  withdraw(ticket: Ticket): void {
    this.waiting.get(ticket)?.resolve(new Uint8Array());
    this.waiting.delete(ticket);
    if (this.running?.ticket === ticket) this.running.deadline = setTimeout((): unknown => this.discardWorker(), PATIENCE_MS);
  }

  private start(): Worker {
    const started = createWorker();
    const died = (reason: string): void => {
      if (this.worker === started) this.recover(reason);
    };
    started.onerror = (event): void => {
      event.preventDefault();
      died(event.message || "its script could not be loaded");
    };
    started.onmessage = ({ data }: MessageEvent<Reply>): void => {
      // A worker that the browser ends sends no event, but its lock is released.
      if ("lock" in data) void navigator.locks.request(data.lock, (): void => died("the browser ended it"));
      else if ("failure" in data) died(data.failure);
      else if (this.worker === started) this.finish()?.job.resolve(data.answer);
    };
    return started;
  }

  private advance(): void {
    const next = [...this.waiting].sort(([, a], [, b]): number => a.rank - b.rank)[0];
    if (this.running || !next) return;
    const [ticket, job] = next;
    this.waiting.delete(ticket);
    this.running = { ticket, job };
    this.open().postMessage(job.request);
  }

  private finish(): Running | undefined {
    const finished = this.running;
    clearTimeout(finished?.deadline);
    this.running = undefined;
    // After a timer, the questions that this answer prompts are among those to choose from.
    setTimeout((): void => this.advance());
    return finished;
  }

  private discardWorker(): Running | undefined {
    this.worker?.terminate();
    this.worker = undefined;
    return this.finish();
  }

  private recover(reason: string): void {
    const lost = this.discardWorker();
    if (lost?.job.retried) lost.job.reject(new Error(reason));
    else if (lost && lost.deadline === undefined) this.waiting.set(lost.ticket, { ...lost.job, retried: true });
    this.reportDeath(reason);
  }
}
