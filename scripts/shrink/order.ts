// gzip only sees 32 KB back, so a wasm file packs better if each function follows those that it resembles.

/** Functions are alike if they share runs of this many bytes. */
const RUN = 6;
/** A run that more functions hold is always within reach, and says nothing. */
const MOST_HOLDERS = 100;
/** A function's pull halves with this many bytes after it. */
const HALF_LIFE = 15_000;

/** For each body, the holders of each of its runs. */
function sharers(bodies: Buffer[]): number[][][] {
  const holders = new Map<string, number[]>();
  return bodies.map((body, index) => {
    const lists: number[][] = [];
    for (let at = 0; at + RUN <= body.length; at += 1) {
      const run = body.toString("latin1", at, at + RUN);
      const list = holders.get(run) ?? holders.set(run, []).get(run)!;
      if (list.at(-1) === index) continue;
      list.push(index);
      lists.push(list);
    }
    return lists;
  });
}

/** Greedily takes the function that has most in common, for its size, with the last ones taken. */
export function order(bodies: Buffer[]): number[] {
  const runs = sharers(bodies);
  const weights = runs.map((lists) => (lists.length + 20) ** -0.7);
  const pulls = new Float64Array(bodies.length);
  const left = new Set(bodies.keys());
  const taken: number[] = [];
  // Strengthening each new pull weakens all the earlier ones. A double has the range for 10 MB.
  let strength = 1;
  while (left.size > 0) {
    let [best, most] = [0, -1];
    for (const each of left) {
      const appeal = pulls[each]! * weights[each]!;
      if (appeal > most) [best, most] = [each, appeal];
    }
    left.delete(best);
    taken.push(best);
    strength *= 2 ** (bodies[best]!.length / HALF_LIFE);
    for (const list of runs[best]!) {
      if (list.length <= MOST_HOLDERS) for (const holder of list) pulls[holder]! += strength / list.length;
    }
  }
  return taken;
}
