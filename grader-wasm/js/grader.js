// Runs the WebAssembly grader.

import init, * as wasm from "#wasm/grader.js";
import { lazyModule } from "./assets.js";
import { asFile } from "./files.js";

/** @import { Request } from "./types.js" */

const compiled = lazyModule(new URL("./grader_bg.wasm", import.meta.url));

/** @type {Promise<unknown> | undefined} */
let started;

/**
 * Calls the grader. After a crash its memory cannot be trusted, so the next call gets a new instance.
 * @template T
 * @param {string} subject What to blame for a crash.
 * @param {(grader: typeof wasm) => T} work
 * @returns {Promise<T>}
 */
export async function withGrader(subject, work) {
  const module = await compiled();
  await (started ??= init({ module_or_path: module }));
  try {
    return work(wasm);
  } catch (cause) {
    if (!(cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError)) throw cause;
    wasm.__wbg_reset_state();
    throw new Error(`${subject}: the grader ran out of memory or crashed (${cause.message})`, { cause });
  }
}

/**
 * Grades a submission. The caller frees the result.
 * @param {Request} request
 * @param {(stage: string) => void} [announce] Hears what is being done, in words for the user.
 */
export async function evaluate({ submission, reference, kit, spec, task, profile }, announce) {
  const named = typeof task === "string";
  const job = {
    submission: asFile(submission, "submission"),
    reference: reference && asFile(reference, "reference"),
    kit: [kit ?? []].flat().map((file) => asFile(file, "each file of kit")),
    spec: spec && asFile(spec, "spec"),
    taskName: named ? task : undefined,
    taskFiles: named ? [] : [task ?? []].flat().map((file) => asFile(file, "a task that is not a name")),
    profile,
  };
  announce?.("Loading the grader");
  return withGrader(job.submission.name, (grader) => {
    announce?.("Grading");
    return grader.grade(job);
  });
}
