// Brings the reader back to where they were on a results page. The browser cannot: the content arrives after it has tried.

const PREFIX = "plumbline.scroll ";

/** The key of the history entry on show. */
let entry = "";
/** Ends the wait for a page to grow tall enough. */
let waiting = new AbortController();
waiting.abort();

/**
 * Call it on loading and whenever the address changes. A page that was seen before returns to its place.
 * @param {boolean} stays Whether a new page keeps its place, instead of starting from the top.
 */
export function arrive(stays) {
  history.scrollRestoration = "manual";
  waiting.abort();
  if (!history.state?.entry) history.replaceState({ entry: `${Date.now()} ${Math.random()}` }, "");
  entry = history.state.entry;
  addEventListener("scroll", remember, { passive: true });
  const top = stored((storage) => storage.getItem(PREFIX + entry));
  if (top) restore(Number(top));
  else if (stays) remember();
  else scrollTo(0, 0);
}

function remember() {
  if (waiting.signal.aborted && history.state?.entry === entry) stored((storage) => storage.setItem(PREFIX + entry, String(scrollY)));
}

/**
 * Holds a place while the page is built, until the reader does something.
 * @param {number} top
 */
function restore(top) {
  waiting = new AbortController();
  const { signal } = waiting;
  const observer = new ResizeObserver(() => scrollTo(0, top));
  observer.observe(document.body);
  signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => waiting.abort(), { signal, passive: true });
  // A drag of the scroll bar shows only as a scroll to a place that was not asked for.
  const release = () => {
    const furthest = document.documentElement.scrollHeight - innerHeight;
    if (Math.abs(scrollY - Math.min(top, furthest)) <= 1) return;
    waiting.abort();
    remember();
  };
  addEventListener("scrollend", release, { signal });
}

/**
 * A browser that blocks storage throws, and its pages then open at the top.
 * @template T
 * @param {(storage: Storage) => T} use
 */
function stored(use) {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
