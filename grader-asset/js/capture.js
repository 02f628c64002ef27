// Evaluates an asset once, calls it twice, and hands the host what came back.
import { append, apply, defineProperty, list, lookUp, store, stringify, table, text } from "./builtins.js";
import { furnishRealm } from "./realm.js";
import { Arrays, describeTree } from "./snapshot.js";

/** Turns of a loop between reports. A prime, so that reports do not keep step with the asset's own loops. */
const TURNS_PER_REPORT = 1021;
/** Fifty million turns. Filling a texture of 1024 × 1024 with six octaves of noise, twice, takes fifteen million. */
const MAX_REPORTS = 49000;
/** A stack costs microseconds to read, and five times the mesh budget is plenty. */
const MAX_STACKS = 5000;
const Failure = Error;

/**
 * The asset's own lines in an error's stack, innermost first, as lines of the stripped module.
 * @param {any} error
 */
function linesOf(error) {
  const lines = list();
  const frames = `${error?.stack}`.split("plumbline-asset.js:");
  for (let i = 1; i < frames.length; i++) append(lines, parseInt(frames[i]) >>> 0);
  return lines;
}

/**
 * @param {any} THREE the module that the asset imports
 * @param {() => Promise<any>} load imports the asset
 * @param {{deliver: (json: string, data: Uint8Array) => void, progress: (line: number) => void}} host
 */
export async function capture(THREE, load, { deliver, progress }) {
  /** @type {any} */
  const run = { __proto__: null, calls: list(), external: list() };
  const trail = { names: table(), stacks: table(), owners: table() };
  const arrays = new Arrays();
  const { joined } = Arrays.prototype;
  let [reports, stacks, loopLine] = [0, 0, 0];

  /** @type {any} */ (Failure).stackTraceLimit = 48;
  furnishRealm(THREE, (means, address) => {
    if (run.external.length < 20) {
      append(run.external, { __proto__: null, means, address: text(address), stack: linesOf(new Failure()) });
    }
  });

  // Every constructor of a node passes through here. A clone answers to its original's names.
  defineProperty(THREE.Object3D.prototype, "isObject3D", {
    get: () => true,
    set() {
      if (run.calls.length === 0 && stacks++ < MAX_STACKS) store(trail.stacks, this, linesOf(new Failure()));
    },
  });
  const { copy } = THREE.Object3D.prototype;
  THREE.Object3D.prototype.copy = function (/** @type {object} */ source, /** @type {boolean} */ recursive) {
    if (lookUp(trail.names, source)) store(trail.names, this, lookUp(trail.names, source));
    const [inherited, own] = [lookUp(trail.stacks, source) ?? [], lookUp(trail.stacks, this) ?? list()];
    for (let i = 0; i < inherited.length && own.length < 96; i++) append(own, inherited[i]);
    return apply(copy, this, [source, recursive]);
  };

  const hooks = Object.freeze({
    /** @type {(name: string, value: any) => any} */
    name(name, value) {
      if (typeof value === "object" && value !== null && run.calls.length === 0 && !value.isVector3) {
        const [names, earlier] = [list(), lookUp(trail.names, value) ?? []];
        append(names, text(name));
        for (let i = 0; i < earlier.length && i < 4; i++) append(names, earlier[i]);
        store(trail.names, value, names);
      }
      return value;
    },
    /** @param {number} line */
    turn(line) {
      if (reports++ % 16 === 0 && line !== loopLine) progress((loopLine = line >>> 0));
      if (reports <= MAX_REPORTS) return TURNS_PER_REPORT;
      run.stopped ??= { __proto__: null, cause: "steps", line: line >>> 0 };
      throw new Failure("too many steps");
    },
  });
  defineProperty(globalThis, "__plumbline", { value: hooks });

  try {
    const build = (await load()).default;
    run.exported = typeof build;
    if (typeof build === "function") {
      for (let i = 0; i < 2; i++) append(run.calls, describeTree(build(), arrays, trail));
    }
  } catch (error) {
    // With no memory left for an error object, QuickJS throws null.
    const message = error === null ? "InternalError: out of memory" : describeError(error);
    if (message === "InternalError: out of memory") {
      run.stopped ??= { __proto__: null, cause: "memory", line: loopLine || undefined };
    }
    run.thrown = { __proto__: null, message, stack: linesOf(error) };
  }
  deliver(stringify(run), apply(joined, arrays, []));
}

/** @param {unknown} error */
function describeError(error) {
  try {
    return text(`${error}`);
  } catch {
    return "a value that cannot be printed";
  }
}
