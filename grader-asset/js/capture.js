// Evaluates an asset once, calls it twice, and hands the host what came back.
import { beginAudit, isGenuine, scriptIn } from "./audit.js";
import { append, apply, list, lookUp, split, store, stringify, table, text } from "./builtins.js";
import { imageOf } from "./canvas.js";
import { furnishRealm } from "./realm.js";
import { Arrays, describeTree } from "./snapshot.js";
import { applyLong, spreadLong } from "./spread.js";

/** A stack costs microseconds to read, and five times the mesh budget is plenty. */
const MAX_STACKS = 5000;
/** A line that names more values than this is in a hot loop, and they are not parts. */
const MAX_NAMINGS = 1100;
const MAX_FRAMES = 48;
const MAX_EXTERNAL = 20;
/** @type {any} */
const Failure = Error;
const { parseInt: leadingNumber } = Number;

/**
 * The asset's own lines in an error's stack, innermost first, as lines of the stripped module.
 * @param {any} error
 */
function linesOf(error) {
  const [lines, frames] = [list(), split(`${error?.stack}`, "asset.js:")];
  for (let i = 1; i < frames.length; i++) append(lines, leadingNumber(frames[i]) >>> 0);
  return lines;
}

/** The asset's lines on the stack now. */
function here() {
  const { stackTraceLimit, prepareStackTrace } = Failure;
  Failure.stackTraceLimit = MAX_FRAMES;
  Failure.prepareStackTrace = undefined;
  const error = new Failure();
  Failure.stackTraceLimit = stackTraceLimit;
  Failure.prepareStackTrace = prepareStackTrace;
  return linesOf(error);
}

/** @param {unknown} error */
function describeError(error) {
  try {
    // With no memory left for an error object, QuickJS throws null.
    return error === null ? "InternalError: out of memory" : text(`${error}`);
  } catch {
    return "a value that cannot be printed";
  }
}

/**
 * Notes which variables hold each object, and which lines make each node, until told to stop.
 * @param {any} hooks those that `three_module` put in Three.js
 */
function traceOrigins(hooks) {
  const [names, stacks, namings] = [table(), table(), list()];
  let [isTracing, stackCount] = [true, 0];
  hooks.made = (/** @type {object} */ node) => isTracing && stackCount++ < MAX_STACKS && store(stacks, node, here());
  // A clone answers to its original's names.
  hooks.copied = (/** @type {object} */ node, /** @type {object} */ source) => {
    if (lookUp(names, source)) store(names, node, lookUp(names, source));
    const [inherited, own] = [lookUp(stacks, source) ?? [], lookUp(stacks, node) ?? list()];
    for (let i = 0; i < inherited.length && own.length < 2 * MAX_FRAMES; i++) append(own, inherited[i]);
  };
  /** @type {(site: number, name: string, value: object | null) => unknown} */
  const name = (site, label, value) => {
    if (isTracing && value !== null && (namings[site] = (namings[site] ?? 0) + 1) <= MAX_NAMINGS) {
      store(names, value, { __proto__: null, label, earlier: lookUp(names, value) });
    }
    return value;
  };
  // The asset's first statement calls this, so that its own code finds no trace of the hooks.
  hooks.take = () => (Reflect.deleteProperty(globalThis, "__plumbline"), [name, spreadLong, applyLong]);

  /** @param {unknown} object */
  const variablesOf = (object) => {
    const variables = list();
    for (let it = lookUp(names, object); it && variables.length < 5; it = it.earlier) append(variables, text(it.label));
    return variables;
  };
  /** @param {ReturnType<typeof describeTree>["met"]} met */
  return (met) => {
    isTracing = false;
    const origins = { __proto__: null, nodes: list(), stacks: list(), geometries: list(), materials: list() };
    for (let i = 0; i < met.nodes.length; i++) {
      origins.nodes[i] = variablesOf(met.nodes[i]);
      origins.stacks[i] = lookUp(stacks, met.nodes[i]) ?? list();
    }
    for (let i = 0; i < met.geometries.length; i++) {
      const { parameters: made } = met.geometries[i];
      origins.geometries[i] = variablesOf(lookUp(names, met.geometries[i]) ? met.geometries[i] : (made?.path ?? made?.shapes ?? made?.points));
    }
    for (let i = 0; i < met.materials.length; i++) origins.materials[i] = variablesOf(met.materials[i]);
    return origins;
  };
}

/**
 * @param {any} THREE the module that the asset imports
 * @param {any} shaders Three.js's other module, or an empty one
 * @param {() => Promise<any>} load imports the asset
 * @param {(topic: string, json: string, data: ArrayBuffer) => ArrayBuffer} send to `Session::receive`
 * @returns {() => boolean} takes the next step, and says whether there is another
 */
export function capture(THREE, shaders, load, send) {
  /** @type {any} */
  const run = { __proto__: null, external: list(), scripted: list() };
  const nothing = new ArrayBuffer(0);
  const tell = (/** @type {string} */ topic, /** @type {unknown} */ value, data = nothing) => send(topic, stringify(value), data);
  const hooks = Reflect.get(globalThis, "__plumbline");
  hooks.furnish(shaders);
  const originsOf = traceOrigins(hooks);
  furnishRealm(THREE, {
    Proxy: beginAudit(THREE),
    paint: (request, pixels = nothing) => send("canvas", request, pixels),
    reached(means, address) {
      if (run.external.length < MAX_EXTERNAL) append(run.external, { __proto__: null, means, address: text(address), stack: here() });
    },
    deferred: (means) => (run.deferred ??= means),
  });

  const { joined } = Arrays.prototype;
  const [owners, shown] = [table(), list()];
  const sight = {
    owners,
    isEdited: (/** @type {any} */ material) => !isGenuine(material.onBeforeCompile),
    canvasOf(/** @type {unknown} */ image) {
      const number = imageOf(image);
      if (number !== undefined) append(shown, number);
      return number;
    },
  };
  /** @type {any} */
  let loaded;
  /** @type {unknown} */
  let result;
  /** @param {unknown} error */
  const fail = (error) => (run.thrown = { __proto__: null, message: describeError(error), stack: linesOf(error) });
  const build = () => {
    if (!loaded) return void (run.waits = true);
    const exported = loaded.default;
    run.exported = typeof exported;
    if (typeof exported === "function") result = exported();
  };
  const describe = () => {
    const arrays = new Arrays();
    const { call, met } = describeTree(result, arrays, sight);
    tell("call", call, apply(joined, arrays, []));
    return met;
  };
  const describeFirst = () => {
    const met = describe();
    for (let i = 0; i < met.nodes.length; i++) {
      const through = scriptIn(met.nodes[i]);
      if (through) append(run.scripted, { __proto__: null, node: i, through });
    }
    tell("origins", originsOf(met));
    tell("shown", shown);
  };

  // The host runs what promises have queued between the steps, as a browser would before it draws.
  const steps = [() => load().then((module) => (loaded = { __proto__: null, default: module.default }), fail), build, describeFirst, build, describe];
  let taken = 0;
  return () => {
    try {
      if (!run.thrown) steps[taken++]();
    } catch (error) {
      fail(error);
    }
    tell("run", run);
    return taken < steps.length && !run.thrown && (taken === 1 || run.exported === "function");
  };
}
