// The page's side of the service worker.

/** Caches this release, and moves to a newer one if that interrupts nobody. Otherwise it calls `announce`. */
async function register(announce: () => void): Promise<void> {
  const workers = navigator.serviceWorker;
  const registration = await workers.register(new URL("service-worker.js", document.baseURI));
  // Only a page that the cache has served can be of an old release.
  if (!workers.controller) return;

  workers.onmessage = announce;
  workers.oncontrollerchange = (): void => location.reload();
  const offer = (): void => {
    if (touched) announce();
    else registration.waiting?.postMessage(null);
  };
  const watch = (): void => {
    const fetching = registration.installing;
    fetching?.addEventListener("statechange", (): void => {
      if (fetching.state === "installed") offer();
    });
  };
  registration.onupdatefound = watch;
  watch();
  if (registration.waiting) offer();
}

let touched = false;
let started = false;

/** How long the cache waits after the first picture, and for one that may never come. */
const [AFTER_PICTURE_MS, WITHOUT_PICTURE_MS] = [1000, 15_000];

/** Called at the start, and again when there is a picture: filling the cache must not compete with what that needs. */
export function keepOffline(hasPicture: boolean, announce: () => void): void {
  if (started) return;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (touched = true), { capture: true });
  const start = (): void => {
    // Outside a secure context, or where storage is blocked, the site needs the network and nothing else changes.
    if (!started) register(announce).catch((): void => {});
    started = true;
  };
  setTimeout(start, hasPicture ? AFTER_PICTURE_MS : WITHOUT_PICTURE_MS);
}
