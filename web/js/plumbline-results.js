// Starts the results pages. They are not kept for offline use, which spares a reader the download of the grader.

import start from "#wasm/plumbline-results.js";

await start();
