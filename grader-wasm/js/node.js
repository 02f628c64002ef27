// The entry point for Node, whose `fetch` does not read files, and which can stop running code.

import { readFile } from "node:fs/promises";
import { runInNewContext } from "node:vm";
import { platform } from "./platform.js";

platform.compile = async (url) => WebAssembly.compile(await readFile(url));

platform.within = (work, seconds) => {
  try {
    return runInNewContext("work()", { work }, { timeout: 1000 * seconds });
  } catch (error) {
    if (Object(error).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
};

export * from "./index.js";
