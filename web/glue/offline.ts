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

export function keepOffline(announce: () => void): void {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (touched = true), { capture: true });
  // Outside a secure context, or where storage is blocked, the site needs the network and nothing else changes.
  register(announce).catch((): void => {});
}
