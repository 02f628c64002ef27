// The entry point for Node, whose `fetch` does not read files.

import { readFile } from "node:fs/promises";
import { readAssetsWith } from "./assets.js";

readAssetsWith((url) => readFile(url));

export * from "./index.js";
