// A copy of the site with a stand-in for the vision model, and an object that the stand-in can see.

import { cpSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { inRepo } from "./harness.js";

export const WEIGHTS = { "model.safetensors": "not many weights at all", "tokenizer.json": "few words" };

export const BALL_TASK = `task: ball
lane: object
likeness: a red ball on a blue table
parts:
  ball: {looks: a red ball, shape: [ball], size: 0.25}
  table: {looks: a blue table, size: 0.7}
  flag: {looks: a green flag, shape: [sheet], size: 0.2, colour: [green]}
checks:
  ball-rests: {rests-on: [ball, table]}
  has-flag: {count: flag, min: 1}
  shiny: {ask: Is the ball polished?}
`;

export const NAMELESS_BALL = `import * as THREE from "three";
export default function () {
  const g = new THREE.Group();
  const f = (a, color) => g.add(new THREE.Mesh(a, new THREE.MeshStandardMaterial({ color })));
  f(new THREE.BoxGeometry(2, 0.1, 2).translate(0, 1.05, 0), 0x0000ff);
  for (const x of [-0.9, 0.9]) for (const z of [-0.9, 0.9]) f(new THREE.BoxGeometry(0.1, 1, 0.1).translate(x, 0.5, z), 0x0000ff);
  f(new THREE.SphereGeometry(0.4).translate(0, 1.5, 0), 0xff0000);
  return g;
}`;

/** Takes a picture for whatever has the colours that are in it, or for the whole object if it is grey. */
function logits(pixels, texts) {
  const seen = [0, 1, 2].map((own) => pixels.some((value, at) => at % 3 === own && [1, 2].every((step) => value / 3 > pixels[at - own + ((own + step) % 3)])));
  const wanted = String(seen.includes(true) ? seen : [true, false, true]);
  return Float32Array.from(texts, (text) => (String(["red", "green", "blue"].map((colour) => text.includes(` ${colour} `))) === wanted ? 1 : -14));
}

const MODULE = `const weights = ${JSON.stringify(WEIGHTS)};
  export const modelFiles = async () => Object.entries(weights).map(([name, text]) => ({ name, bytes: text.length, sha256: "0" }));
  export async function loadSight(files) {
    const given = [files.weights, files.tokenizer].map(({ bytes }) => new TextDecoder().decode(bytes));
    if (String(given) !== String(Object.values(weights))) throw new Error("these are not the stand-in's files");
    return { logits: ${logits} };
  }`;

/** Makes the copy in a folder, and gives that. With `isServed` it has the weights, as after `--sight`. */
export function siteWithStandIn(folder, { isServed }) {
  cpSync(inRepo("dist"), folder, { recursive: true, filter: (path) => ![inRepo("dist/results"), inRepo("dist/sight")].includes(path) });
  writeFileSync(join(folder, readdirSync(folder).find((name) => /^sight-\w+\.js$/.test(name))), MODULE);
  const catalogue = JSON.parse(readFileSync(join(folder, "catalogue.json"), "utf8"));
  catalogue.sight.is_served = isServed;
  writeFileSync(join(folder, "catalogue.json"), JSON.stringify(catalogue));
  if (isServed) {
    mkdirSync(join(folder, "sight"));
    for (const [name, content] of Object.entries(WEIGHTS)) writeFileSync(join(folder, "sight", name), content);
  }
  return folder;
}
