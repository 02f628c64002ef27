// Starts the app, then has the site kept for offline use.

// Each page preloads its own app.
const preload = document.querySelector("link[rel=modulepreload]");
const app = new URL(preload?.getAttribute("href") ?? "", import.meta.url);
const { default: start } = await import(app.href);
await start();

// Browsers refuse this over plain HTTP and in some private windows, where the site then works online only.
// A reader of the results is spared the download of the grader.
if (!app.pathname.endsWith("plumbline-results.js")) navigator.serviceWorker?.register("service-worker.js").catch(() => {});
