// Writes down an object tree as a renderer would read it. Every judgement is left to the core.
import { Bytes, append, arrayTypeOf, bufferOf, byteLengthOf, copyInto, isArray, list } from "./builtins.js";
import { lookUp, numbers, store, stringify, table, text, viewOf } from "./builtins.js";

/** The arrays of a snapshot, end to end. */
export class Arrays {
  parts = list();
  size = 0;

  /** @param {any} array a typed array */
  add(array) {
    const bytes = viewOf(array);
    const place = { __proto__: null, type: arrayTypeOf(array), start: this.size, length: byteLengthOf(bytes) };
    append(this.parts, bytes);
    this.size += place.length;
    return place;
  }

  joined() {
    const all = new Bytes(this.size);
    for (let i = 0, at = 0; i < this.parts.length; at += byteLengthOf(this.parts[i++])) copyInto(all, this.parts[i], at);
    return /** @type {ArrayBuffer} */ (bufferOf(all));
  }
}

/**
 * Lists each distinct object once, and gives its index.
 * @param {any[]} records
 * @param {any[]} objects is given the objects, in the same order
 * @param {(object: any) => unknown} describe
 * @returns {(object: any) => number | undefined}
 */
function numbered(records, objects, describe) {
  const indices = table();
  return (object) => {
    if (typeof object !== "object" || object === null) return undefined;
    if (lookUp(indices, object) === undefined) {
      store(indices, object, append(records, describe(object)));
      append(objects, object);
    }
    return lookUp(indices, object);
  };
}

/** The properties of materials and textures that the core reads, by their type. */
const MATERIAL = {
  numbers: `opacity alphaTest side blending blendSrc blendDst blendEquation depthFunc stencilFunc polygonOffsetFactor
    polygonOffsetUnits emissiveIntensity roughness metalness shininess clearcoat transmission ior size rotation dashSize
    gapSize scale`.split(/\s+/),
  flags: `visible colorWrite transparent alphaHash alphaToCoverage premultipliedAlpha wireframe flatShading vertexColors
    depthTest depthWrite stencilWrite polygonOffset sizeAttenuation`.split(/\s+/),
};
const TEXTURE = {
  numbers: ["format", "type", "magFilter", "channel", "wrapS", "wrapT"],
  flags: ["flipY", "premultiplyAlpha"],
};
const MAPS = ["map", "emissiveMap", "alphaMap", "roughnessMap", "metalnessMap"];
const UV_CHANNELS = ["uv", "uv1", "uv2", "uv3"];

/**
 * Adds to a record those of some properties that an object has.
 * @param {any} record
 * @param {any} source
 * @param {typeof TEXTURE} keys
 */
function withProperties(record, source, keys) {
  for (let i = 0; i < keys.numbers.length; i++) {
    const value = source[keys.numbers[i]];
    if (value !== undefined) record[keys.numbers[i]] = +value;
  }
  for (let i = 0; i < keys.flags.length; i++) if (source[keys.flags[i]]) record[keys.flags[i]] = true;
  return record;
}

/**
 * Some properties of an object, each as a function describes it.
 * @param {any} source
 * @param {string[]} keys
 * @param {(value: any) => unknown} describe
 */
function each(source, keys, describe) {
  const described = list();
  for (let i = 0; i < keys.length; i++) described[i] = describe(source[keys[i]]) ?? null;
  return described;
}

/** @param {any} colour */
const channels = (colour) => (colour?.isColor ? numbers([colour.r, colour.g, colour.b], 3) : undefined);

/** @param {any} node */
function kindOf(node) {
  if (node.isSprite) return "sprite";
  if (node.isMesh) return "mesh";
  if (node.isLine) return node.isLineSegments ? "segments" : node.isLineLoop ? "loop" : "line";
  return node.isPoints ? "points" : undefined;
}

/**
 * The distances between which a level of detail shows a child, if it chooses by distance.
 * @param {any} parent
 * @param {any} child
 */
function distancesOf(parent, child) {
  const levels = parent?.isLOD && parent.autoUpdate === true && parent.layers.mask & 1 ? parent.levels : [];
  for (let i = 0; i < levels.length && levels.length > 1; i++) {
    if (levels[i].object === child) return numbers([i && levels[i].distance, levels[i + 1]?.distance], 2);
  }
  return undefined;
}

/**
 * How often an `InstancedBufferGeometry` is drawn. WebGL takes an infinite count for none.
 * @param {any} geometry
 */
function repeatsOf({ instanceCount, attributes }) {
  let count = +instanceCount;
  for (const name in attributes) {
    const source = attributes[name].isInterleavedBufferAttribute ? attributes[name].data : attributes[name];
    if (source.meshPerAttribute * source.count < count) count = source.meshPerAttribute * source.count;
  }
  return count < Infinity ? count : 0;
}

/**
 * A mesh's geometry with its vertices where its bones and morph targets put them.
 * @param {any} mesh
 */
function posed(mesh) {
  const { geometry, morphTargetInfluences: weights } = mesh;
  let isMoved = !!mesh.isSkinnedMesh;
  for (let i = 0; i < weights?.length; i++) isMoved ||= +weights[i] !== 0;
  const count = isMoved ? +geometry.attributes.position?.count : 0;
  if (!count) return geometry;
  const [array, vertex] = [new Float32Array(3 * count), mesh.position.clone()];
  for (let i = 0; i < count; i++) mesh.getVertexPosition(i, vertex).toArray(array, 3 * i);
  return { ...geometry, attributes: { ...geometry.attributes, position: { array, itemSize: 3, count } } };
}

/** @param {any} material */
const displaces = (material) => !!material?.displacementMap && !!(material.displacementScale || material.displacementBias);

/**
 * One result of the module's function.
 * @param {any} root
 * @param {Arrays} arrays
 * @param {object} sight
 * @param {WeakMap<object, any>} sight.owners the result that each node was first seen in
 * @param {(material: any) => boolean} sight.isEdited whether a material has an `onBeforeCompile` of its own
 * @param {(image: unknown) => number | undefined} sight.canvasOf the host's number for what a sandboxed canvas shows
 * @returns its record, and the objects that the record's lists describe
 */
export function describeTree(root, arrays, { owners, isEdited, canvasOf }) {
  const call = {
    __proto__: null,
    returned: root?.isObject3D ? (root.isGroup ? "Group" : text(root.type)) : root?.then ? "Promise" : typeof root,
    group: !!root?.isGroup,
    shared: 0,
    nodes: list(),
    geometries: list(),
    materials: list(),
    textures: list(),
    arrays: list(),
  };
  const met = { nodes: list(), geometries: list(), materials: list() };
  const array = numbered(call.arrays, list(), (values) => arrays.add(values));

  /** @param {any} source */
  const attribute = (source) => {
    if (!arrayTypeOf(source?.array)) return undefined;
    const interleaved = source.isInterleavedBufferAttribute;
    return {
      __proto__: null,
      array: array(source.array),
      size: +source.itemSize,
      stride: +(interleaved ? source.data.stride : source.itemSize),
      offset: interleaved ? +source.offset : 0,
      count: +source.count,
      normalized: !!source.normalized,
      half: !!source.isFloat16BufferAttribute,
    };
  };

  const texture = numbered(call.textures, list(), (source) => {
    if (source.matrixAutoUpdate) source.updateMatrix();
    const image = source.image ?? {};
    const canvas = canvasOf(image);
    const isRealCanvas = canvas === undefined && image.getContext && image.width * image.height > 0;
    const data = (isRealCanvas ? image.getContext("2d")?.getImageData(0, 0, image.width, image.height) : image)?.data;
    const record = {
      __proto__: null,
      width: +image.width,
      height: +image.height,
      canvas,
      pixels: arrayTypeOf(data) ? array(data) : undefined,
      // A texture that was never marked for upload samples as black.
      uploaded: source.version > 0,
      srgb: source.colorSpace === "srgb",
      matrix: numbers(source.matrix.elements, 9),
    };
    return withProperties(record, source, TEXTURE);
  });

  const material = numbered(call.materials, met.materials, (source) => {
    const record = {
      __proto__: null,
      name: text(source.name),
      type: text(source.type),
      edited: isEdited(source),
      color: channels(source.color),
      emissive: channels(source.emissive),
      maps: each(source, MAPS, texture),
    };
    return withProperties(record, source, MATERIAL);
  });

  const geometry = numbered(call.geometries, met.geometries, (source) => {
    const groups = list();
    for (let i = 0; i < source.groups.length; i++) {
      const { start, count, materialIndex } = source.groups[i];
      groups[i] = numbers([start, count, materialIndex], 3);
    }
    return {
      __proto__: null,
      position: attribute(source.attributes.position),
      colour: attribute(source.attributes.color),
      uvs: each(source.attributes, UV_CHANNELS, attribute),
      distance: attribute(source.attributes.lineDistance),
      index: attribute(source.index),
      range: numbers([source.drawRange.start, source.drawRange.count], 2),
      groups,
    };
  });

  /** @type {(node: any, record: any) => void} */
  const addDrawing = (node, record) => {
    const sphere = node.frustumCulled && (node.boundingSphere === undefined ? node.geometry : node).boundingSphere;
    if (sphere) record.sphere = numbers([sphere.center.x, sphere.center.y, sphere.center.z, sphere.radius], 4);
    if (node.isSprite) record.anchor = numbers([node.center.x, node.center.y], 2);
    if (!(node.layers.mask & 1)) record.offLayer = true;
    record.matrix = numbers(node.matrixWorld.elements, 16);
    record.geometry = geometry(node.isMesh ? posed(node) : node.geometry);
    record.grouped = isArray(node.material);
    record.materials = list();
    const materials = record.grouped ? node.material : [node.material];
    for (let i = 0; i < materials.length; i++) record.materials[i] = material(materials[i]) ?? null;
    for (let i = 0; i < materials.length; i++) record.deformed ||= displaces(materials[i]) || undefined;
    if (node.isInstancedMesh) {
      record.deformed ||= !!node.morphTexture || undefined;
      record.instances = +node.count;
      record.matrices = attribute(node.instanceMatrix);
      record.colours = attribute(node.instanceColor);
    } else if (node.isBatchedMesh) {
      // Deleted instances leave holes in the ids, and no public method lists the live ones.
      record.batch = list();
      for (let i = 0; i < node._instanceInfo.length; i++) {
        const { active, visible, geometryIndex } = node._instanceInfo[i];
        const range = node._geometryInfo[geometryIndex];
        if (active) append(record.batch, numbers([i, range.start, range.count, visible], 4));
      }
      const count = node._instanceInfo.length;
      record.matrices = attribute({ array: node._matricesTexture.image.data, itemSize: 16, count });
      record.colours = attribute({ array: node._colorsTexture?.image.data, itemSize: 4, count });
    } else if (node.geometry.isInstancedBufferGeometry) {
      record.repeats = repeatsOf(node.geometry);
    }
  };

  /** @type {(node: any, parent: number | undefined, child: number) => void} */
  const visit = (node, parent, child) => {
    if (lookUp(owners, node) === undefined) store(owners, node, call);
    else if (lookUp(owners, node) !== call) call.shared++;
    const distances = distancesOf(node.parent, node);
    const record = {
      __proto__: null,
      kind: kindOf(node),
      distances,
      parent,
      child,
      name: text(node.name),
      visible: node.visible !== false || !!distances,
    };
    const index = append(call.nodes, record);
    append(met.nodes, node);
    if (record.kind) addDrawing(node, record);
    const { children } = node;
    for (let i = 0; i < children.length; i++) visit(children[i], index, i);
  };

  if (root?.isObject3D) {
    root.updateMatrixWorld(true);
    visit(root, undefined, 0);
  }
  return { call, met };
}

/**
 * Without Three.js at hand, its own hook is known as the one of the class at the root of a material's chain.
 * @param {any} material
 */
function overridesHook(material) {
  let base = material;
  while (Object.getPrototypeOf(base)?.onBeforeCompile) base = Object.getPrototypeOf(base);
  return material.onBeforeCompile !== base.onBeforeCompile;
}

/**
 * The snapshot of an object that the caller has built, which the core takes as a submission.
 * @param {object} object a `THREE.Object3D`
 * @returns {Uint8Array}
 */
export function snapshotOf(object) {
  const arrays = new Arrays();
  const { call } = describeTree(object, arrays, { owners: table(), isEdited: overridesHook, canvasOf: () => undefined });
  const head = new TextEncoder().encode(`PLUMBSN2size${stringify({ calls: [[0, call]] })}`);
  const bytes = new Bytes(head.length + arrays.size);
  bytes.set(head);
  bytes.set(new Bytes(arrays.joined()), head.length);
  new DataView(bytes.buffer).setUint32(8, head.length - 12, true);
  return bytes;
}
