// The vision model. It is loaded only on request, from weights that the caller brings.

import * as bindings from "#wasm/sight.js";
import { asFile, hashed } from "./files.js";
import { loader } from "./module.js";

/** @import * as api from "./types.js" */

const loadModel = loader(bindings, new URL("./sight_bg.wasm", import.meta.url));

/** The name, size and SHA-256 of the weights, and then of the vocabulary. */
export async function modelFiles() {
  const call = await loadModel();
  return call("the vision model", (module) => module.files().map(({ name, bytes, sha256 }) => ({ name, bytes, sha256 })));
}

/** @type {typeof api.loadSight} */
export async function loadSight({ weights, tokenizer }) {
  const call = await loadModel();
  const files = await Promise.all([hashed(asFile(weights, "weights")), hashed(asFile(tokenizer, "tokenizer"))]);
  const pinned = (await modelFiles()).map(({ sha256 }) => sha256);
  for (const [index, { name, sha256 }] of files.entries()) {
    if (!sha256) throw new Error(`${name}: it cannot be checked, because this page is not served over https`);
    if (sha256 !== pinned[index]) throw new Error(`${name}: it is not the vision model's file, whose SHA-256 is ${pinned[index]}`);
  }
  const model = call("the vision model", (module) => new module.Sight(files[0].bytes, files[1].bytes));
  return { logits: (pixels, texts) => call("the vision model", () => model.logits(pixels, texts)) };
}
