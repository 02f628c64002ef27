// Gives an asset the same globals in every engine: a canvas, a seeded generator, a clock that only counts, and network
// functions that do nothing but tell.
import { defineProperty } from "./builtins.js";
import { canvasClasses } from "./canvas.js";

/** @type {(name: string, value: unknown) => void} */
const setGlobal = (name, value) => void defineProperty(globalThis, name, { value, configurable: true, writable: true });

const nothing = () => 0;

/**
 * Stands in for `structuredClone`, on the plain data that assets copy.
 * @param {any} value
 * @returns {any}
 */
function clone(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(clone);
  if (ArrayBuffer.isView(value)) return /** @type {Uint8Array} */ (value).slice();
  if (value instanceof Map) return new Map(clone([...value]));
  if (value instanceof Set) return new Set(clone([...value]));
  return Object.fromEntries(clone(Object.entries(value)));
}

/** A clock and a generator that are set once, so that two calls which use either come out differently. */
function fixChance() {
  const { imul } = Math;
  let seed = 0x2545f491;
  Math.random = () => {
    seed = (imul(seed, 1664525) + 1013904223) | 0;
    return (imul(seed ^ (seed >>> 15), 0x2c1b3c6d) >>> 0) / 4294967296;
  };
  let time = 1.7e12;
  const now = () => (time += 1237);
  Date.now = now;
  /** @type {ProxyHandler<DateConstructor>} */
  const stopped = { construct: (target, given, heir) => Reflect.construct(target, given.length ? given : [now()], heir) };
  setGlobal("Date", new Proxy(Date, stopped));
  setGlobal("performance", { now: () => now() - 1.7e12 });
}

/**
 * Reads CSS colours with Three.js, which knows all but their alpha.
 * @param {any} THREE
 */
function colourParser(THREE) {
  const known = new Map([["transparent", [0, 0, 0, 0]]]);
  return (/** @type {string} */ style) => {
    let parsed = known.get(style);
    if (!parsed) {
      const css = `${style}`.trim();
      const [, model, inside = ""] = /^(rgb|hsl)a?\((.*)\)$/.exec(css) ?? [];
      const [a, b, c, d = 1] = inside.split(/[\s,/]+/).filter(Boolean).map(parseFloat);
      const [, hex, hexAlpha] = /^(#.{6})(..)$/.exec(css) ?? /^(#...)(.)$/.exec(css) ?? [];
      const colour = new THREE.Color(0, 0, 0);
      if (model === "rgb") colour.setRGB(a / 255, b / 255, c / 255);
      else if (model === "hsl") colour.setHSL(a / 360, b / 100, c / 100);
      else colour.setStyle(hex ?? css, THREE.LinearSRGBColorSpace);
      parsed = [colour.r, colour.g, colour.b, hexAlpha ? parseInt(hexAlpha.padEnd(2, hexAlpha), 16) / 255 : d];
      known.set(style, parsed);
    }
    return parsed;
  };
}

/**
 * @param {any} THREE
 * @param {(means: string, address: unknown) => void} reached told of each attempt to load something
 */
export function furnishRealm(THREE, reached) {
  fixChance();
  setGlobal("structuredClone", clone);
  // Three.js's loaders make one as they are built.
  setGlobal("AbortController", class { abort() {} });
  setGlobal("console", new Proxy({}, { get: () => nothing }));
  for (const name of ["Timeout", "Interval"]) for (const verb of ["set", "clear"]) setGlobal(verb + name, nothing);
  for (const name of ["requestAnimationFrame", "cancelAnimationFrame", "addEventListener"]) setGlobal(name, nothing);

  for (const name of ["fetch", "importScripts", "WebSocket", "EventSource", "Worker", "Audio", "FontFace"]) {
    setGlobal(name, function (/** @type {unknown} */ address) {
      reached(name, address);
      return new Promise(nothing);
    });
  }
  class Request {
    /** @type {(method: string, address: unknown) => void} */
    open(_method, address) {
      reached("XMLHttpRequest", address);
    }
    send() {}
    setRequestHeader() {}
    addEventListener() {}
  }
  class Element {
    style = {};
    /** @param {unknown} address */
    set src(address) {
      reached("an image source", address);
    }
    /** @type {(name: string, value: unknown) => void} */
    setAttribute(name, value) {
      if (name === "src") this.src = value;
    }
    addEventListener() {}
    appendChild() {}
  }
  for (const name of Object.keys(THREE).filter((key) => key.endsWith("Loader"))) {
    THREE[name].prototype.load = (/** @type {unknown} */ address) => {
      reached(`${name}.load`, address);
      return name.includes("Texture") ? new THREE.Texture() : undefined;
    };
  }

  const canvas = canvasClasses(colourParser(THREE));
  const createElement = (/** @type {string} */ tag) => (tag === "canvas" ? new canvas.OffscreenCanvas() : new Element());
  const createElementNS = (/** @type {string} */ _space, /** @type {string} */ tag) => createElement(tag);
  const document = { createElement, createElementNS, body: new Element() };
  const globals = { ...canvas, document, XMLHttpRequest: Request, Image: Element, window: globalThis, self: globalThis };
  for (const [name, value] of Object.entries({ ...globals, devicePixelRatio: 1 })) setGlobal(name, value);
}
