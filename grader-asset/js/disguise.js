// Keeps the grader's hand out of what `Function.prototype.toString` shows.
import { apply } from "./builtins.js";

/** What `instrument.rs` adds to an asset, and `three_module` to Three.js. */
const ADDED = /typeof \(_value\w{16} = |\) == "object" \? _name\w{16}\(\d+, "(?:[^"\\]|\\.)*", _value\w{16}\) : _value\w{16}|__plumbline\.\w+\([^)]*\),/g;
const HELPER = /_(spread|apply)\w{16}/g;

/**
 * Every function that can be reached from some values through own properties.
 * @param {unknown[]} roots
 */
function functionsIn(roots) {
  const met = new Set(roots);
  for (const value of met) {
    if (Object(value) !== value || value === globalThis) continue;
    for (const { value: own, get, set } of Object.values(Object.getOwnPropertyDescriptors(value))) met.add(own).add(get).add(set);
    if (typeof value === "function") met.add(Object.getPrototypeOf(value));
  }
  return met;
}

/**
 * Makes some stand-ins look built in, and an asset's functions look as they were written.
 * @param {unknown[]} standIns
 */
export function disguise(standIns) {
  /** @type {Set<unknown> | undefined} */
  let builtIn;
  const { replace } = String.prototype;
  const shown = (/** @type {Function} */ toString, /** @type {Function} */ subject) => {
    builtIn ??= functionsIn(standIns);
    if (builtIn.has(subject)) return `function ${subject.name}() { [native code] }`;
    return apply(replace, apply(replace, apply(toString, subject, []), [ADDED, ""]), [HELPER, "_$1"]);
  };
  // oxlint-disable-next-line no-extend-native
  Function.prototype.toString = new Proxy(Function.prototype.toString, /** @type {any} */ ({ __proto__: null, apply: shown }));
}
