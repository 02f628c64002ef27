// The built-ins that the snapshot relies on, taken before an asset can replace them. Lists and records have no
// prototype, so that nothing an asset adds to `Array.prototype` or `Object.prototype` reaches them.

export const { defineProperty, setPrototypeOf } = Object;
export const { isArray } = Array;
export const { stringify } = JSON;
export const { apply, construct } = Reflect;
export const Bytes = Uint8Array;
const Table = WeakMap;
const Doubles = Float64Array;

/**
 * A method as a function whose first argument is `this`.
 * @param {any} method
 * @returns {(...parameters: any[]) => any}
 */
const detached = (method) => Function.prototype.call.bind(method);

const typedArray = Object.getPrototypeOf(Uint8Array.prototype);
/** @param {PropertyKey} key */
const typedArrayGetter = (key) => detached(Object.getOwnPropertyDescriptor(typedArray, key)?.get);

export const arrayTypeOf = typedArrayGetter(Symbol.toStringTag);
export const byteLengthOf = typedArrayGetter("byteLength");
export const copyInto = detached(typedArray.set);
export const lookUp = detached(WeakMap.prototype.get);
export const store = detached(WeakMap.prototype.set);
const slice = detached(String.prototype.slice);
export const split = detached(String.prototype.split);
export const lookUpGetter = detached(Reflect.get(Object.prototype, "__lookupGetter__"));
export const bufferOf = typedArrayGetter("buffer");
const byteOffsetOf = typedArrayGetter("byteOffset");
const wellFormed = detached(String.prototype.toWellFormed);

/** @returns {WeakMap<object, any>} */
export const table = () => new Table();

/** @returns {any[]} */
export const list = () => setPrototypeOf([], null);

/**
 * Adds to a list, and returns the index.
 * @param {any[]} items
 * @param {unknown} item
 */
export function append(items, item) {
  items[items.length] = item;
  return items.length - 1;
}

/**
 * The first `count` entries as numbers.
 * @param {ArrayLike<any>} values
 * @param {number} count
 */
export function numbers(values, count) {
  const copy = list();
  for (let i = 0; i < count; i++) copy[i] = +values[i];
  return copy;
}

/**
 * Any value as a short string that UTF-8 can hold.
 * @param {unknown} value
 * @returns {string}
 */
export const text = (value) => (value ? wellFormed(slice(`${value}`, 0, 300)) : "");

/**
 * The bytes of a typed array.
 * @param {ArrayBufferView} array
 */
export const viewOf = (array) => new Bytes(bufferOf(array), byteOffsetOf(array), byteLengthOf(array));

/**
 * A copy of the bytes of a typed array.
 * @param {ArrayBufferView} array
 */
export function bytesOf(array) {
  const copy = new Bytes(byteLengthOf(array));
  copyInto(copy, viewOf(array));
  return copy;
}

/** @param {ArrayBuffer} buffer */
export const numbersIn = (buffer) => new Doubles(buffer);
