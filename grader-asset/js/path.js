// The path methods that a 2D context and a `Path2D` share. They record commands for the crate `plumbline-canvas`.
import { matrixOf } from "./geometry.js";

/** @typedef {[name: string, numbers: number[], text?: string]} Command */

/** @type {(radius: number) => void} */
export function requireRadius(radius) {
  if (radius < 0) throw new DOMException(`The radius provided (${radius}) is negative.`, "IndexSizeError");
}

/** Which of one to four radii each corner of a `roundRect` has. */
const CORNER_RADII = [[0, 0, 0, 0], [0, 1, 0, 1], [0, 1, 2, 1], [0, 1, 2, 3]];

/**
 * The commands that a path or a context has recorded.
 * @type {(recorder: any) => Command[]}
 */
export let commandsOf;

export class CanvasPath {
  /** @type {Command[]} */
  #commands = [];

  static {
    commandsOf = (recorder) => recorder.#commands;
  }

  /** @type {(x: number, y: number) => void} */
  moveTo(x, y) {
    this.#commands.push(["moveTo", [+x, +y]]);
  }

  /** @type {(x: number, y: number) => void} */
  lineTo(x, y) {
    this.#commands.push(["lineTo", [+x, +y]]);
  }

  closePath() {
    this.#commands.push(["closePath", []]);
  }

  /** @type {(cx: number, cy: number, x: number, y: number) => void} */
  quadraticCurveTo(cx, cy, x, y) {
    this.#commands.push(["quadraticCurveTo", [+cx, +cy, +x, +y]]);
  }

  /** @type {(ax: number, ay: number, bx: number, by: number, x: number, y: number) => void} */
  bezierCurveTo(ax, ay, bx, by, x, y) {
    this.#commands.push(["bezierCurveTo", [+ax, +ay, +bx, +by, +x, +y]]);
  }

  /** @type {(x: number, y: number, width: number, height: number) => void} */
  rect(x, y, width, height) {
    this.#commands.push(["rect", [+x, +y, +width, +height]]);
  }

  /** @type {(x: number, y: number, width: number, height: number, radii?: any) => void} */
  roundRect(x, y, width, height, radii = 0) {
    const given = Array.isArray(radii) ? radii : [radii];
    const corners = CORNER_RADII[given.length - 1]?.flatMap((at) => [+(given[at]?.x ?? given[at]), +(given[at]?.y ?? given[at])]);
    if (!corners || corners.some((radius) => radius < 0)) throw new RangeError("roundRect takes one to four radii, none negative.");
    this.#commands.push(["roundRect", [+x, +y, +width, +height, ...corners]]);
  }

  /** @type {(ax: number, ay: number, x: number, y: number, radius: number) => void} */
  arcTo(ax, ay, x, y, radius) {
    requireRadius(radius);
    this.#commands.push(["arcTo", [+ax, +ay, +x, +y, +radius]]);
  }

  /** @type {(x: number, y: number, radius: number, from: number, to: number, back?: boolean) => void} */
  arc(x, y, radius, from, to, back) {
    requireRadius(radius);
    this.#commands.push(["ellipse", [+x, +y, +radius, +radius, 0, +from, +to, back ? 1 : 0]]);
  }

  /** @type {(x: number, y: number, rx: number, ry: number, tilt: number, from: number, to: number, back?: boolean) => void} */
  ellipse(x, y, rx, ry, tilt, from, to, back) {
    requireRadius(rx < ry ? rx : ry);
    this.#commands.push(["ellipse", [+x, +y, +rx, +ry, +tilt, +from, +to, back ? 1 : 0]]);
  }
}

/**
 * Records a path as the argument of the next command.
 * @param {Command[]} commands
 * @param {Path} path
 */
export function spell(commands, path) {
  const own = commandsOf(path).slice();
  commands.push(["Path2D", []]);
  for (const command of own) commands.push(command);
}

export class Path extends CanvasPath {
  /** @param {unknown} [source] another path, or SVG path data */
  constructor(source) {
    super();
    if (source instanceof Path) this.addPath(source);
    else if (source !== undefined) commandsOf(this).push(["svg", [], `${source}`]);
  }

  /** @type {(path: Path, transform?: object) => void} */
  addPath(path, transform) {
    const matrix = matrixOf(transform);
    if (!matrix.every(Number.isFinite)) return;
    spell(commandsOf(this), path);
    commandsOf(this).push(["addPath", matrix]);
  }
}
