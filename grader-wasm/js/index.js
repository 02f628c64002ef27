// The package's interface. `types.d.ts` documents it.

import { asFile } from "./files.js";
import { evaluate, loadGrader } from "./grader.js";

/** @import * as api from "./types.js" */

/**
 * @template T
 * @param {api.Request} request
 * @param {(graded: Awaited<ReturnType<typeof evaluate>>) => T} read
 */
async function fromGrade(request, read) {
  const graded = await evaluate(request);
  try {
    return read(graded);
  } finally {
    graded.free();
  }
}

/** @type {typeof api.render} */
export const render = (request, format) => fromGrade(request, (graded) => graded.render(format));

/** @type {typeof api.picture} */
export const picture = (request, options = {}) => fromGrade(request, (graded) => graded.picture(options));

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

/** @type {typeof api.loadSight} */
export async function loadSight(files) {
  return (await import("./sight.js")).loadSight(files);
}
