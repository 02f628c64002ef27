// The half of Three.js that has its shaders, which few modules read.

// @ts-expect-error The bundler reads it as text.
export { default } from "../../../node_modules/three/build/three.module.min.js" with { type: "text" };
