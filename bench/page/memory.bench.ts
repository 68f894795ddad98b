// The worker's wasm memory over many edits. Wasm memory never shrinks, so each figure is a peak.

import { CONTEXT, expect, Playground, test } from "../../e2e/support/playground.ts";
import { shader } from "./shader.ts";

const CHECKPOINTS = [100, 1000, 10_000];
/** Stands in a name and in a constant. Each edit puts its own number there. */
const SERIAL = "77777";

function recordQuestions(): void {
  globalThis.questions = [];
  globalThis.Worker = class extends Worker {
    postMessage(request) {
      globalThis.questions.push(request);
      globalThis.ask ??= (question) =>
        new Promise((answered) => {
          this.addEventListener("message", ({ data }) => answered(data), { once: true });
          super.postMessage(question);
        });
      super.postMessage(request);
    }
  };
}

/** Asks what the page asked for a good edit, or each fifth time for one with an error, with no two sources alike. */
async function replay({ good, broken, serial, from, to }): Promise<void> {
  for (let edit = from; edit < to; edit += 1) {
    for (const question of edit % 5 === 0 ? broken : good) {
      const renumbered = question.replaceAll(serial, String(10_000 + edit));
      const reply = await globalThis.ask(Uint8Array.from(renumbered, (byte: string) => byte.charCodeAt(0)));
      if (!reply.answer) throw new Error(reply.failure);
    }
  }
}

async function kibibytes(): Promise<number> {
  const { memory } = await (await import(new URL("triptych-worker.js", location.href).href)).default();
  return memory.buffer.byteLength / 1024;
}

test("memory over many edits", async ({ browser }) => {
  const page = await (await browser.newContext(CONTEXT)).newPage();
  await page.addInitScript(recordQuestions);
  await page.goto("./");
  const play = new Playground(page);
  await play.load(shader(10));

  const record = async (text: string, status: string) => {
    await page.evaluate(() => (globalThis.questions = []));
    await play.paste(text);
    await expect.poll(() => page.evaluate(() => globalThis.questions.length)).toBeGreaterThan(0);
    await expect(play.canvas).toHaveAttribute("data-status", status);
    return page.evaluate(() => globalThis.questions.map((bytes) => String.fromCharCode(...bytes)));
  };
  const text = shader(20).replaceAll("wave", `wave${SERIAL}`).replace("0.25", `0.${SERIAL}`);
  const good = await record(text, "drawn");
  const broken = await record(`${text} unknown${SERIAL} x;`, "failed");

  let from = 0;
  for (const to of CHECKPOINTS) {
    await page.evaluate(replay, { good, broken, serial: SERIAL, from, to });
    console.log(`after ${(from = to)} edits of up to ${good.length} questions: ${await page.workers()[0].evaluate(kibibytes)} KiB`);
  }
});
