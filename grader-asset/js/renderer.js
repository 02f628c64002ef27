// Goes before Three.js's core: the hooks that the capture script fills in, and the names that the core lacks.
const __plumbline = (/** @type {any} */ (globalThis).__plumbline = {
  made() {},
  copied() {},
  /** @param {any} shaders */
  furnish: (shaders) => ({ ShaderChunk: plumblineChunks, ShaderLib: plumblineShaders, UniformsLib: plumblineUniforms } = shaders),
});
/** @type {unknown} */
let plumblineChunks;
/** @type {unknown} */
let plumblineShaders;
/** @type {unknown} */
let plumblineUniforms;
const plumblineRendererPart = new Proxy(function () {}, {});
export {
  plumblineRendererPart as PMREMGenerator,
  plumblineRendererPart as WebGLCubeRenderTarget,
  plumblineRendererPart as WebGLRenderer,
  plumblineRendererPart as WebGLUtils,
  plumblineChunks as ShaderChunk,
  plumblineShaders as ShaderLib,
  plumblineUniforms as UniformsLib,
};
