/** The service worker. It serves one release whole, from the first visit's files. */

import { cacheNames, clientsClaim } from "workbox-core";
import { addRoute, getCacheKeyForURL, type PrecacheEntry, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";

declare const self: Window & { __WB_MANIFEST: PrecacheEntry[]; skipWaiting(): void };

const CATALOG = new URL("catalog.json", self.location.href).href;
const CATALOG_PATIENCE_MS = 1500;

/**
 * A teacher's course differs from the game only in its catalog, so the host is asked for that file
 * on each visit. A catalog of another release is left for that release's own service worker.
 */
async function currentCatalog(): Promise<Response> {
  const cache = await caches.open(cacheNames.precache);
  const key = getCacheKeyForURL(CATALOG) as string;
  const kept = await cache.match(key);
  if (!kept) return fetch(CATALOG);
  try {
    const signal = AbortSignal.timeout(CATALOG_PATIENCE_MS);
    const fresh = await fetch(CATALOG, { cache: "no-cache", signal });
    if ((await releaseOf(fresh)) !== (await releaseOf(kept))) return kept;
    await cache.put(key, fresh.clone());
    return fresh;
  } catch {
    return kept;
  }
}

async function releaseOf(catalog: Response): Promise<string> {
  return (await catalog.clone().json()).release;
}

precache(self.__WB_MANIFEST);
registerRoute(({ url }) => url.href === CATALOG, currentCatalog);
// Shared links pick up tracking parameters, and must still open offline.
addRoute({ ignoreURLParametersMatching: [/./] });
clientsClaim();

self.addEventListener("message", (event) => {
  if (event.data?.type === "SKIP_WAITING") self.skipWaiting();
});
