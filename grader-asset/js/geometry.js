// `DOMMatrix` and `DOMPoint`, as far as a 2D canvas uses them.

const ENTRIES = { a: "m11", b: "m12", c: "m21", d: "m22", e: "m41", f: "m42" };
const IDENTITY = [1, 0, 0, 1, 0, 0];
const RADIANS = Math.PI / 180;

/**
 * The six numbers of anything like a matrix.
 * @param {any} [like]
 */
export const matrixOf = (like) => Object.entries(ENTRIES).map(([short, long], i) => +(like?.[short] ?? like?.[long] ?? IDENTITY[i]));

export class Point {
  constructor(x = 0, y = 0, z = 0, w = 1) {
    Object.assign(this, { x: +x, y: +y, z: +z, w: +w });
  }

  /** @param {any} [like] */
  static fromPoint(like) {
    return new Point(like?.x, like?.y, like?.z, like?.w);
  }

  /** @param {any} [matrix] */
  matrixTransform(matrix) {
    return Matrix.fromMatrix(matrix).transformPoint(this);
  }
}

export class Matrix {
  /** @param {any} [numbers] six, or the sixteen of a 3D matrix whose plane part is kept */
  constructor(numbers = IDENTITY) {
    const six = numbers.length === 16 ? [0, 1, 4, 5, 12, 13].map((i) => numbers[i]) : numbers;
    if (typeof numbers === "string" || six.length !== 6) throw new TypeError("A DOMMatrix is made of 6 or 16 numbers here.");
    this.#become(six);
  }

  /** @param {any} [like] */
  static fromMatrix(like) {
    return new Matrix(matrixOf(like));
  }

  /** @param {number[]} numbers */
  #become(numbers) {
    Object.keys(ENTRIES).forEach((key, i) => Reflect.set(this, key, +numbers[i]));
    return this;
  }

  /** @param {number[]} numbers */
  #times([a, b, c, d, e, f]) {
    const [p, q, r, s, x, y] = matrixOf(this);
    return this.#become([p * a + r * b, q * a + s * b, p * c + r * d, q * c + s * d, p * e + r * f + x, q * e + s * f + y]);
  }

  get is2D() {
    return true;
  }

  get isIdentity() {
    return matrixOf(this).every((value, i) => value === IDENTITY[i]);
  }

  /** @param {any} [other] */
  multiplySelf(other) {
    return this.#times(matrixOf(other));
  }

  /** @param {any} [other] */
  preMultiplySelf(other) {
    return this.#become(matrixOf(Matrix.fromMatrix(other).multiplySelf(this)));
  }

  translateSelf(x = 0, y = 0) {
    return this.#times([1, 0, 0, 1, x, y]);
  }

  scaleSelf(x = 1, y = x, _z = 1, originX = 0, originY = 0) {
    return this.#times([x, 0, 0, y, originX * (1 - x), originY * (1 - y)]);
  }

  /** @type {(aboutX?: number, aboutY?: number, aboutZ?: number) => Matrix} */
  rotateSelf(aboutX = 0, aboutY, aboutZ) {
    const angle = RADIANS * (aboutZ ?? (aboutY === undefined ? aboutX : 0));
    return this.#times([Math.cos(angle), Math.sin(angle), -Math.sin(angle), Math.cos(angle), 0, 0]);
  }

  skewXSelf(degrees = 0) {
    return this.#times([1, 0, Math.tan(RADIANS * degrees), 1, 0, 0]);
  }

  skewYSelf(degrees = 0) {
    return this.#times([1, Math.tan(RADIANS * degrees), 0, 1, 0, 0]);
  }

  invertSelf() {
    const [a, b, c, d, e, f] = matrixOf(this);
    return this.#become([d, -b, -c, a, c * f - d * e, b * e - a * f].map((value) => value / (a * d - b * c)));
  }

  inverse() {
    return Matrix.fromMatrix(this).invertSelf();
  }

  flipX() {
    return Matrix.fromMatrix(this).scaleSelf(-1, 1);
  }

  flipY() {
    return Matrix.fromMatrix(this).scaleSelf(1, -1);
  }

  /** @param {any} [point] */
  transformPoint({ x = 0, y = 0, z = 0, w = 1 } = {}) {
    const [a, b, c, d, e, f] = matrixOf(this);
    return new Point(a * x + c * y + e * w, b * x + d * y + f * w, z, w);
  }

  static {
    for (const verb of ["multiply", "translate", "scale", "rotate", "skewX", "skewY"]) {
      Reflect.set(this.prototype, verb, /** @this {Matrix} */ function (/** @type {unknown[]} */ ...given) {
        return Reflect.apply(Reflect.get(Matrix.prototype, `${verb}Self`), Matrix.fromMatrix(this), given);
      });
    }
    for (const [short, long] of Object.entries(ENTRIES)) {
      Object.defineProperty(this.prototype, long, {
        get() {
          return this[short];
        },
        set(value) {
          this[short] = +value;
        },
      });
    }
  }
}
