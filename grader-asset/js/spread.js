// Calls with more arguments than the 65,535 that QuickJS allows, for the functions that are given such lists.
import { apply } from "./builtins.js";

const CHUNK = 60_000;
const { push, unshift, slice: sliceOfList } = Array.prototype;
const { max, min } = Math;
const { fromCharCode } = String;

/**
 * `method.apply(self, given)`.
 * @param {Function} method
 * @param {unknown} self
 * @param {ArrayLike<unknown>} [given]
 */
export function applyLong(method, self, given) {
  if (!given || given.length <= CHUNK) return apply(method, self, given ?? []);
  const chunks = [];
  for (let at = 0; at < given.length; at += CHUNK) chunks.push(apply(sliceOfList, given, [at, at + CHUNK]));
  const results = (/** @type {unknown[][]} */ ordered) => ordered.map((chunk) => apply(method, self, chunk));
  if (method === push) return results(chunks).pop();
  if (method === unshift) return results(chunks.toReversed()).pop();
  if (method === max || method === min) return apply(method, self, results(chunks));
  return method === fromCharCode ? results(chunks).join("") : apply(method, self, given);
}

/**
 * `self[name](...given)`.
 * @type {(self: any, name: string, given: unknown[]) => unknown}
 */
export const spreadLong = (self, name, given) => (given.length <= CHUNK ? apply(self[name], self, given) : applyLong(self[name], self, given));
