// What browsers and Node have beside the language, and a module may use to build an object.

/**
 * @param {any} value
 * @param {Map<object, unknown>} copies of what has been met, so that cycles and sharing are kept
 * @returns {any}
 */
function cloned(value, copies) {
  if (typeof value === "function" || typeof value === "symbol") throw new DOMException("It could not be cloned.", "DataCloneError");
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const kept = (/** @type {any} */ copy) => copies.set(value, copy).get(value);
  if (value instanceof ArrayBuffer) return kept(value.slice(0));
  if (value instanceof Date) return kept(new Date(+value));
  if (value instanceof RegExp) return kept(new RegExp(value));
  if (ArrayBuffer.isView(value)) {
    return kept(Reflect.construct(value.constructor, [cloned(value.buffer, copies), value.byteOffset, Reflect.get(value, "length") ?? value.byteLength]));
  }
  /** @type {any} */
  const copy = kept(value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? value.slice() : {});
  if (value instanceof Map) value.forEach((item, key) => copy.set(cloned(key, copies), cloned(item, copies)));
  else if (value instanceof Set) value.forEach((item) => copy.add(cloned(item, copies)));
  else for (const key of Object.keys(value)) copy[key] = cloned(value[key], copies);
  return copy;
}

class Encoder {
  encoding = "utf-8";

  encode(string = "") {
    return Uint8Array.from(unescape(encodeURIComponent(`${string}`.toWellFormed())), (byte) => byte.charCodeAt(0));
  }
}

class Decoder {
  encoding = "utf-8";

  /** @param {any} [source] */
  decode(source = new ArrayBuffer(0)) {
    const bytes = new Uint8Array(source.buffer ?? source, source.byteOffset, source.byteLength);
    return decodeURIComponent(Array.from(bytes, (byte) => `%${byte.toString(16).padStart(2, "0")}`).join(""));
  }
}

/** @param {string} field of a query */
function nameAndValue(field) {
  const [name, ...rest] = field.replaceAll("+", " ").split("=");
  return [name, rest.join("=")].map(decodeURIComponent);
}

class SearchParameters {
  /** @type {string[][]} */
  #pairs;

  /** @param {any} [source] a query, pairs or a record */
  constructor(source = "") {
    if (typeof source === "string") this.#pairs = source.replace(/^\?/, "").split("&").filter(Boolean).map(nameAndValue);
    else this.#pairs = [...(Symbol.iterator in source ? source : Object.entries(source))].map((it) => it.map(String));
  }

  get size() {
    return this.#pairs.length;
  }

  /** @param {string} name */
  getAll(name) {
    return this.#pairs.filter(([own]) => own === name).map(([, value]) => value);
  }

  /** @param {string} name */
  get(name) {
    return this.getAll(name)[0] ?? null;
  }

  /** @param {string} name */
  has(name) {
    return this.get(name) !== null;
  }

  /** @type {(name: string, value: unknown) => void} */
  append(name, value) {
    this.#pairs.push([`${name}`, `${value}`]);
  }

  /** @param {string} name */
  delete(name) {
    this.#pairs = this.#pairs.filter(([own]) => own !== name);
  }

  /** @type {(name: string, value: unknown) => void} */
  set(name, value) {
    const at = this.#pairs.findIndex(([own]) => own === name);
    this.delete(name);
    this.#pairs.splice(at < 0 ? this.size : at, 0, [`${name}`, `${value}`]);
  }

  /** @param {(value: string, name: string) => void} visit */
  forEach(visit) {
    for (const [name, value] of this.#pairs) visit(value, name);
  }

  entries() {
    return this.#pairs.values();
  }

  keys() {
    return this.#pairs.map(([name]) => name).values();
  }

  values() {
    return this.#pairs.map(([, value]) => value).values();
  }

  [Symbol.iterator]() {
    return this.entries();
  }

  toString() {
    return this.#pairs.map((pair) => pair.map(encodeURIComponent).join("=")).join("&").replaceAll("%20", "+");
  }
}

/** Splits an address as RFC 3986 does in its appendix B. It does not resolve dot segments. */
class Address {
  /**
   * @param {unknown} address
   * @param {unknown} [base]
   */
  constructor(address, base) {
    const isWhole = /^[a-z][\w+.-]*:/i.test(`${address}`);
    if (!isWhole && base === undefined) throw new TypeError("Invalid URL");
    this.href = isWhole ? `${address}` : `${base}`.replace(/[^/]*$/, "") + `${address}`.replace(/^\.?\//, "");
    const [, protocol, host = "", pathname, search = "", hash = ""] = /^([^:]*:?)(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?/s.exec(this.href) ?? [];
    Object.assign(this, { protocol, host, hostname: host.split(":")[0], origin: `${protocol}//${host}`, pathname, search, hash });
    this.searchParams = new SearchParameters(search);
  }

  toString() {
    return this.href;
  }
}

const BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/** @type {(values: number[], from: number, to: number) => number[]} Regroups the bits of some values, and pads the last. */
const regrouped = (values, from, to) =>
  (values.map((value) => value.toString(2).padStart(from, "0")).join("").match(new RegExp(`.{1,${to}}`, "g")) ?? []).map((bits) => parseInt(bits.padEnd(to, "0"), 2));

/** @param {string} bytes */
function toBase64(bytes) {
  const digits = regrouped(Array.from(`${bytes}`, (byte) => byte.charCodeAt(0)), 8, 6).map((digit) => BASE64[digit]);
  return digits.join("").padEnd(4 * Math.ceil(digits.length / 4), "=");
}

/** @param {string} encoded */
function fromBase64(encoded) {
  const digits = Array.from(`${encoded}`.replace(/[\s=]/g, ""), (digit) => BASE64.indexOf(digit));
  return regrouped(digits, 6, 8).slice(0, (6 * digits.length) >> 3).map((byte) => String.fromCharCode(byte)).join("");
}

const randomBelow = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);

/** By their global names. */
export const webGlobals = () => ({
  structuredClone: (/** @type {unknown} */ value) => cloned(value, new Map()),
  atob: fromBase64,
  btoa: toBase64,
  TextEncoder: Encoder,
  TextDecoder: Decoder,
  URLSearchParams: SearchParameters,
  URL: Address,
  location: new Address("http://localhost/"),
  navigator: { userAgent: "Mozilla/5.0", language: "en-US", hardwareConcurrency: 4 },
  crypto: {
    getRandomValues: (/** @type {Uint32Array} */ array) => (array.set(array.map(() => randomBelow(2 ** 32))), array),
    randomUUID: () => "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replaceAll("x", () => randomBelow(16).toString(16)),
  },
  devicePixelRatio: 1,
  innerWidth: 1280,
  innerHeight: 720,
});
