// Grades an object. A Three.js module is first run in the sandbox.

import * as bindings from "#wasm/objects.js";
import { asFile } from "../files.js";
import { Crash, loaded, loader } from "../module.js";

/** @import { Announce, Job } from "../grader.js" */
/** @import { Request, Sight } from "../types.js" */
/** @typedef {import("../module.js").Call<typeof bindings>} Call */

const loadGrader = loader(bindings, new URL("./objects_bg.wasm", import.meta.url));

/**
 * @param {Job} job
 * @param {Request} request
 * @param {Announce} announce
 * @returns {Promise<[Call, bindings.Graded, string | undefined]>} The last is the answers file.
 */
export async function gradeObject(job, { sight, answers, replies }, announce) {
  const { name, bytes } = job.submission;
  const call = await loadGrader();
  const text = call(name, (grader) => grader.asset_source(name, bytes));
  const snapshot = text === undefined ? undefined : await snapshotOfModule(call, name, text, announce);
  announce("Grading");
  const eyes = { answers: answers && asFile(answers, "answers").bytes, replies };
  let pictures = 0;
  /** @type {Sight["logits"] | undefined} */
  const logits = sight && ((pixels, texts) => (announce(`Looking at picture ${++pictures}`), sight.logits(pixels, texts)));
  /** @type {string | undefined} */
  let kept;
  const graded = call(name, (grader) => grader.grade({ ...job, snapshot }, announce, eyes, logits, (/** @type {string} */ file) => (kept = file)));
  if (!graded) throw new Error(`${job.taskName}: no built-in task has that name`);
  return [call, graded, kept];
}

/** Most built-in tasks are for objects, so only this module has them all. */
export async function tasks() {
  const call = await loadGrader();
  return call("the list of tasks", (grader) => grader.tasks());
}

/**
 * @param {Call} call
 * @param {string} name
 * @param {string} text
 * @param {Announce} announce
 */
async function snapshotOfModule(call, name, text, announce) {
  const { newSandbox, threeCore } = await loaded("the sandbox", import("./sandbox.js"));
  const readsShaders = call(name, (grader) => grader.reads_shaders(text));
  const shaders = readsShaders ? (await loaded("Three.js's shaders", import("./shaders.js"))).default : "";
  const realm = call(name, (grader) => grader.realm(threeCore, shaders));
  const run = await newSandbox(realm).finally(() => realm.free());
  announce("Running the module");
  try {
    return call(name, (grader) => {
      const session = new grader.Session(text);
      const module = session.module();
      const stopped = module === undefined ? undefined : run(module, (topic, json, data) => session.receive(topic, json, data));
      if (stopped) session.stop(stopped.cause, stopped.stack ?? "");
      return session.snapshot();
    });
  } catch (error) {
    // Absurdly nested text overflows the parser's stack, which is the module's failure and not the grader's.
    if (error instanceof Crash) return call(name, (grader) => grader.crash_snapshot());
    throw error;
  }
}
