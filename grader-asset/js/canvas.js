// A 2D canvas that draws nothing. It records flat shapes, strings and pixel blocks in canvas pixels, for the core to
// paint. What it cannot record (images, patterns, clipping, blending) makes the picture inexact.
import { append, list, lookUp, numbers, store, table, text } from "./builtins.js";

const MAX_MARKS = 20000;
const CURVE_STEPS = 8;
/** The width of a glyph in font sizes, here and in the core. */
const ADVANCE = 0.6;

const drawings = table();

/**
 * What was drawn on a canvas, if it is one.
 * @param {object} image
 * @returns {{marks: any[], inexact: boolean} | undefined}
 */
export const drawingOf = (image) => lookUp(drawings, image);

/** Collects subpaths as flat lists of x and y. */
class RecordedPath {
  /** @type {number[][]} */
  rings = [];
  matrix = [1, 0, 0, 1, 0, 0];
  pen = [0, 0];

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.rings.push([]);
    this.lineTo(x, y);
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    const m = this.matrix;
    if (this.rings.length === 0) this.rings.push([]);
    this.rings[this.rings.length - 1].push(m[0] * x + m[2] * y + m[4], m[1] * x + m[3] * y + m[5]);
    this.pen = [x, y];
  }

  closePath() {
    const ring = this.rings[this.rings.length - 1];
    if (ring?.length) ring.push(ring[0], ring[1]);
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect(x, y, width, height) {
    this.moveTo(x, y);
    this.lineTo(x + width, y);
    this.lineTo(x + width, y + height);
    this.lineTo(x, y + height);
    this.closePath();
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  roundRect(x, y, width, height) {
    this.rect(x, y, width, height);
  }

  /** @type {(x: number, y: number) => void} */
  arcTo(x, y) {
    this.lineTo(x, y);
  }

  /** @type {(cx: number, cy: number, x: number, y: number) => void} */
  quadraticCurveTo(cx, cy, x, y) {
    const [px, py] = this.pen;
    this.bezierCurveTo((px + 2 * cx) / 3, (py + 2 * cy) / 3, (x + 2 * cx) / 3, (y + 2 * cy) / 3, x, y);
  }

  /** @type {(ax: number, ay: number, bx: number, by: number, x: number, y: number) => void} */
  bezierCurveTo(ax, ay, bx, by, x, y) {
    const [px, py] = this.pen;
    for (let i = 1; i <= CURVE_STEPS; i++) {
      const t = i / CURVE_STEPS;
      const s = 1 - t;
      const [p, a, b, q] = [s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t];
      this.lineTo(p * px + a * ax + b * bx + q * x, p * py + a * ay + b * by + q * y);
    }
  }

  /** @type {(x: number, y: number, radius: number, from: number, to: number, back?: boolean) => void} */
  arc(x, y, radius, from, to, back) {
    this.ellipse(x, y, radius, radius, 0, from, to, back);
  }

  /** @type {(x: number, y: number, rx: number, ry: number, tilt: number, from: number, to: number, back?: boolean) => void} */
  ellipse(x, y, rx, ry, tilt, from, to, back) {
    const turn = 2 * Math.PI;
    const asked = back ? from - to : to - from;
    const sweep = (back ? -1 : 1) * (Math.abs(asked) >= turn ? turn : (asked + turn) % turn);
    const steps = Math.max(rx, ry) > 8 ? 3 * CURVE_STEPS : CURVE_STEPS;
    const [cos, sin] = [Math.cos(tilt), Math.sin(tilt)];
    for (let i = 0; i <= steps; i++) {
      const u = rx * Math.cos(from + (sweep * i) / steps);
      const v = ry * Math.sin(from + (sweep * i) / steps);
      this.lineTo(x + u * cos - v * sin, y + u * sin + v * cos);
    }
  }
}

class RecordedPixels {
  colorSpace = "srgb";

  /** @param {any[]} given a width and a height, which the data may precede */
  constructor(...given) {
    const data = typeof given[0] === "number" ? undefined : given.shift();
    this.width = Math.floor(given[0]);
    this.height = Math.floor(given[1] ?? data.length / 4 / this.width);
    this.data = data ?? new Uint8ClampedArray(this.width * this.height * 4);
  }
}

class RecordedGradient {
  /** @type {string[]} */
  stops = [];

  /** @type {(offset: number, style: string) => void} */
  addColorStop(_offset, style) {
    this.stops.push(style);
  }
}

const CONTEXT_STATE = {
  fillStyle: /** @type {any} */ ("#000"),
  strokeStyle: /** @type {any} */ ("#000"),
  lineWidth: 1,
  globalAlpha: 1,
  globalCompositeOperation: "source-over",
  font: "10px sans-serif",
  textAlign: "start",
  textBaseline: "alphabetic",
  matrix: [1, 0, 0, 1, 0, 0],
};

/** @param {any} context */
const fontSize = (context) => {
  const [, size = 10, unit] = /([\d.]+)(px|pt|r?em)/.exec(context.font) ?? [];
  return +size * (unit === "pt" ? 4 / 3 : unit?.endsWith("em") ? 16 : 1);
};

/** @param {any} context */
const giveUp = (context) => {
  lookUp(drawings, context.canvas).inexact = true;
};

/** @type {(context: any, path: unknown) => any[]} */
const ringsOf = (context, path) => {
  const rings = list();
  const placed = new RecordedPath();
  placed.matrix = context.matrix;
  for (const ring of path instanceof RecordedPath ? path.rings : []) {
    placed.rings.push([]);
    for (let i = 0; i < ring.length; i += 2) placed.lineTo(ring[i], ring[i + 1]);
  }
  for (const ring of (path instanceof RecordedPath ? placed : context).rings) append(rings, numbers(ring, ring.length));
  return rings;
};

/** @param {[number, number, number, number]} sides */
const rectangle = (sides) => {
  const path = new RecordedPath();
  path.rect(...sides);
  return path;
};

/**
 * The canvas classes for a realm.
 * @param {(style: string) => number[]} parseColour from CSS to sRGB and alpha, each from 0 to 1
 */
export function canvasClasses(parseColour) {
  /** @type {(context: any, style: any, mark: any) => void} */
  const record = (context, style, mark) => {
    const { marks } = lookUp(drawings, context.canvas);
    const stops = (style instanceof RecordedGradient ? style.stops : [style]).map(parseColour);
    const mean = [0, 1, 2, 3].map((i) => stops.reduce((sum, stop) => sum + stop[i], 0) / stops.length);
    mean[3] *= context.globalAlpha;
    mark.colour = numbers(mean, 4);
    const plain = context.globalCompositeOperation === "source-over";
    if (plain && marks.length < MAX_MARKS) append(marks, mark);
    else giveUp(context);
  };

  /** @type {(context: any, style: any, string: unknown, x: number, y: number, maxWidth?: number) => void} */
  const write = (context, style, string, x, y, maxWidth = Infinity) => {
    const size = fontSize(context);
    const width = Math.min(context.measureText(string).width, maxWidth);
    const left = x - width * (context.textAlign === "center" ? 0.5 : /right|end/.test(context.textAlign) ? 1 : 0);
    const drop = { top: 0.8, hanging: 0.75, middle: 0.35, bottom: -0.2 }[String(context.textBaseline)] ?? 0;
    const corners = new RecordedPath();
    corners.matrix = context.matrix;
    corners.lineTo(left, y + drop * size);
    corners.lineTo(left + width, y + drop * size);
    corners.lineTo(left, y + (drop - 0.7) * size);
    record(context, style, { __proto__: null, kind: "text", text: text(`${string}`), rings: ringsOf(corners, null) });
  };

  class Context extends RecordedPath {
    /** @type {object[]} */
    saved = [];

    /** @param {Canvas} canvas */
    constructor(canvas) {
      super();
      this.canvas = canvas;
      this.fillStyle = CONTEXT_STATE.fillStyle;
      this.strokeStyle = CONTEXT_STATE.strokeStyle;
      this.lineWidth = CONTEXT_STATE.lineWidth;
      Object.assign(this, CONTEXT_STATE);
    }

    save() {
      this.saved.push(Object.fromEntries(Object.keys(CONTEXT_STATE).map((key) => [key, Reflect.get(this, key)])));
    }

    restore() {
      Object.assign(this, this.saved.pop());
    }

    /** @type {(a: number, b: number, c: number, d: number, e: number, f: number) => void} */
    transform(a, b, c, d, e, f) {
      const [p, q, r, s, x, y] = this.matrix;
      this.matrix = [p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, p * e + r * f + x, q * e + s * f + y];
    }

    /** @param {any[]} given six numbers, or what `getTransform` returned */
    setTransform(...given) {
      this.matrix = given.length === 6 ? given : [..."abcdef"].map((key, i) => given[0]?.[key] ?? CONTEXT_STATE.matrix[i]);
    }

    getTransform() {
      return Object.fromEntries([..."abcdef"].map((key, i) => [key, this.matrix[i]]));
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

    beginPath() {
      this.rings = [];
    }

    /** @param {unknown} [path] */
    fill(path) {
      record(this, this.fillStyle, { __proto__: null, kind: "fill", rings: ringsOf(this, path) });
    }

    /** @param {unknown} [path] */
    stroke(path) {
      const [a, b, c, d] = this.matrix;
      const width = this.lineWidth * Math.sqrt(Math.abs(a * d - b * c));
      record(this, this.strokeStyle, { __proto__: null, kind: "stroke", rings: ringsOf(this, path), width });
    }

    /** @param {[number, number, number, number]} sides */
    fillRect(...sides) {
      this.fill(rectangle(sides));
    }

    /** @param {[number, number, number, number]} sides */
    strokeRect(...sides) {
      this.stroke(rectangle(sides));
    }

    /** @param {[number, number, number, number]} sides */
    clearRect(...sides) {
      record(this, "#000", { __proto__: null, kind: "clear", rings: ringsOf(this, rectangle(sides)) });
    }

    /** @param {[unknown, number, number, number?]} given */
    fillText(...given) {
      write(this, this.fillStyle, ...given);
    }

    /** @param {[unknown, number, number, number?]} given */
    strokeText(...given) {
      write(this, this.strokeStyle, ...given);
    }

    /** @param {unknown} string */
    measureText(string) {
      const size = fontSize(this);
      const width = `${string}`.length * ADVANCE * size;
      const sides = { actualBoundingBoxLeft: 0, actualBoundingBoxRight: width };
      return { width, ...sides, actualBoundingBoxAscent: 0.7 * size, actualBoundingBoxDescent: 0.2 * size };
    }

    /** @param {any[]} given a width and a height, or pixels that have them */
    createImageData(...given) {
      return new RecordedPixels(given[0].width ?? given[0], given[0].height ?? given[1]);
    }

    /** @type {(x: number, y: number, width: number, height: number) => RecordedPixels} */
    getImageData(_x, _y, width, height) {
      if (lookUp(drawings, this.canvas).marks.length > 0) giveUp(this);
      return new RecordedPixels(width, height);
    }

    /** @type {(pixels: RecordedPixels, x: number, y: number) => void} */
    putImageData({ data, width, height }, x, y) {
      // Pixels that were read back are blank here, and would wipe out what is known of the picture.
      if (lookUp(drawings, this.canvas).inexact) return;
      const rings = list();
      append(rings, numbers([x, y, width, height], 4));
      record(this, "#000", { __proto__: null, kind: "pixels", rings, pixels: data.slice() });
    }

    drawImage() {
      giveUp(this);
    }

    clip() {
      giveUp(this);
    }

    createPattern() {
      giveUp(this);
      return "transparent";
    }
  }
  for (const kind of ["Linear", "Radial", "Conic"]) {
    Reflect.set(Context.prototype, `create${kind}Gradient`, () => new RecordedGradient());
  }
  Object.assign(Context.prototype, { setLineDash() {}, getLineDash: () => [], isPointInPath: () => false });

  class Canvas {
    style = {};
    #context = new Context(this);

    constructor(width = 300, height = 150) {
      this.width = width;
      this.height = height;
      store(drawings, this, { __proto__: null, marks: list(), inexact: false });
    }

    /** @param {string} kind */
    getContext(kind) {
      return kind === "2d" ? this.#context : null;
    }

    transferToImageBitmap() {
      return this;
    }

    toDataURL() {
      return "data:image/png;base64,";
    }
  }

  return { OffscreenCanvas: Canvas, HTMLCanvasElement: Canvas, Path2D: RecordedPath, ImageData: RecordedPixels };
}
