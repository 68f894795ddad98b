import { serve, SITE } from "./server.ts";

/** Serves the site for the whole run. Workers read its address from the environment. */
export default async function setup(): Promise<() => Promise<void>> {
  const server = await serve(SITE);
  process.env.TRIPTYCH_URL = server.url;
  return () => server.close();
}
