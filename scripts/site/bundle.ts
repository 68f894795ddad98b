// Usage: bundle.ts PARTS OUT
// Makes the site in OUT from the TypeScript, the styles, and the wasm that has been built in PARTS.
//
// The app, the workers and the renderer work only with others of their own build. So they all lie in one folder that is
// named for their content, and find each other by relative URLs. No cache can then hand a page a file of another
// release. Beside that folder lie the few files whose addresses never change.

import { build, type BuildOptions } from "esbuild";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { notices } from "./notices.ts";

/** Contents by name. */
type Files = Map<string, Buffer>;

const [partsFolder = "", out = ""] = process.argv.slice(2);

/** The scripts of a release. Their imports of each other stay, so that each is loaded once and only if it is needed. */
const SCRIPTS = {
  main: "web/glue/main.ts",
  glue: "web/glue/glue.ts",
  devices: "web/glue/devices.ts",
  folders: "web/glue/folders.ts",
  speaker: "web/glue/speaker.ts",
  recorder: "web/glue/recorder.ts",
  worker: "web/worker/main.ts",
  renderer: "web/renderer/renderer.ts",
  "embed-view": "web/embed/view.ts",
};

/** The editor's tools load later, as `editor-tools.js`. What the two share becomes `editor-chunk.js`. */
const EDITOR: BuildOptions = { entryPoints: { editor: "web/editor/index.ts" }, splitting: true, chunkNames: "editor-[name]" };

const SCRIPT_PATHS = [...Object.keys(SCRIPTS), "editor", "editor-chunk"].map((name) => `./${name}.js`);

/** The scripts that belong to no release, and lead to one. */
const LOADERS = {
  start: "web/glue/start.ts",
  embed: "web/embed/script.ts",
  "embed-frame": "web/embed/frame.ts",
  guide: "web/glue/guide.ts",
};

/** Every source file that has gone into the site. */
const sources = new Set<string>();

async function bundle(options: BuildOptions): Promise<Files> {
  const { outputFiles, metafile } = await build({
    bundle: true,
    minify: true,
    format: "esm",
    target: ["es2022", "chrome123", "firefox120", "safari17.5"],
    external: [...SCRIPT_PATHS, "./triptych-*"],
    outdir: out,
    ...options,
    write: false,
    metafile: true,
  });
  // A package can disable its modules for Node, which are then listed although nothing is read.
  for (const source of Object.keys(metafile.inputs).filter((path) => !path.startsWith("(disabled):"))) sources.add(source);
  return new Map(outputFiles.map(({ path, contents }) => [basename(path), Buffer.from(contents)]));
}

/** The wasm of each part, and the script that wasm-bindgen wrote for it. */
async function wasmParts(): Promise<Files> {
  const files: Files = new Map();
  for (const part of readdirSync(partsFolder).filter((name) => name !== "package")) {
    const folder = join(partsFolder, part);
    const script = await bundle({
      entryPoints: [join(folder, `triptych-${part}.js`)],
      // The loader of the split files imports the script that it is bundled into.
      external: SCRIPT_PATHS,
      logOverride: { "duplicate-object-key": "silent" },
    });
    for (const [name, content] of script) files.set(name, content);
    for (const name of readdirSync(folder).filter((each) => each.endsWith(".wasm"))) files.set(name, readFileSync(join(folder, name)));
  }
  return files;
}

async function releaseFiles(): Promise<Files> {
  const embedStyles = await bundle({ entryPoints: ["web/styles/embed.css"] });
  return new Map([
    ...(await wasmParts()),
    ...(await bundle({ entryPoints: SCRIPTS, define: { STYLES: JSON.stringify(String(embedStyles.get("embed.css"))) } })),
    ...(await bundle(EDITOR)),
    ...(await bundle({ entryPoints: ["web/styles/page.css"], loader: { ".svg": "copy" }, assetNames: "[name]" })),
  ]);
}

/** What mdBook has written to OUT, by the addresses that the service worker keeps it under. */
function guideFiles(): Files {
  const names = readdirSync(join(out, "guide"), { recursive: true, encoding: "utf8" }).filter((name) => /\.(html|css|js|svg)$/.test(name));
  return new Map(names.sort().map((name) => [`guide/${name.replace(/^index\.html$/, "")}`, readFileSync(join(out, "guide", name))]));
}

function digest(contents: Buffer[]): string {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, 12);
}

function write(path: string, content: Buffer | string): void {
  mkdirSync(dirname(join(out, path)), { recursive: true });
  writeFileSync(join(out, path), content);
}

const pagePath = join(partsFolder, "app/index.html");
if (!existsSync(pagePath)) {
  console.error("error: the app has not been built in this mode: name it among the parts");
  process.exit(1);
}

const trunkPage = readFileSync(pagePath);
const release = await releaseFiles();
const loaders = await bundle({ entryPoints: LOADERS, format: "iife" });
loaders.set("embed.html", readFileSync("web/embed/embed.html"));
const guide = guideFiles();
const folder = `release-${digest([trunkPage, ...release.values(), ...loaders.values(), ...guide.values()])}`;
loaders.set("embed-view.js", Buffer.from(`export * from "./${folder}/embed-view.js";\n`));

const files = new Map(loaders);
for (const [name, content] of release) files.set(`${folder}/${name}`, content);
for (const [path, content] of files) write(path, content);

let page = String(trunkPage).replace(/(?<=(?:href|src)=")[^"]+/g, (name) => (release.has(name) ? `${folder}/${name}` : name));
// Only under `trunk serve` does the page have an inline script, which reloads it after each build.
const reloadNonce = /<script nonce="([^"]+)"/.exec(page)?.[1];
if (reloadNonce) page = page.replace("script-src", `script-src 'nonce-${reloadNonce}'`);
write("index.html", page);

// A cache would hide those builds, so there the service worker keeps nothing.
const kept = reloadNonce ? { release: "none", paths: [] } : { release: folder, paths: ["./", ...files.keys(), ...guide.keys()] };
const serviceWorker = await bundle({
  entryPoints: ["web/offline/service-worker.ts"],
  format: "iife",
  define: { RELEASE: JSON.stringify(kept.release), PATHS: JSON.stringify(kept.paths) },
});
for (const [name, content] of serviceWorker) write(name, content);

write("licences.txt", notices(sources));
