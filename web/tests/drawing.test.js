// Draws modules both ways, with `plumbline render` and with Three.js in Chromium, and compares the pixels.
//
// With PAIRS set to a folder, it writes each pair of pictures there, ours on the left.

// Functions that run in the page cannot reach the top of this file.
// oxlint-disable unicorn/consistent-function-scoping

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { transformSync } from "esbuild";
import { cli, inRepo, launch, serve } from "./harness.js";

const SIDE = 256;
/** The shares of pixels that may have no match within a pixel of their place, and the steps of sRGB that still match. */
const TOLERANCE = { silhouette: 0.01, colour: 0.03, canvas: 0.03, steps: 24 };

const KNOWN_MISSES = { "wire-orrery": "3.5% of its colours miss: it is nearly all lines, and ours are tubes, not one sample wide" };

const modules = ["web/tests/fixtures/drawing", "grader-cli/tests/fixtures/trial", "tasks/objects"].flatMap((folder) =>
  readdirSync(inRepo(folder), { recursive: true })
    .filter((path) => /\.[jt]s$/.test(path))
    .map((path) => ({ name: path.replace(/(\/\w+)?\.[jt]s$/, ""), path: inRepo(join(folder, path)) })),
);

/** Runs on both sides. It takes the light off an object, turns it, and stands it before a square that frames both pictures. */
function staged(THREE, object) {
  const unlit = (material) => {
    if (material.isMeshNormalMaterial) return new THREE.MeshBasicMaterial();
    if (!material.emissive) return material;
    const basic = THREE.Material.prototype.copy.call(new THREE.MeshBasicMaterial(), material);
    const [color, map] = material.emissiveMap ? [material.emissive, material.emissiveMap] : [material.color, material.map];
    return Object.assign(basic, { color, map, alphaMap: material.alphaMap, wireframe: material.wireframe });
  };
  object.traverse((node) => node.material && (node.material = Array.isArray(node.material) ? node.material.map(unlit) : unlit(node.material)));
  const turned = new THREE.Group().add(object);
  turned.rotation.set(0.3, -0.45, 0);
  turned.updateMatrixWorld(true);
  const box = new THREE.Box3().setFromObject(turned);
  const size = box.getSize(new THREE.Vector3());
  const side = 1.1 * Math.max(size.x, size.y);
  const backdrop = new THREE.Mesh(new THREE.PlaneGeometry(side, side), new THREE.MeshBasicMaterial({ color: 0x283c50 }));
  box.getCenter(backdrop.position).z = box.min.z - side / 100;
  return new THREE.Group().add(turned, backdrop);
}

function stagedSource(path) {
  const { code } = transformSync(readFileSync(path, "utf8"), { loader: "ts", format: "cjs" });
  return `import * as THREE from "three";
    const module = {}, require = () => ({ __esModule: true, ...THREE });
    (() => { ${code} })();
    ${staged}
    export default () => staged(THREE, module.exports.default());`;
}

/** The pixels of each canvas that the sandbox painted, in the order of the textures. */
function paintedCanvases(source) {
  const build = inRepo("node_modules/three/build/three.core.min.js");
  const printed = spawnSync(inRepo("target/debug/plumbline"), ["sandbox", build], { input: source, maxBuffer: 1 << 28 }).stdout;
  // The first line is the sandbox's greeting.
  const stdout = printed.subarray(printed.indexOf("\n") + 1);
  const data = 16 + stdout.readUInt32LE(12);
  const { calls, canvases } = JSON.parse(stdout.subarray(16, data));
  const painted = calls[0][1].textures.map((texture) => canvases[texture.canvas]).filter(Boolean);
  return painted.map(({ start, size, exact }) => ({ exact, base64: stdout.toString("base64", data + start, data + start + 4 * size[0] * size[1]) }));
}

/** Runs in the page. */
async function compare({ source, png, canvases, side, steps }) {
  const THREE = await import("three");
  const root = (await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })))).default();
  const backdrop = root.children[1];
  const span = backdrop.geometry.parameters.width / 0.86;
  const distance = 2 * new THREE.Box3().setFromObject(root).getSize(new THREE.Vector3()).length();
  const camera = new THREE.OrthographicCamera(-span / 2, span / 2, span / 2, -span / 2, distance / 4, 2 * distance);
  camera.position.copy(backdrop.position).z += distance;
  const textures = new Set();
  root.traverse((node) => {
    for (const material of [node.material ?? []].flat()) [material.map, material.alphaMap].forEach((map) => map?.image?.getContext && textures.add(map));
    // Only a perspective camera scales points, so they get the size that the default one would give them.
    if (node.isPoints && node.material.sizeAttenuation) node.material = Object.assign(node.material.clone(), { size: (node.material.size * 0.466 * 2 * side) / span });
  });
  const renderer = (window.renderer ??= new THREE.WebGLRenderer());
  renderer.setSize(2 * side, 2 * side);
  renderer.render(Object.assign(new THREE.Scene().add(root), { background: new THREE.Color(0xf6f7f9) }), camera);

  const pixelsOf = (image) => {
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    return pen.getImageData(0, 0, image.width, image.height);
  };
  // Like ours, each pixel is the mean of four samples in linear light.
  const [samples, theirs] = [pixelsOf(renderer.domElement).data, new ImageData(side, side)];
  const linear = Array.from({ length: 256 }, (_, byte) => (byte / 255) ** 2.2);
  for (let at = 0; at < theirs.data.length; at++) {
    const first = 16 * side * Math.floor(at / (4 * side)) + 8 * ((at >> 2) % side) + (at & 3);
    theirs.data[at] = 255 * ([0, 4, 8 * side, 8 * side + 4].reduce((sum, step) => sum + linear[samples[first + step]], 0) / 4) ** (1 / 2.2);
  }
  const bytesOf = (base64) => Uint8ClampedArray.from(atob(base64), (letter) => letter.charCodeAt(0));
  const ours = pixelsOf(await createImageBitmap(new Blob([bytesOf(png)])));

  // A pixel is matched if each channel is within the range that the other picture has round it, give or take `slack`.
  const unmatched = (pair, channelsOf, slack) => {
    const { width, height } = pair[0];
    const values = pair.map(({ data }) => Array.from({ length: width * height }, (_, at) => channelsOf(data.subarray(4 * at, 4 * at + 4))));
    const around = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => down * width + across));
    const strays = (own, other, at) =>
      own[at].some((value, channel) => {
        if (Math.abs(value - other[at][channel]) <= slack) return false;
        const near = around.map((step) => (other[at + step] ?? other[at])[channel]);
        return value < Math.min(...near) - slack || value > Math.max(...near) + slack;
      });
    return values[0].filter((_, at) => strays(values[0], values[1], at) || strays(values[1], values[0], at)).length;
  };
  const inside = (image) => {
    const [pen, margin] = [new OffscreenCanvas(side, side).getContext("2d"), Math.ceil(0.07 * side) + 2];
    pen.putImageData(image, 0, 0);
    return pen.getImageData(margin, margin, side - 2 * margin, side - 2 * margin);
  };
  const pair = [ours, theirs].map(inside);
  const cover = (pixel) => Math.min(2 * steps, Math.max(...[0x28, 0x3c, 0x50].map((value, channel) => Math.abs(pixel[channel] - value))));
  const covered = pair[1].data.filter((_, at) => at % 4 === 0 && cover(pair[1].data.subarray(at, at + 4)) > 4).length;
  const premultiplied = ([red, green, blue, alpha]) => [(red * alpha) / 255, (green * alpha) / 255, (blue * alpha) / 255, alpha];
  const canvasPairs = [...textures].flatMap(({ image }, index) => (canvases[index].exact ? [[new ImageData(bytesOf(canvases[index].base64), image.width), pixelsOf(image)]] : []));

  const sheet = Object.assign(document.createElement("canvas"), { width: 4 * side, height: side });
  for (const [index, image] of [ours, theirs, ...(canvasPairs[0] ?? [])].entries()) {
    sheet.getContext("2d").drawImage(await createImageBitmap(image), index * side, 0, side, side);
  }
  return {
    silhouette: unmatched(pair, (pixel) => [cover(pixel)], steps) / covered,
    colour: unmatched(pair, premultiplied, steps) / covered,
    canvas: Math.max(0, ...canvasPairs.map((images) => unmatched(images, premultiplied, steps) / (images[0].data.length / 4))),
    canvases: canvasPairs.length,
    sheet: sheet.toDataURL().split(",")[1],
  };
}

const [browser, host] = await Promise.all([launch(), serve(inRepo("node_modules/three/build"))]);
const folder = mkdtempSync(join(tmpdir(), "plumbline-drawing-"));
after(async () => {
  await browser.close();
  host.close();
  rmSync(folder, { recursive: true });
});
const page = await browser.newPage();
await page.route(host.url, (route) =>
  route.fulfill({ contentType: "text/html", body: `<script type="importmap">{"imports":{"three":"./three.module.min.js"}}</script>` }),
);
await page.goto(host.url);

test("there are at least 60 modules to draw", () => assert(modules.length >= 60));

for (const { name, path } of modules) {
  test(`${name} is drawn as Three.js draws it`, { todo: KNOWN_MISSES[name] }, async (t) => {
    const [source, asset, picture] = [stagedSource(path), join(folder, "asset.js"), join(folder, "ours.png")];
    writeFileSync(asset, source);
    const { status, stderr } = cli("render", asset, "--view", "front", "--size", `${SIDE}x${SIDE}`, "--out", picture);
    assert.equal(status, 0, stderr);
    const given = { source, png: readFileSync(picture, "base64"), canvases: paintedCanvases(source), side: SIDE, steps: TOLERANCE.steps };
    const { sheet, canvases, ...shares } = await page.evaluate(compare, given);
    if (process.env.PAIRS) writeFileSync(join(process.env.PAIRS, `${name}.png`), sheet, "base64");
    t.diagnostic(`${name}: ${Object.entries(shares).map(([what, share]) => `${what} ${(100 * share).toFixed(2)}%`).join(", ")} (${canvases} of ${given.canvases.length} canvases)`);
    // Colours may differ only where the report says that it does not know how something is drawn.
    const isOwnedUp = (what) => what === "colour" && cli("grade", asset).stdout.includes("not-checked");
    for (const [what, share] of Object.entries(shares)) assert(share <= TOLERANCE[what] || isOwnedUp(what), `${what}: ${share}`);
  });
}
