// Starts the first page, then has the site kept for offline use.

import start from "#wasm/plumbline-web.js";
import { startEarly } from "./host.js";

startEarly("grader");
startEarly("clerk");
await start();

// Browsers refuse this over plain HTTP and in some private windows, where the site then works online only.
navigator.serviceWorker?.register("service-worker.js").catch(() => {});
