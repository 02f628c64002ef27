// The package's interface. `types.d.ts` documents it.

import { asFile } from "./files.js";
import { evaluate, loadGrader } from "./grader.js";

/** @import * as api from "./types.js" */

/** @type {typeof api.render} */
export async function render(request, format) {
  const graded = await evaluate(request);
  try {
    return graded.render(format);
  } finally {
    graded.free();
  }
}

/** @type {typeof api.grade} */
export async function grade(request) {
  return JSON.parse(await render(request, "json"));
}

/** @type {typeof api.inspect} */
export async function inspect(file) {
  const { name, bytes } = asFile(file, "the file");
  const call = await loadGrader();
  return JSON.parse(call(name, (grader) => grader.inspect(name, bytes)));
}

/** @type {typeof api.tasks} */
export async function tasks() {
  return (await import("./objects/grader.js")).tasks();
}
