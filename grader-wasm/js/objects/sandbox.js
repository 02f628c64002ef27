// Runs an untrusted module in QuickJS, compiled to WebAssembly.
//
// The engine has a memory of its own, with a ceiling, and is given nothing but the two callbacks below. So the module
// can reach no network, storage or file, and not the JavaScript engine that runs this code. Each module gets a new
// instance, which is left to the garbage collector however it ends.

import variant from "@jitl/quickjs-ng-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { isFatal, lazyModule } from "../module.js";
import { platform } from "../platform.js";

// @ts-expect-error The bundler reads it as text.
export { default as threeCore } from "../../../node_modules/three/build/three.core.min.js" with { type: "text" };

/** @import { QuickJSWASMModule } from "quickjs-emscripten-core" */
/** @typedef {{ three: string, capture: string, seconds: number, bytes: number, polls: number, moduleName: string }} Realm */
/** @typedef {{ json: string, data: Uint8Array } | { cause: "steps" | "time" | "memory" | "crash", line?: number }} Outcome */

const PAGE_BYTES = 65_536;
/** The least memory that the engine starts in. */
const INITIAL_PAGES = 256;
/** About 750 calls. A Chromium worker's own stack overflows between 800 and 1,000, with no line to report. */
const STACK_BYTES = 120 << 10;

const compiled = lazyModule(new URL("./quickjs.wasm", import.meta.url));

/**
 * A function that runs one module.
 * @param {Realm} settings
 * @returns {Promise<(module: string) => Outcome>}
 */
export async function newSandbox({ three, capture, seconds, bytes, polls, moduleName }) {
  const wasmMemory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: bytes / PAGE_BYTES });
  const engine = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule: await compiled(), wasmMemory }));
  return (module) => {
    /** @type {{ line?: number }} */
    const progress = {};
    const run = () => evaluate(engine, { three, capture, seconds, bytes, polls, moduleName }, module, progress);
    try {
      return { ...(platform.within(run, seconds) ?? { cause: "time" }), ...progress };
    } catch (error) {
      if (isFatal(error)) return { cause: "crash", ...progress };
      throw error;
    }
  };
}

/**
 * @param {QuickJSWASMModule} engine
 * @param {Realm} realm
 * @param {string} module
 * @param {{ line?: number }} progress Is kept at the line of the loop that is running.
 * @returns {Outcome}
 */
function evaluate(engine, realm, module, progress) {
  /** @type {Outcome | undefined} */
  let outcome;
  const isOver = () => outcome !== undefined;
  let polls = 0;
  const deadline = performance.now() + 1000 * realm.seconds;
  const sources = new Map([["three", realm.three], [realm.moduleName, module]]);
  const runtime = engine.newRuntime();
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setModuleLoader((name) => sources.get(name) ?? { error: new Error(`could not load module '${name}'`) });
  runtime.setInterruptHandler(() => {
    if (++polls > realm.polls) outcome ??= { cause: "steps" };
    if (performance.now() > deadline) outcome ??= { cause: "time" };
    return isOver();
  });

  const context = runtime.newContext();
  const deliver = context.newFunction("deliver", (json, buffer) => {
    outcome ??= { json: context.getString(json), data: context.getArrayBuffer(buffer).value.slice() };
  });
  const report = context.newFunction("progress", (line) => {
    progress.line = context.getNumber(line) || undefined;
  });
  // The getter is taken before the module can replace it. The loader does not know this script's name.
  const script = `${realm.capture}
    import * as three from "three";
    const bufferOfData = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(Uint8Array.prototype), "buffer").get;
    export const start = (send, progress) => capture(three, () => import("${realm.moduleName}"), {
      deliver: (json, data) => send(json, apply(bufferOfData, data, [])),
      progress,
    });`;
  const start = context.getProp(context.unwrapResult(context.evalCode(script, "capture", { type: "module" })), "start");
  const running = context.unwrapResult(context.callFunction(start, context.undefined, deliver, report));
  while (!isOver() && runtime.hasPendingJob()) runtime.executePendingJobs(1);
  // The capture script catches all that can be caught, so it fails only for want of memory.
  return outcome ?? { cause: context.getPromiseState(running).type === "pending" ? "time" : "memory" };
}
