// Runs in Chromium: loads the two compilers, and times them.

export interface Shader {
  stage: string;
  text: string;
}

/** Whether the shader was accepted. */
type Compile = (shader: Shader) => boolean;

const ROUNDS = 5;
const BATCH_MILLISECONDS = 4;
const STAGES: Record<string, string> = { vert: "vertex", frag: "fragment", comp: "compute" };

// Held in variables, so that the bundler leaves these imports to the browser.
const [OURS, THEIRS] = ["/ours/browser.js", "/theirs/glslang.js"];

const LOADERS = {
  async triptych(): Promise<Compile> {
    const { compile } = await import(OURS);
    return ({ stage, text }) => compile(text, { stage, dialect: "vulkan", target: "vulkan1.0" }).words !== null;
  },
  async glslang(): Promise<Compile> {
    const glslang = await (await import(THEIRS)).default();
    return ({ stage, text }) => {
      try {
        return stage in STAGES && glslang.compileGLSL(text, STAGES[stage], false).length > 0;
      } catch {
        return false;
      }
    };
  },
};

export type Compiler = keyof typeof LOADERS;
const loaded: Partial<Record<Compiler, Compile>> = {};

function milliseconds(compile: Compile, shader: Shader, runs: number): number | null {
  const start = performance.now();
  for (let run = 0; run < runs; run++) if (!compile(shader)) return null;
  return (performance.now() - start) / runs;
}

/** From before the import to the first words. */
export async function first(compiler: Compiler, shader: Shader): Promise<number> {
  const start = performance.now();
  if (!(await LOADERS[compiler]())(shader)) throw new Error(`${compiler} refuses the shader`);
  return performance.now() - start;
}

/** Our best round and theirs, taken in turns; `null` if either refuses. */
export async function warm(shader: Shader): Promise<[number, number] | null> {
  const ours = (loaded.triptych ??= await LOADERS.triptych());
  const theirs = (loaded.glslang ??= await LOADERS.glslang());
  const best: [number, number] = [Infinity, Infinity];
  for (let round = 0; round <= ROUNDS; round++) {
    for (const side of [1, 0] as const) {
      const runs = round === 0 ? 2 : Math.ceil(BATCH_MILLISECONDS / Math.max(best[side], 0.005));
      const time = milliseconds(side === 0 ? ours : theirs, shader, runs);
      if (time === null) return null;
      // The first round only sizes the batches.
      best[side] = round <= 1 ? time : Math.min(best[side], time);
    }
  }
  return best;
}
