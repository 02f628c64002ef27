// Runs an untrusted module in QuickJS, compiled to WebAssembly.
//
// The engine has a memory of its own, with a ceiling, and is given nothing but the one callback below. So the module
// can reach no network, storage or file, and not the JavaScript engine that runs this code. Each module gets a new
// instance, which is left to the garbage collector however it ends.

import variant from "@jitl/quickjs-ng-wasmfile-release-sync";
import { newQuickJSWASMModuleFromVariant, newVariant } from "quickjs-emscripten-core";
import { isFatal, lazyModule } from "../module.js";
import { platform } from "../platform.js";

// @ts-expect-error The bundler reads it as text.
export { default as threeCore } from "../../../node_modules/three/build/three.core.min.js" with { type: "text" };

/** @import { QuickJSWASMModule } from "quickjs-emscripten-core" */
/** @typedef {{ three: string, shaders: string, shadersName: string, capture: string, seconds: number, bytes: number, polls: number, moduleName: string }} Realm */
/** @typedef {(topic: string, json: string, data: Uint8Array) => Uint8Array} Receive Answers the capture script. */
/** @typedef {{ cause: "steps" | "time" | "memory" | "crash", stack?: string }} Stopped */

const PAGE_BYTES = 65_536;
/** The least memory that the engine starts in. */
const INITIAL_PAGES = 256;
/** About 750 calls. A Chromium worker's own stack overflows between 800 and 1,000, with no line to report. */
const STACK_BYTES = 120 << 10;

/** How long past the limit the engine has to stop by itself and say where it was. */
const GRACE_SECONDS = 2;

const compiled = lazyModule(new URL("./quickjs.wasm", import.meta.url));

/**
 * A function that runs one module, and says why if it had to be stopped.
 * @param {Realm} settings
 * @returns {Promise<(module: string, receive: Receive) => Stopped | undefined>}
 */
export async function newSandbox({ three, shaders, shadersName, capture, seconds, bytes, polls, moduleName }) {
  const realm = { three, shaders, shadersName, capture, seconds, bytes, polls, moduleName };
  const wasmMemory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: bytes / PAGE_BYTES });
  const engine = await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmModule: await compiled(), wasmMemory }));
  return (module, receive) => {
    try {
      const ended = platform.within(() => ({ stopped: evaluate(engine, realm, module, receive) }), seconds + GRACE_SECONDS);
      return ended ? ended.stopped : { cause: "time" };
    } catch (error) {
      if (isFatal(error)) return { cause: "crash" };
      throw error;
    }
  };
}

/**
 * @param {QuickJSWASMModule} engine
 * @param {Realm} realm
 * @param {string} module
 * @param {Receive} receive
 * @returns {Stopped | undefined}
 */
function evaluate(engine, realm, module, receive) {
  /** @type {Stopped["cause"] | undefined} */
  let cause;
  const isStopped = () => cause !== undefined;
  let polls = 0;
  const deadline = performance.now() + 1000 * realm.seconds;
  const sources = new Map([["three", realm.three], [realm.shadersName, realm.shaders], [realm.moduleName, module]]);
  const runtime = engine.newRuntime();
  runtime.setMaxStackSize(STACK_BYTES);
  runtime.setModuleLoader((name) => sources.get(name) ?? { error: new Error(`could not load module '${name}'`) });
  runtime.setInterruptHandler(() => {
    if (++polls > realm.polls) cause ??= "steps";
    if (performance.now() > deadline) cause ??= "time";
    return isStopped();
  });

  const context = runtime.newContext();
  /** @type {{ error: unknown } | undefined} What the grader threw, which must not reach the module as its own error. */
  let failure;
  const send = context.newFunction("send", (topic, json, buffer) => {
    try {
      const answer = context.getArrayBuffer(buffer).consume(({ value }) => receive(context.getString(topic), context.getString(json), value));
      return context.newArrayBuffer(answer.buffer);
    } catch (error) {
      [failure, cause] = [{ error }, "crash"];
      return context.undefined;
    }
  });
  // The loader does not know this script's name.
  const start = context.getProp(context.unwrapResult(context.evalCode(realm.capture, "main.js", { type: "module" })), "start");
  const step = context.unwrapResult(context.callFunction(start, context.undefined, send));
  for (let more = true; more; ) {
    const result = context.callFunction(step, context.undefined);
    let { error } = result;
    while (!error && !isStopped() && runtime.hasPendingJob()) ({ error } = runtime.executePendingJobs(1));
    if (failure) throw failure.error;
    // The capture script catches all else that can be caught.
    if (error || cause) return { cause: cause ?? "memory", stack: error && `${context.dump(error)?.stack}` };
    more = context.dump(context.unwrapResult(result));
  }
  return undefined;
}
