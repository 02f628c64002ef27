// Serves a folder on loopback, and prints a line when a source changes. `cargo xtask serve` runs it, and rebuilds the folder.

import { watch } from "node:fs";
import { context } from "esbuild";

const SOURCES = ["grader-asset", "grader-canvas", "grader-core", "grader-report", "grader-sight", "grader-wasm", "tasks", "web"];
/** An editor's save, or a checkout, is many changes at once. */
const QUIET_MS = 200;

const [servedir, port] = process.argv.slice(2);
const server = await context({});
const address = await server.serve({ servedir, host: "127.0.0.1", port: Number(port) }).catch((error) => {
  console.error(error.message);
  process.exit(1);
});
console.error(`Serving the site at http://127.0.0.1:${address.port}`);

/** @type {NodeJS.Timeout | undefined} */
let timer;
function report() {
  clearTimeout(timer);
  timer = setTimeout(() => console.log("changed"), QUIET_MS);
}
// A file that goes while it is being looked at is an error, and a change like any other.
for (const folder of SOURCES) watch(folder, { recursive: true }, report).on("error", report);

// The pipe closes however the task ends.
process.stdin.on("end", () => process.exit()).resume();
