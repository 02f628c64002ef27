// Grades off the page's thread, and keeps the last grade for its geometry and its other formats.

import { evaluate, loadGrader } from "../../grader-wasm/js/grader.js";

/** @typedef {{ submission: File, reference?: File, kit: File[], task: string | File[], bindings?: File, spec?: File, profile?: "marb" }} Inputs */

/** @type {Awaited<ReturnType<typeof evaluate>> | undefined} */
let graded;
let hasWork = false;

const WARM_UPS = 10;

/** @param {string} stage */
const announce = (stage) => postMessage({ stage });

/** @param {File} file */
async function read(file) {
  const bytes = await file.arrayBuffer().catch((cause) => {
    throw new Error(`${file.name}: cannot read it; if it has changed or moved, choose it again`, { cause });
  });
  return { name: file.name, bytes };
}

/** @param {File[]} files */
const readAll = (files) => Promise.all(files.map(read));

const methods = {
  /** @param {Inputs} inputs */
  async grade(inputs) {
    graded?.free();
    graded = undefined;
    const [submission, reference, kit, task, bindings, spec] = await Promise.all([
      read(inputs.submission),
      inputs.reference && read(inputs.reference),
      readAll(inputs.kit),
      typeof inputs.task === "string" ? inputs.task : readAll(inputs.task),
      inputs.bindings && read(inputs.bindings),
      inputs.spec && read(inputs.spec),
    ]);
    graded = await evaluate({ submission, reference, kit, task, bindings, spec, profile: inputs.profile }, announce);
    return methods.render("json");
  },
  /** @param {string} format */
  render: (format) => graded?.render(format),
  model: () => graded?.model(),
};

addEventListener("message", async ({ data: { id, method, argument } }) => {
  hasWork = true;
  try {
    postMessage({ id, value: await methods[/** @type {keyof typeof methods} */ (method)](argument) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
});

// A browser optimises WebAssembly only once it has run, and never the call that is running. So a few small grades, while
// the user is still choosing files, halve the time of the first large one.
async function warmUp() {
  const [example] = await Promise.all([fetch("examples/assembly/flawed.step"), loadGrader()]);
  const submission = { name: "flawed.step", bytes: await example.arrayBuffer() };
  for (let round = 0; round < WARM_UPS; round++) {
    if (hasWork) return;
    (await evaluate({ submission, task: "practice" })).free();
  }
}

// If the grader cannot load, the first real grade says why.
warmUp().catch(() => {});
