// Keeps a tab's job in IndexedDB while the tab shows another of the site's pages, or reloads after a deploy.
//
// Nothing is stored until then. A job goes when its tab changes or reloads it, or at any visit a day later.

const DATABASE = "plumbline";
const STORE = "jobs";
const KEPT_MS = 24 * 60 * 60 * 1000;
/** In `sessionStorage`: when this tab parked its job, which is the job's key; and that the page reloaded itself. */
const [TICKET, RENEWED] = ["plumbline.parked", "plumbline.renewed"];

let wasRenewed = false;

/**
 * @template T
 * @param {(store: IDBObjectStore) => IDBRequest<T>} work
 * @returns {Promise<T>}
 */
function inStore(work) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE);
    opening.addEventListener("upgradeneeded", () => opening.result.createObjectStore(STORE));
    opening.addEventListener("error", reject);
    opening.addEventListener("success", () => {
      const transaction = opening.result.transaction(STORE, "readwrite");
      const request = work(transaction.objectStore(STORE));
      transaction.addEventListener("complete", () => resolve(request.result));
      transaction.addEventListener("abort", reject);
      opening.result.close();
    });
  });
}

/** @param {unknown} job */
async function park(job) {
  const ticket = Number(sessionStorage.getItem(TICKET) ?? Date.now());
  await inStore((store) => store.put(job, ticket));
  sessionStorage.setItem(TICKET, String(ticket));
}

async function forget() {
  const ticket = sessionStorage.getItem(TICKET);
  sessionStorage.removeItem(TICKET);
  if (ticket) await inStore((store) => store.delete(Number(ticket)));
}

// Browsers that block storage throw, and have nothing to forget.
export const discard = () => void forget().catch(() => {});

/** The job that this tab left behind, unless the user has reloaded the page. */
export async function parked() {
  wasRenewed = sessionStorage.getItem(RENEWED) !== null;
  sessionStorage.removeItem(RENEWED);
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (navigation?.type === "reload" && !wasRenewed) await forget();
  if (!(await indexedDB.databases()).some(({ name }) => name === DATABASE)) return undefined;
  await inStore((store) => store.delete(IDBKeyRange.upperBound(Date.now() - KEPT_MS)));
  return inStore((store) => store.get(Number(sessionStorage.getItem(TICKET))));
}

/**
 * Follows a link. If the job cannot be stored, the link opens beside it.
 * @param {unknown} job
 * @param {string} url
 */
export function leave(job, url) {
  park(job).then(() => location.assign(url), () => open(url));
}

/**
 * Reloads the page as the site now stands, if the site can be reached and that has not been tried.
 * @param {unknown} job
 */
export async function renew(job) {
  if (wasRenewed) return false;
  await fetch("service-worker.js", { cache: "no-store" });
  const registration = await navigator.serviceWorker?.getRegistration();
  await registration?.update();
  const newest = registration?.installing ?? registration?.waiting ?? registration?.active;
  if (newest) await settled(newest);
  await park(job);
  sessionStorage.setItem(RENEWED, "");
  location.reload();
  return true;
}

/**
 * Waits until a service worker has taken over, or failed to.
 * @param {ServiceWorker} worker
 */
function settled(worker) {
  return new Promise((resolve) => {
    const check = () => ["activated", "redundant"].includes(worker.state) && resolve(undefined);
    worker.addEventListener("statechange", check);
    check();
  });
}
