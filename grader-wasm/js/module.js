// Starts a WebAssembly module when it is first needed, and again after it crashes.

import { platform } from "./platform.js";

/** What the grader throws when it dies, as opposed to when it refuses an input. */
export class Crash extends Error {}

/** What the grader throws when one of its own files cannot be loaded. */
export class Unloaded extends Error {}

/**
 * Waits for part of the grader to load.
 * @template T
 * @param {string | URL} what
 * @param {Promise<T>} loading
 */
export function loaded(what, loading) {
  return loading.catch((cause) => {
    throw new Unloaded(`cannot load ${what}: ${cause.message}`, { cause });
  });
}

/**
 * Runs some work on a module. After a crash its memory cannot be trusted, so the next call gets a new instance.
 * @template Exports
 * @typedef {<T>(subject: string, work: (exports: Exports) => T) => T} Call
 */

/**
 * @template {{ default(options: { module_or_path: WebAssembly.Module }): Promise<unknown>, __wbg_reset_state(): void }} Exports
 * @param {Exports} bindings What wasm-bindgen generated.
 * @param {URL} url
 * @returns {() => Promise<Call<Exports>>}
 */
export function loader(bindings, url) {
  const compiled = lazyModule(url);
  /** @type {Promise<unknown> | undefined} */
  let started;
  return async () => {
    const module = await compiled();
    await (started ??= loaded(url, bindings.default({ module_or_path: module })));
    return (subject, work) => {
      try {
        return work(bindings);
      } catch (cause) {
        if (!isFatal(cause)) throw cause;
        bindings.__wbg_reset_state();
        throw new Crash(`${subject}: the grader ran out of memory or crashed (${cause.message})`, { cause });
      }
    };
  };
}

/**
 * Whether WebAssembly trapped or overflowed the stack, which Firefox calls an `InternalError`.
 * @param {unknown} error
 * @returns {error is Error}
 */
export function isFatal(error) {
  return error instanceof Error && ["RuntimeError", "RangeError", "InternalError"].includes(error.name);
}

/**
 * Compiles a module when it is first asked for. A failure is not remembered: the network may come back.
 * @param {URL} url
 * @returns {() => Promise<WebAssembly.Module>}
 */
export function lazyModule(url) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let module;
  return () =>
    (module ??= loaded(url, platform.compile(url)).catch((error) => {
      module = undefined;
      throw error;
    }));
}
