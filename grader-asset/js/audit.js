// Finds where an asset's code would run as the object is drawn. Such code could show a renderer something other than
// what the snapshot saw.
import { construct, isArray, lookUp, lookUpGetter, store, table } from "./builtins.js";

/** The methods that a renderer calls, and the properties that it reads to decide what is where. */
const HOOKS = ["onBeforeRender", "onAfterRender", "updateMatrixWorld", "updateMatrix"];
const NODE_KEYS = ["visible", "children", "layers", "matrixWorld", "geometry", "material", "isMesh", "count", ...HOOKS];
const GEOMETRY_KEYS = ["attributes", "index", "drawRange", "groups"];
const ATTRIBUTE_KEYS = ["array", "count", "itemSize", "onUploadCallback"];
const MATERIAL_KEYS = `visible colorWrite color opacity transparent alphaTest blending side depthFunc stencilWrite map alphaMap
  type onBeforeRender onBeforeCompile`.split(/\s+/);

/** The functions and accessors of Three.js itself, and the proxies that the asset has made. */
const [genuine, proxies, audited] = [table(), table(), table()];

const noted = (/** @type {object} */ proxy) => (store(proxies, proxy, true), proxy);

/**
 * Call this before the asset runs.
 * @param {any} THREE
 * @returns {ProxyConstructor} the `Proxy` to give it
 */
export function beginAudit(THREE) {
  const { Object3D, Camera, SkinnedMesh, BatchedMesh, Audio, PositionalAudio, AudioListener, Box3Helper, PlaneHelper, SkeletonHelper } = THREE;
  const nodes = [Object3D, Camera, SkinnedMesh, BatchedMesh, Audio, PositionalAudio, AudioListener, Box3Helper, PlaneHelper, SkeletonHelper];
  for (const { prototype } of [...nodes, THREE.Material, THREE.BufferAttribute, THREE.InterleavedBufferAttribute]) {
    for (const { value, get } of Object.values(Object.getOwnPropertyDescriptors(prototype))) {
      if (typeof (get ?? value) === "function") store(genuine, get ?? value, true);
    }
  }
  const { revocable } = Proxy;
  Proxy.revocable = (target, handler) => {
    const made = revocable(target, handler);
    noted(made.proxy);
    return made;
  };
  return new Proxy(Proxy, /** @type {any} */ ({ __proto__: null, construct: (/** @type {any} */ real, /** @type {any[]} */ given) => noted(construct(real, given)) }));
}

/** @param {unknown} method */
export const isGenuine = (method) => !!lookUp(genuine, method);

/**
 * The first of some properties that code of the asset computes.
 * @param {any} object
 * @param {string[]} keys
 */
function computed(object, keys) {
  if (typeof object !== "object" || object === null) return undefined;
  if (lookUp(proxies, object)) return "Proxy";
  for (let i = 0; i < keys.length; i++) {
    const getter = lookUpGetter(object, keys[i]);
    if (getter && !lookUp(genuine, getter)) return keys[i];
  }
  return undefined;
}

/**
 * The same for the items of an array.
 * @param {any} items
 * @param {string} name
 * @param {string} type what each has to be
 */
function computedItem(items, name, type) {
  let isComputed = !isArray(items) || !!lookUp(proxies, items);
  for (let i = 0; !isComputed && i < items.length; i++) isComputed = !!lookUpGetter(items, i) || typeof items[i] !== type;
  return isComputed ? name : undefined;
}

/**
 * Geometries and materials are shared, and looked at once.
 * @param {any} object
 * @param {(object: any) => string | undefined} look
 */
function once(object, look) {
  if (typeof object !== "object" || object === null) return undefined;
  if (lookUp(audited, object) === undefined) store(audited, object, look(object) ?? "");
  return lookUp(audited, object) || undefined;
}

/** @param {any} geometry */
const inGeometry = (geometry) =>
  computed(geometry, GEOMETRY_KEYS) ?? computed(geometry.drawRange, ["start", "count"]) ?? computed(geometry.attributes, ["position"]) ??
  computed(geometry.attributes?.position, ATTRIBUTE_KEYS) ?? computed(geometry.index, ATTRIBUTE_KEYS);

/** @param {any} material */
const inMaterial = (material) =>
  computed(material, MATERIAL_KEYS) ?? computed(material.color, ["r", "g", "b"]) ?? (isGenuine(material.onBeforeRender) ? undefined : "onBeforeRender");

/**
 * The name of something of a node's that runs the asset's code when the node is drawn.
 * @param {any} node
 * @returns {string | undefined}
 */
export function scriptIn(node) {
  let found = computed(node, NODE_KEYS) ?? computed(node.layers, ["mask", "test"]) ?? computed(node.matrixWorld, ["elements"]);
  for (let i = 0; i < HOOKS.length; i++) if (!isGenuine(node[HOOKS[i]])) found ??= HOOKS[i];
  found ??= computedItem(node.matrixWorld.elements, "matrixWorld", "number") ?? computedItem(node.children, "children", "object");
  const materials = isArray(node.material) ? node.material : [node.material];
  for (let i = 0; i < materials.length; i++) found ??= once(materials[i], inMaterial);
  return found ?? once(node.geometry, inGeometry);
}
