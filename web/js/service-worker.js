// Serves the site from a cache, so that it works offline. Each build has a cache of its own.

/// <reference lib="webworker" />

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{ version: string, eager: string[], lazy: string[] }} */
// @ts-expect-error `assemble.js` defines it.
const build = BUILD;

// Several copies of the site may share an origin.
const prefix = `plumbline ${worker.registration.scope} `;
const cacheName = prefix + build.version;
const known = new Set([...build.eager, ...build.lazy].map((path) => new URL(path, worker.registration.scope).href));

worker.addEventListener("install", (event) => {
  const requests = build.eager.map((path) => new Request(path, { cache: "no-cache" }));
  event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll(requests)));
  void worker.skipWaiting();
});

worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname.replace(/\/index\.html$/, "/");
  if (event.request.method !== "GET" || !known.has(url)) return;
  // `plumbline board --site` replaces the front page within one build, so the host is asked for that first.
  const fresh = url === worker.registration.scope ? fetch(url, { cache: "no-cache" }) : undefined;
  event.respondWith(fresh?.catch(() => cachedOrFetched(url)) ?? cachedOrFetched(url));
});

async function takeOver() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== cacheName);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} url */
async function cachedOrFetched(url) {
  const cache = await caches.open(cacheName);
  const cached = await cache.match(url);
  if (cached) return cached;
  const response = await fetch(url, { cache: "no-cache" });
  // A full disk must not cost the page its answer.
  if (response.ok) await cache.put(url, response.clone()).catch(() => {});
  return response;
}
