// The package's interface. `types.d.ts` documents it.

import { asFile } from "./files.js";
import { evaluate, withGrader } from "./grader.js";

/** @import * as api from "./types.js" */

/** @type {typeof api.render} */
export async function render(request, format) {
  const graded = await evaluate(request);
  return withGrader(`the ${format} report`, () => {
    try {
      return graded.render(format);
    } finally {
      graded.free();
    }
  });
}

/** @type {typeof api.grade} */
export async function grade(request) {
  return JSON.parse(await render(request, "json"));
}

/** @type {typeof api.inspect} */
export async function inspect(file) {
  const { name, bytes } = asFile(file, "the file");
  return JSON.parse(await withGrader(name, (grader) => grader.inspect(name, bytes)));
}

/** @type {typeof api.tasks} */
export function tasks() {
  return withGrader("the list of tasks", (grader) => grader.tasks());
}
