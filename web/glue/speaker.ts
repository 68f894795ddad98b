// Plays blocks of samples through Web Audio. This is fetched when a click first asks for sound.

/** web/app/src/sound/speaker.rs declares the same members. Times are seconds on the clock of `now`. */
export class Speaker {
  readonly #context: AudioContext;
  readonly #sources = new Set<AudioBufferSourceNode>();

  constructor(context: AudioContext) {
    this.#context = context;
  }

  /** It is `undefined` until the device runs. */
  get now(): number | undefined {
    return this.#context.state === "running" ? this.#context.currentTime : undefined;
  }

  /** `samples` are left and right in turn. If `start` has passed, so have the first of them. */
  play(samples: Float32Array, start: number): void {
    const context = this.#context;
    const buffer = context.createBuffer(2, samples.length / 2, context.sampleRate);
    for (const channel of [0, 1]) {
      const side = buffer.getChannelData(channel);
      for (let at = 0; at < side.length; at++) side[at] = samples[2 * at + channel] ?? 0;
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.addEventListener("ended", (): void => void this.#sources.delete(source));
    source.connect(context.destination);
    // A source cannot start in the past, and one that started late would overlap the next.
    const late = Math.max(0, Math.ceil((context.currentTime + context.baseLatency - start) * context.sampleRate) / context.sampleRate);
    source.start(start + late, late);
    this.#sources.add(source);
  }

  stop(): void {
    for (const source of this.#sources) source.stop();
    this.#sources.clear();
  }

  close(): void {
    void this.#context.close();
  }
}
