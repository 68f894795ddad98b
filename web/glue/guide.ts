// guide.js, which has the service worker keep the guide and all that its examples need.

/** Filling the cache must not compete with the first example. */
const DELAY_MS = 3000;

const script = new URL("service-worker.js", (document.currentScript as HTMLScriptElement).src);

async function keepGuide(): Promise<void> {
  await navigator.serviceWorker.register(script);
  (await navigator.serviceWorker.ready).active?.postMessage("keep the guide");
}

// Outside a secure context, or where storage is blocked, the guide needs the network and nothing else changes.
setTimeout((): void => void keepGuide().catch((): void => {}), DELAY_MS);

export type {};
