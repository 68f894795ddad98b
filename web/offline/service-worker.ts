// Keeps one whole release of the playground in a cache, so that it works offline.

declare const self: ServiceWorkerGlobalScope;
/** Set by scripts/site/bundle.ts: the name of the release's folder, and the paths to keep. */
declare const RELEASE: string;
declare const PATHS: string[];

// Several copies of the site may share an origin, and so its caches.
const FAMILY = `triptych ${self.registration.scope} `;
const CACHE = FAMILY + RELEASE;

/** The files that name a release's folder. */
const ENTRANCES = ["./", "embed-view.js"];

/** Scripts that most visitors never need. They are kept once a page has asked for them. */
const ON_FIRST_USE = ["devices", "speaker", "recorder"];

/** The parts of the wasm that someone with one shader may need. The others, too, are kept once they are asked for. */
const EVERYDAY_PARTS = ["more", "stored", "embed", "rare", "assist", "analysis", "tools"];

/** A split file is named `STEM.PART.wasm`, or has several parts in its name if they share it. */
function isRarePart(path: string): boolean {
  const parts = path.endsWith(".wasm") ? path.split(".").slice(1, -1) : [];
  return parts.length > 0 && !parts.some((part) => EVERYDAY_PARTS.includes(part));
}

async function keep(cache: Cache, path: string): Promise<void> {
  // What is in the release's folder never changes, so the browser's own copy will do.
  const response = await fetch(path, { cache: path.startsWith(RELEASE) ? "default" : "no-cache" });
  if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
  // The host may be halfway through a deployment. The browser then tries again on the next visit.
  if (ENTRANCES.includes(path) && !(await response.clone().text()).includes(RELEASE)) throw new Error(`${path} is of another release`);
  // A new response forgets any redirect, for which a browser would refuse to navigate to it.
  await cache.put(path, new Response(response.body, response));
}

/** What a browser with WebGPU never asks for is left out. */
async function usablePaths(): Promise<string[]> {
  const hasWebGpu = Boolean(await navigator.gpu?.requestAdapter());
  return PATHS.filter((path) => !(hasWebGpu && path.includes("triptych-webgl2")));
}

async function install(): Promise<void> {
  const paths = (await usablePaths()).filter((path) => !isRarePart(path) && !ON_FIRST_USE.some((name) => path.includes(name)));
  const cache = await caches.open(CACHE);
  // A copy of the site may lack the guide, as the npm package's does.
  await Promise.all(paths.map((path) => (path.startsWith("guide/") ? keep(cache, path).catch((): void => {}) : keep(cache, path))));
}

/** The guide's examples use the rare parts too. */
async function keepGuide(asker: ExtendableMessageEvent["source"]): Promise<void> {
  const cache = await caches.open(CACHE);
  await Promise.all((await usablePaths()).map(async (path) => (await cache.match(path, { ignoreVary: true })) ?? keep(cache, path)));
  asker?.postMessage("the guide is kept");
}

async function activate(): Promise<void> {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  const kept = await caches.match(url, { cacheName: CACHE, ignoreVary: true });
  if (kept) return kept;

  const response = await fetch(request);
  if (response.ok && url.startsWith(`${self.registration.scope}${RELEASE}/`)) {
    const cache = await caches.open(CACHE);
    // With storage full the part is not kept, and still works.
    cache.put(url, response.clone()).catch((): void => {});
  }
  return response;
}

/** A page asks for this release in place of its own. Another open page would lose the files that it has yet to load. */
async function takeOver(asker: ExtendableMessageEvent["source"]): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(self.registration.scope)).length <= 1) await self.skipWaiting();
  else asker?.postMessage("not yet");
}

self.oninstall = (event): void => event.waitUntil(install());
self.onactivate = (event): void => event.waitUntil(activate());
self.onmessage = (event): void => event.waitUntil((event.data === "keep the guide" ? keepGuide : takeOver)(event.source));
self.onfetch = (event): void => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(self.registration.scope)) event.respondWith(answer(request));
};

export type {};
