// The npm package, packed and installed outside the checkout.

import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { build, createServer } from "vite";
import { expectColour } from "../embed/host.ts";
import { flat } from "../support/links.ts";
import { expect, test as base } from "../support/visits.ts";

const SOURCE = "#version 450\n// π😀\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(gl_FragCoord.x * GAIN); }\n";

const run = (cwd: string, program: string, ...rest: string[]) => execFileSync(program, rest, { cwd, encoding: "utf8", stdio: "pipe" });

/** `project` makes a folder with these files, and the tarball installed. */
const test = base.extend<{ project: (files: Record<string, string>) => Promise<string> }>({
  project: ({ folder }, use) =>
    use(async (files) => {
      const root = await folder({ "package.json": '{ "type": "module" }', ...files });
      const tarball = run(root, "npm", "pack", "--silent", resolve("target/npm")).trim();
      run(root, "npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);
      return root;
    }),
});

test("it compiles in Node, to glslang's words and listing, the element can be imported there, and its types hold", async ({ project }) => {
  const root = await project({
    "shader.frag": SOURCE,
    "use.ts": `import { compile, type Span } from "triptych";
      import "triptych/embed";
      const span: Span | null | undefined = compile("", { stage: "vert" }).diagnostics[0]?.span;
      // @ts-expect-error
      compile("", { stage: "pixel" });
      const embed = document.createElement("triptych-shader");
      embed.uniforms = { gain: 2, tint: [1, 0, 0] };
      embed.addEventListener("triptych-compile", () => embed.problems[0]?.line);
      // @ts-expect-error
      embed.pixel = 3;`,
    "main.js": `import { compile } from "triptych";
      import { showFences } from "triptych/embed";
      showFences();
      const source = ${JSON.stringify(SOURCE)};
      const good = compile(source, { defines: { GAIN: 0.5 } });
      const included = compile('#include "tint.glsl"\\nvoid mainImage(out vec4 c, vec2 p) { c = TINT; }', { files: { "tint.glsl": "#define TINT vec4(1)" } });
      let thrown;
      try { compile(source, { stage: "pixel" }); } catch (error) { thrown = error.message; }
      console.log(JSON.stringify({ good: { ...good, words: [...good.words] }, bad: compile(source, { name: "a.frag" }), included, thrown }));`,
  });
  const { good, bad, included, thrown } = JSON.parse(run(root, "node", "main.js"));
  const body = (listing: string) => listing.slice(listing.indexOf("// Id's")).trimEnd();
  expect(body(good.listing)).toBe(body(run(root, "glslang", "-V", "-H", "-DGAIN=0.5", "shader.frag")));
  const oracle = run(root, "node", "--print", '[...new Uint32Array(new Uint8Array(fs.readFileSync("frag.spv")).buffer)].slice(3).join()');
  expect(good.words.slice(3).join()).toBe(oracle.trim());
  expect(good).toMatchObject({ stage: "frag", dialect: "vulkan", target: "vulkan1.0", diagnostics: [] });
  expect(good.sourceMap.map((span) => span && SOURCE.slice(span.start, span.end))).toContain("gl_FragCoord.x * GAIN");

  const span = { file: "a.frag", line: 4, column: 41, start: SOURCE.indexOf("GAIN"), end: SOURCE.indexOf("GAIN") + 4 };
  expect(bad).toMatchObject({ words: null, listing: null, diagnostics: [{ severity: "error", span }] });
  expect(included).toMatchObject({ dialect: "shadertoy", diagnostics: [] });
  expect(thrown).toContain("`pixel` is not a stage");
  expect(run(root, resolve("node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "use.ts")).toBe("");
});

test("it compiles and embeds in a Vite page, served for development and built", async ({ project, host, profile }) => {
  const root = await project({
    "index.html": `<!doctype html><output></output><triptych-shader><pre>${flat("0, 1, 1")}</pre></triptych-shader>
      <script type="module" src="./main.js"></script>`,
    "main.js": `import { compile } from "triptych";
      import "triptych/embed";
      document.querySelector("output").append(compile(${JSON.stringify(SOURCE)}, { defines: { GAIN: 2 } }).listing);`,
  });
  const page = await (await profile()).newPage();
  const expectWorking = async (url: string) => {
    await page.goto(url);
    await expect(page.locator("output")).toContainText(/EntryPoint Fragment.*FMul/s);
    await expectColour(page.locator("triptych-shader"), [0, 255, 255]);
    await expect(page.locator(".listing-pane")).toContainText("FunctionCall");
  };
  await build({ root, logLevel: "error" });
  await expectWorking((await host(`${root}/dist`)).url);

  const server = await (await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
  await expectWorking(server.resolvedUrls.local[0]).finally(() => server.close());
});
