// Gives an asset the same globals in every engine: a canvas, a seeded generator, a clock that only counts, and network
// functions that do nothing but tell.
import { defineProperty } from "./builtins.js";
import { canvasClasses } from "./canvas.js";
import { disguise } from "./disguise.js";
import { Matrix, Point } from "./geometry.js";
import { webGlobals } from "./web.js";

/** @type {unknown[]} */
const standIns = [];

/** @type {(name: string, value: unknown) => void} */
function setGlobal(name, value) {
  standIns.push(value);
  defineProperty(globalThis, name, { value, configurable: true, writable: true });
}

const nothing = () => 0;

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
  standIns.push(Math.random, Proxy.revocable);
  /** @type {ProxyHandler<DateConstructor>} */
  const stopped = { construct: (target, given, heir) => Reflect.construct(target, given.length ? given : [now()], heir) };
  setGlobal("Date", new Proxy(Date, stopped));
  setGlobal("performance", { now: () => now() - 1.7e12 });
}

/**
 * @param {any} THREE
 * @param {object} host
 * @param {ProxyConstructor} host.Proxy
 * @param {Parameters<typeof canvasClasses>[0]} host.paint
 * @param {(means: string, address: unknown) => void} host.reached told of each attempt to load something
 * @param {(means: string) => void} host.deferred told of code that is left to run later
 */
export function furnishRealm(THREE, { Proxy: WatchedProxy, paint, reached, deferred }) {
  fixChance();
  Reflect.deleteProperty(globalThis, "InternalError");
  // Three.js's loaders make one as they are built.
  setGlobal("AbortController", class { abort() {} });
  setGlobal("console", new Proxy({}, { get: () => nothing }));
  setGlobal("Proxy", WatchedProxy);
  for (const name of ["setTimeout", "setInterval", "requestAnimationFrame"]) setGlobal(name, () => (deferred(name), 0));
  for (const name of ["clearTimeout", "clearInterval", "cancelAnimationFrame", "addEventListener", "removeEventListener"]) {
    setGlobal(name, nothing);
  }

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
    standIns.push(THREE[name].prototype.load);
  }

  const canvas = canvasClasses(paint);
  const createElement = (/** @type {string} */ tag) => (tag === "canvas" ? new canvas.OffscreenCanvas() : new Element());
  const createElementNS = (/** @type {string} */ _space, /** @type {string} */ tag) => createElement(tag);
  const document = { createElement, createElementNS, body: new Element(), fonts: { ready: Promise.resolve() } };
  const globals = { ...canvas, document, XMLHttpRequest: Request, Image: Element, window: globalThis, self: globalThis };
  const geometry = { DOMMatrix: Matrix, DOMMatrixReadOnly: Matrix, DOMPoint: Point };
  for (const [name, value] of Object.entries({ ...globals, ...geometry, ...webGlobals() })) setGlobal(name, value);
  disguise(standIns);
}
