// Keeps one whole release of the playground in a cache. Files are never updated one by one: the UI, the worker and the
// renderer only work with others of their own build.

declare const self: ServiceWorkerGlobalScope;
/** Set by web/bundle: a checksum of the release, and the paths of its files one to a line. */
declare const RELEASE: string;
declare const FILES: string;

// Several copies of the site may share an origin, and so its caches.
const FAMILY = `triptych ${self.registration.scope} `;
const CACHE = FAMILY + RELEASE.trim();

async function install(): Promise<void> {
  const hasWebGpu = Boolean(await navigator.gpu?.requestAdapter());
  const paths = ["./", ...FILES.trim().split("\n")].filter((path) => !(hasWebGpu && path.includes("webgl")));
  const cache = await caches.open(CACHE);
  const keep = async (path: string): Promise<void> => {
    const response = await fetch(path, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${path} gave status ${response.status}`);
    // A new response forgets any redirect, for which a browser would refuse to navigate to it.
    await cache.put(path, new Response(response.body, response));
  };
  await Promise.all(paths.map(keep));
}

async function activate(): Promise<void> {
  const earlier = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(earlier.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const url = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

/** A page asks for this release in place of its own. Another open page would be left with parts of both. */
async function takeOver(asker: ExtendableMessageEvent["source"]): Promise<void> {
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(self.registration.scope)).length <= 1) await self.skipWaiting();
  else asker?.postMessage("not yet");
}

self.oninstall = (event): void => event.waitUntil(install());
self.onactivate = (event): void => event.waitUntil(activate());
self.onmessage = (event): void => event.waitUntil(takeOver(event.source));
self.onfetch = (event): void => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(self.registration.scope)) event.respondWith(answer(request));
};

export type {};
