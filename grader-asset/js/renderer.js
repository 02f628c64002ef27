// Appended to Three.js's core, so that a module which imports the renderer's names still links.
function PlumblineRendererPart() {}
const plumblineShaderTable = {};
export {
  PlumblineRendererPart as PMREMGenerator,
  PlumblineRendererPart as WebGLCubeRenderTarget,
  PlumblineRendererPart as WebGLRenderer,
  PlumblineRendererPart as WebGLUtils,
  plumblineShaderTable as ShaderChunk,
  plumblineShaderTable as ShaderLib,
  plumblineShaderTable as UniformsLib,
};
