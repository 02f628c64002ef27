// Hands a request to the WebAssembly grader. An object goes on to a larger one, which is loaded only then.

import * as bindings from "#wasm/grader.js";
import { asFile, hashed } from "./files.js";
import { loaded, loader } from "./module.js";

/** @import { Object3D, PictureOptions, Request } from "./types.js" */

/** @typedef {Awaited<ReturnType<typeof jobOf>>} Job */
/** @typedef {(stage?: string, share?: number) => void} Announce Hears what is being done, in words for the user, and how much of it is done. With no words, it is the same as before. */

export const loadGrader = loader(bindings, new URL("./grader_bg.wasm", import.meta.url));

/** @param {Request} request */
async function jobOf({ submission, reference, kit, spec, task, bindings: parts, profile }) {
  const named = typeof task === "string";
  const work = isObject3D(submission) ? await fileOfObject(submission) : asFile(submission, "submission");
  const key = reference && asFile(reference, "reference");
  const [hashedWork, hashedKey] = await Promise.all([hashed(work), key && hashed(key)]);
  return {
    submission: hashedWork,
    reference: hashedKey,
    kit: [kit ?? []].flat().map((file) => asFile(file, "each file of kit")),
    spec: spec && asFile(spec, "spec"),
    bindings: parts && asFile(parts, "bindings"),
    taskName: named ? task : undefined,
    taskFiles: named ? [] : [task ?? []].flat().map((file) => asFile(file, "a task that is not a name")),
    profile,
  };
}

/**
 * @param {unknown} value
 * @returns {value is Object3D}
 */
const isObject3D = (value) => Object(value).isObject3D === true;

/** @param {Object3D} object */
async function fileOfObject(object) {
  const { snapshotOf } = await import("../../grader-asset/js/snapshot.js");
  return { name: object.name || "object", bytes: snapshotOf(object) };
}

/**
 * Grades a submission. The caller frees the result.
 * @param {Request} request
 * @param {Announce} [announce]
 */
export async function evaluate(request, announce = () => {}) {
  announce("Loading the grader");
  const [job, call] = await Promise.all([jobOf(request), loadGrader()]);
  announce("Grading");
  const graded = call(job.submission.name, (grader) => grader.grade(job, announce));
  if (graded) return result(call, graded);

  announce("Loading what objects need");
  const objects = await loaded("the object grader", import("./objects/grader.js"));
  return result(...(await objects.gradeObject(job, request, announce)));
}

/**
 * @param {import("./module.js").Call<unknown>} call
 * @param {Pick<bindings.Graded, "render" | "picture" | "model" | "free">} graded
 * @param {string} [answers] An object's answers file.
 */
function result(call, graded, answers) {
  return {
    /** @param {string} format */
    render: (format) => (format === "answers" ? (answers ?? "") : call(`the ${format} report`, () => graded.render(format))),
    /** @param {PictureOptions} options */
    picture: ({ width = 1200, height = 900, findings = false }) =>
      /** @type {Uint8Array<ArrayBuffer>} */ (call("the picture", () => graded.picture(width, height, findings))),
    model: () => call("the 3D view", () => graded.model()),
    free() {
      try {
        graded.free();
      } catch {
        // It went with its instance, in a crash that has been reported.
      }
    },
  };
}
