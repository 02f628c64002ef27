// Grades off the page's thread, and keeps the last grade for its geometry and its other formats.

import { evaluate, loadGrader } from "../../grader-wasm/js/grader.js";
import { Unloaded } from "../../grader-wasm/js/module.js";
import { openSight } from "./weights.js";

/** @typedef {{ submission: File, reference?: File, kit: File[], task: string | File[], bindings?: File, answers?: File, replies?: Record<string, boolean>, hasSight?: boolean, spec?: File, profile?: "marb" }} Inputs */

/** @type {Awaited<ReturnType<typeof evaluate>> | undefined} */
let graded;
/** @type {import("../../grader-wasm/js/types.js").Sight | undefined} */
let sight;
let hasWork = false;
/** @type {{ stage?: string, share?: number }} */
let announced = {};

const WARM_UPS = 10;
/** A STEP file says what it is in so many bytes, which spares reading a large one twice. */
const HEAD_BYTES = 1 << 16;
const PICTURE_SIZE = { width: 640, height: 480 };

/** @type {import("../../grader-wasm/js/grader.js").Announce} */
function announce(stage = announced.stage, exactShare = undefined) {
  // The page is told of whole percents, however many steps the work has.
  const share = exactShare && Math.floor(100 * exactShare) / 100;
  if (stage !== announced.stage || share !== announced.share) postMessage((announced = { stage, share }));
}

/**
 * @param {File} file
 * @param {number} [length] How much of its start to read, if not all.
 */
async function read(file, length) {
  const bytes = await file.slice(0, length).arrayBuffer().catch((cause) => {
    throw new Error(`${file.name}: cannot read it; if it has changed or moved, choose it again`, { cause });
  });
  return { name: file.name, bytes: new Uint8Array(bytes) };
}

/** @param {File[]} files */
const readAll = (files) => Promise.all(files.map((file) => read(file)));

/** @param {Inputs} inputs */
async function requestOf(inputs) {
  const [submission, reference, kit, task, bindings, answers, spec] = await Promise.all([
    read(inputs.submission),
    inputs.reference && read(inputs.reference),
    readAll(inputs.kit),
    typeof inputs.task === "string" ? inputs.task : readAll(inputs.task),
    inputs.bindings && read(inputs.bindings),
    inputs.answers && read(inputs.answers),
    inputs.spec && read(inputs.spec),
  ]);
  const { profile, replies, hasSight } = inputs;
  return { submission, reference, kit, task, bindings, answers, spec, profile, replies, sight: hasSight ? sight : undefined };
}

const methods = {
  /** @param {File} file */
  async identify(file) {
    announce("Loading the grader");
    const call = await loadGrader();
    announce("Reading the files");
    call(file.name, (grader) => grader.check_size(file.name, file.size));
    const head = await read(file, HEAD_BYTES);
    if (call(file.name, (grader) => grader.is_step(head.bytes))) return "Solids";
    const { name, bytes } = await read(file);
    return call(name, (grader) => grader.identify(name, bytes));
  },
  /**
   * The names of the files in which a STEP file keeps parts.
   * @param {File} file
   */
  async externalFiles(file) {
    const [{ name, bytes }, call] = await Promise.all([read(file), loadGrader()]);
    return call(name, (grader) => grader.external_files(name, bytes));
  },
  /** @param {File[]} picked */
  async loadSight(picked) {
    sight ??= await openSight(picked, announce);
  },
  /**
   * The URL of a picture of a submission, which lasts as long as this worker.
   * @param {Inputs} inputs
   */
  async picture(inputs) {
    const alone = await evaluate(await requestOf(inputs));
    const png = alone.picture(PICTURE_SIZE);
    alone.free();
    return URL.createObjectURL(new Blob([png], { type: "image/png" }));
  },
  /** @param {Inputs} inputs */
  async grade(inputs) {
    graded?.free();
    graded = undefined;
    graded = await evaluate(await requestOf(inputs), announce);
    return methods.render("json");
  },
  /** @param {string} format */
  render: (format) => graded?.render(format),
  model: () => graded?.model(),
};

addEventListener("message", async ({ data: { id, method, argument } }) => {
  hasWork = true;
  announced = {};
  try {
    postMessage({ id, value: await methods[/** @type {keyof typeof methods} */ (method)](argument) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error), isUnloaded: error instanceof Unloaded });
  }
});

// A browser optimises WebAssembly only once it has run, and never the call that is running. So a few small grades, while
// the user is still choosing files, halve the time of the first large one.
async function warmUp() {
  const [example] = await Promise.all([fetch("examples/assembly/flawed.step"), loadGrader()]);
  const submission = { name: "flawed.step", bytes: await example.arrayBuffer() };
  for (let round = 0; round < WARM_UPS; round++) {
    // A small grade never leaves the current task, so a message could not arrive before the last.
    await new Promise((resolve) => setTimeout(resolve));
    if (hasWork) return;
    (await evaluate({ submission, task: "practice" })).free();
  }
}

// If the grader cannot load, the first real grade says why.
(self.name === "grader" ? warmUp() : loadGrader()).catch(() => {});
