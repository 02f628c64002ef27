// A 2D canvas that records commands. The host paints them, with the crate `plumbline-canvas`, when pixels are wanted.
import { Bytes, bufferOf, bytesOf, lookUp, numbersIn, store, stringify, table } from "./builtins.js";
import { Matrix, matrixOf } from "./geometry.js";
import { CanvasPath, Path, commandsOf, requireRadius, spell } from "./path.js";

/** @import { Command } from "./path.js" */

/** Commands are handed over in batches of about this many, so that the engine does not hold them all. */
const BATCH = 20_000;
/** Stands for a `maxWidth` that was not given. */
const UNLIMITED = 1e9;
/** The properties that `save` keeps. */
const DEFAULTS = {
  fillStyle: "#000000",
  strokeStyle: "#000000",
  lineWidth: 1,
  lineCap: "butt",
  lineJoin: "miter",
  miterLimit: 10,
  lineDashOffset: 0,
  globalAlpha: 1,
  globalCompositeOperation: "source-over",
  imageSmoothingEnabled: true,
  shadowBlur: 0,
  shadowColor: "rgba(0, 0, 0, 0)",
  shadowOffsetX: 0,
  shadowOffsetY: 0,
  filter: "none",
  font: "10px sans-serif",
  textAlign: "start",
  textBaseline: "alphabetic",
  letterSpacing: "0px",
};
const METRICS = ["width", "actualBoundingBoxLeft", "actualBoundingBoxRight", "actualBoundingBoxAscent", "actualBoundingBoxDescent", "fontBoundingBoxAscent", "fontBoundingBoxDescent"];

/** @type {(request: string, pixels?: ArrayBuffer) => ArrayBuffer} */
let painter;
/** The number and the commands of each canvas. */
const canvases = table();
let canvasCount = 0;
/** The commands of each gradient and pattern. */
const styles = table();
/** For questions that are about no canvas. */
const spare = { id: 0, commands: /** @type {Command[]} */ ([]) };

/** @type {(canvas: typeof spare, question: Command, pixels?: ArrayBuffer) => ArrayBuffer} */
function ask({ id, commands }, question, pixels) {
  const request = `[${id},${stringify(commands)},${stringify(question)}]`;
  commands.length = 0;
  return painter(request, pixels);
}

/**
 * The number by which the host knows what a canvas shows now, if it is one.
 * @param {unknown} image
 * @returns {number | undefined}
 */
export const imageOf = (image) => lookUp(canvases, image) && numbersIn(ask(lookUp(canvases, image), ["image", []]))[0];

/** @type {(css: unknown) => Uint8Array} */
const colourOf = (css) => new Bytes(ask(spare, ["colour", [], `${css}`]));

/** @type {(style: unknown) => unknown} */
function serialised(style) {
  const [red, green, blue, alpha] = typeof style === "string" ? colourOf(style) : [];
  if (alpha === 255) return `#${((1 << 24) | (red << 16) | (green << 8) | blue).toString(16).slice(1)}`;
  return alpha === undefined ? style : `rgba(${red}, ${green}, ${blue}, ${+(alpha / 255).toFixed(2)})`;
}

class Pixels {
  colorSpace = "srgb";

  /** @param {any[]} given a width and a height, which the data may precede */
  constructor(...given) {
    const data = typeof given[0] === "object" ? given.shift() : undefined;
    this.width = Math.abs(Math.trunc(given[0]));
    this.height = Math.abs(Math.trunc(given[1] ?? data.length / 4 / this.width));
    if (!(this.width * this.height > 0)) throw new DOMException("The width or the height is 0.", "IndexSizeError");
    this.data = data ?? new Uint8ClampedArray(this.width * this.height * 4);
  }
}

class Gradient {
  /** @param {number[]} numbers */
  constructor(numbers) {
    if (!numbers.every(Number.isFinite)) throw new TypeError("The provided double value is non-finite.");
    store(styles, this, [["gradient", numbers]]);
  }

  /** @type {(offset: number, colour: string) => void} */
  addColorStop(offset, colour) {
    if (!(offset >= 0 && offset <= 1)) throw new DOMException(`The offset (${offset}) is outside [0, 1].`, "IndexSizeError");
    if (colourOf(colour).length === 0) throw new DOMException(`'${colour}' could not be parsed as a color.`, "SyntaxError");
    const commands = lookUp(styles, this);
    let at = commands.length;
    while (at > 1 && commands[at - 1][1][0] > offset) at--;
    commands.splice(at, 0, ["addColorStop", [+offset], `${colour}`]);
  }
}

class Pattern {
  /**
   * @param {number} image
   * @param {string} repetition
   */
  constructor(image, repetition) {
    store(styles, this, [["pattern", [image, ...matrixOf()], repetition]]);
  }

  /** @param {object} [transform] */
  setTransform(transform) {
    const [[name, [image], repetition]] = lookUp(styles, this);
    store(styles, this, [[name, [image, ...matrixOf(transform)], repetition]]);
  }
}

class Context extends CanvasPath {
  #commands = commandsOf(this);
  /** @type {any} */
  #state = { ...DEFAULTS };
  /** @type {object[]} */
  #saved = [];
  #canvas;

  static {
    for (const [name, initial] of Object.entries(DEFAULTS)) {
      const [isColour, isText] = [/Style|Color/.test(name), typeof initial === "string"];
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        /** @this {Context} */
        get() {
          return isColour ? serialised(this.#state[name]) : this.#state[name];
        },
        /** @this {Context} */
        set(value) {
          if (this.#state[name] === value) return;
          this.#state[name] = value;
          this.#commands.push(isText ? [name, [], `${value}`] : [name, [+value]]);
        },
      });
    }
  }

  /** @param {Canvas} canvas */
  constructor(canvas) {
    super();
    this.#canvas = canvas;
    store(canvases, canvas, { id: ++canvasCount, commands: this.#commands });
  }

  get canvas() {
    return this.#canvas;
  }

  /** @param {Command} question */
  #ask(question) {
    return ask(lookUp(canvases, this.#canvas), question);
  }

  /** @type {(style: unknown, command: Command) => void} */
  #paint(style, command) {
    // A command that is ignored would leave its gradient to the next.
    if (typeof style === "object" && command[1].every(Number.isFinite)) this.#commands.push(...(lookUp(styles, style) ?? []));
    if (this.#commands.push(command) > BATCH) this.#ask(["colour", []]);
  }

  /**
   * Takes an optional path off the front of a call's arguments.
   * @param {any[]} given
   */
  #afterPath(given) {
    if (given[0] instanceof Path) spell(this.#commands, given.shift());
    return given;
  }

  reset() {
    [this.#state, this.#saved] = [{ ...DEFAULTS }, []];
    this.#commands.length = 0;
    this.#commands.push(["resize", [this.#canvas.width, this.#canvas.height]]);
  }

  save() {
    this.#saved.push({ ...this.#state });
    this.#commands.push(["save", []]);
  }

  restore() {
    this.#state = this.#saved.pop() ?? this.#state;
    this.#commands.push(["restore", []]);
  }

  /** @type {(a: number, b: number, c: number, d: number, e: number, f: number) => void} */
  transform(a, b, c, d, e, f) {
    this.#commands.push(["transform", [+a, +b, +c, +d, +e, +f]]);
  }

  /** @param {any[]} given six numbers, or a matrix */
  setTransform(...given) {
    this.#commands.push(["setTransform", given.length >= 6 ? given.slice(0, 6).map(Number) : matrixOf(given[0])]);
  }

  getTransform() {
    return new Matrix(numbersIn(this.#ask(["getTransform", []])));
  }

  resetTransform() {
    this.setTransform();
  }

  /** @type {(x: number, y: number) => void} */
  translate(x, y) {
    this.transform(1, 0, 0, 1, x, y);
  }

  /** @type {(x: number, y: number) => void} */
  scale(x, y) {
    this.transform(x, 0, 0, y, 0, 0);
  }

  /** @param {number} angle */
  rotate(angle) {
    this.transform(Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0);
  }

  /** @param {Iterable<number>} lengths */
  setLineDash(lengths) {
    const once = Array.from(lengths, Number);
    if (!once.every((length) => length >= 0 && length < Infinity)) return;
    this.#state.dashes = once.length % 2 ? [...once, ...once] : once;
    this.#commands.push(["setLineDash", this.#state.dashes]);
  }

  getLineDash() {
    return [...(this.#state.dashes ?? [])];
  }

  beginPath() {
    this.#commands.push(["beginPath", []]);
  }

  /** @param {any[]} given */
  fill(...given) {
    this.#paint(this.#state.fillStyle, ["fill", [], `${this.#afterPath(given)[0] ?? ""}`]);
  }

  /** @param {any[]} given */
  stroke(...given) {
    this.#afterPath(given);
    this.#paint(this.#state.strokeStyle, ["stroke", []]);
  }

  /** @param {any[]} given */
  clip(...given) {
    this.#paint(undefined, ["clip", [], `${this.#afterPath(given)[0] ?? ""}`]);
  }

  /** @param {any[]} given */
  isPointInPath(...given) {
    const [x, y, rule] = this.#afterPath(given);
    return !!numbersIn(this.#ask(["isPointInPath", [+x || 0, +y || 0], `${rule}`]))[0];
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  fillRect(x, y, width, height) {
    this.#paint(this.#state.fillStyle, ["fillRect", [+x, +y, +width, +height]]);
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  strokeRect(x, y, width, height) {
    this.#commands.push(["Path2D", []], ["rect", [+x, +y, +width, +height]]);
    this.#paint(this.#state.strokeStyle, ["stroke", []]);
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  clearRect(x, y, width, height) {
    this.#paint(undefined, ["clearRect", [+x, +y, +width, +height]]);
  }

  /** @type {(string: unknown, x: number, y: number, maxWidth?: number) => void} */
  fillText(string, x, y, maxWidth = UNLIMITED) {
    this.#paint(this.#state.fillStyle, ["fillText", [+x, +y, +maxWidth], `${string}`.toWellFormed()]);
  }

  /** @type {(string: unknown, x: number, y: number, maxWidth?: number) => void} */
  strokeText(string, x, y, maxWidth = UNLIMITED) {
    this.#paint(this.#state.strokeStyle, ["strokeText", [+x, +y, +maxWidth], `${string}`.toWellFormed()]);
  }

  /** @param {unknown} string */
  measureText(string) {
    for (const name of ["font", "textAlign", "textBaseline", "letterSpacing"]) spare.commands.push([name, [], `${this.#state[name]}`]);
    const measures = numbersIn(ask(spare, ["measureText", [], `${string}`.toWellFormed()]));
    return Object.fromEntries(METRICS.map((name, i) => [name, measures[i]]));
  }

  /** @type {(x0: number, y0: number, x1: number, y1: number) => Gradient} */
  createLinearGradient(x0, y0, x1, y1) {
    return new Gradient([+x0, +y0, +x1, +y1]);
  }

  /** @type {(x0: number, y0: number, r0: number, x1: number, y1: number, r1: number) => Gradient} */
  createRadialGradient(x0, y0, r0, x1, y1, r1) {
    requireRadius(Math.min(r0, r1));
    return new Gradient([+x0, +y0, +r0, +x1, +y1, +r1]);
  }

  /** @type {(angle: number, x: number, y: number) => Gradient} */
  createConicGradient(angle, x, y) {
    return new Gradient([+angle, +x, +y]);
  }

  /** @type {(image: unknown, repetition?: string) => Pattern | null} */
  createPattern(image, repetition) {
    const number = imageOf(image);
    return number === undefined ? null : new Pattern(number, `${repetition || "repeat"}`);
  }

  /** @type {(image: any, ...places: number[]) => void} */
  drawImage(image, ...places) {
    // An image element has not loaded yet, and draws nothing.
    const [number, whole] = [imageOf(image), [0, 0, image.width, image.height]];
    const all = places.length >= 8 ? places : [...whole, ...places, ...whole.slice(places.length)];
    if (number !== undefined) this.#paint(undefined, ["drawImage", [number, ...all.map(Number)]]);
  }

  /** @param {any[]} given a width and a height, or pixels that have them */
  createImageData(...given) {
    return new Pixels(given[0].width ?? given[0], given[0].height ?? given[1]);
  }

  /** @type {(x: number, y: number, width: number, height: number) => Pixels} */
  getImageData(x, y, width, height) {
    const pixels = new Pixels(+width, +height);
    const [left, top] = [Math.trunc(x) + (width < 0 ? -pixels.width : 0), Math.trunc(y) + (height < 0 ? -pixels.height : 0)];
    pixels.data.set(new Uint8ClampedArray(this.#ask(["getImageData", [left, top, pixels.width, pixels.height]])));
    return pixels;
  }

  /** @type {(pixels: Pixels, x: number, y: number, ...dirty: number[]) => void} */
  putImageData(pixels, x, y, ...dirty) {
    if (dirty.length >= 4) {
      const whole = new Canvas(pixels.width, pixels.height).getContext("2d");
      whole?.putImageData(pixels, 0, 0);
      const [left, top] = [Math.max(dirty[0], 0), Math.max(dirty[1], 0)];
      const [right, bottom] = [Math.min(dirty[0] + dirty[2], pixels.width), Math.min(dirty[1] + dirty[3], pixels.height)];
      if (whole && right > left && bottom > top) this.putImageData(whole.getImageData(left, top, right - left, bottom - top), x + left, y + top);
      return;
    }
    const [image] = numbersIn(ask(spare, ["ImageData", [pixels.width, pixels.height]], bufferOf(bytesOf(pixels.data))));
    this.#paint(undefined, ["putImageData", [image, +x, +y]]);
  }
}

class Canvas {
  style = {};
  #size = [300, 150];
  #context = new Context(this);

  constructor(width = 300, height = 150) {
    this.width = width;
    this.height = height;
  }

  get width() {
    return this.#size[0];
  }

  set width(count) {
    this.#size[0] = count >>> 0;
    this.#context.reset();
  }

  get height() {
    return this.#size[1];
  }

  set height(count) {
    this.#size[1] = count >>> 0;
    this.#context.reset();
  }

  /** @type {(name: string, value: unknown) => void} */
  setAttribute(name, value) {
    if (name === "width" || name === "height") this[name] = Number(value);
  }

  addEventListener() {}

  /** @param {string} kind */
  getContext(kind) {
    return kind === "2d" ? this.#context : null;
  }

  transferToImageBitmap() {
    const bitmap = new Canvas(this.width, this.height);
    bitmap.#context.drawImage(this, 0, 0);
    this.#context.reset();
    return bitmap;
  }

  toDataURL() {
    return "data:image/png;base64,";
  }
}

/**
 * The canvas classes, by their global names.
 * @param {typeof painter} host
 */
export function canvasClasses(host) {
  painter = host;
  return {
    OffscreenCanvas: Canvas,
    HTMLCanvasElement: Canvas,
    CanvasRenderingContext2D: Context,
    OffscreenCanvasRenderingContext2D: Context,
    CanvasGradient: Gradient,
    CanvasPattern: Pattern,
    Path2D: Path,
    ImageData: Pixels,
  };
}
