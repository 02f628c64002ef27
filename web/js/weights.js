// Loads the vision model in the worker: from files that the user picked, or from the site, once.

import { loaded } from "../../grader-wasm/js/module.js";

/** @import { Announce } from "../../grader-wasm/js/grader.js" */
/** @import { Sight } from "../../grader-wasm/js/types.js" */
/** @typedef {{ name: string, bytes: number, sha256: string }} Pinned */

/** It outlasts the service worker's caches, which go with each build of the site. */
const CACHE = "plumbline sight";

/**
 * @param {File[]} picked The model's files, or none to take the site's.
 * @param {Announce} announce
 * @returns {Promise<Sight>}
 */
export async function openSight(picked, announce) {
  announce("Loading the vision model");
  const { loadSight, modelFiles } = await loaded("the vision model", import("../../grader-wasm/js/sight.js"));
  const pinned = await modelFiles();
  const [weights, tokenizer] = picked.length > 0 ? await read(picked, pinned) : await download(pinned, announce);
  announce("Loading the vision model");
  const sight = await loadSight({ weights, tokenizer }).catch(async (error) => {
    if (picked.length === 0) await globalThis.caches?.delete(CACHE).catch(() => {});
    throw error;
  });
  return withProgress(sight, announce);
}

/**
 * The weights are the larger file, whatever the two are called.
 * @param {File[]} picked
 * @param {Pinned[]} pinned
 */
function read(picked, pinned) {
  if (picked.length !== pinned.length) throw new Error(`Choose ${pinned.map(({ name }) => name).join(" and ")} together.`);
  return Promise.all(picked.toSorted((a, b) => b.size - a.size).map(async (file) => ({ name: file.name, bytes: await file.arrayBuffer() })));
}

/**
 * @param {Pinned[]} pinned
 * @param {Announce} announce
 */
async function download(pinned, announce) {
  // Without a cache, or room in it, the next visit downloads the files again.
  const cache = await globalThis.caches?.open(CACHE).catch(() => {});
  const files = [];
  for (const { name, bytes: size, sha256 } of pinned) {
    const url = `sight/${name}?${sha256}`;
    const kept = await cache?.match(url);
    const response = kept ?? (await fetch(url, { cache: "no-store" }).catch(() => {}));
    if (!response?.ok) throw new Error(`${name}: it cannot be downloaded from this site. Reconnect, or choose the vision model's files.`);
    const stored = kept ? undefined : cache?.put(url, response.clone()).catch(() => {});
    const stage = `${kept ? "Reading" : "Downloading"} the vision model`;
    const bytes = await receive(response, size, (share) => announce(stage, share)).catch((cause) => {
      throw new Error(`${name}: its download was cut short, or it is not the vision model's file`, { cause });
    });
    await stored;
    files.push({ name, bytes });
  }
  return files;
}

/**
 * A response's content, which must not be over a size.
 * @param {Response} response
 * @param {number} size
 * @param {(share: number) => void} onProgress
 */
async function receive(response, size, onProgress) {
  const bytes = new Uint8Array(size);
  let length = 0;
  /** @param {Uint8Array} chunk */
  const write = (chunk) => {
    bytes.set(chunk, length);
    length += chunk.length;
    onProgress(length / size);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return bytes.subarray(0, length);
}

/**
 * A new text takes about as long as a picture, and one picture may come with dozens.
 * @param {Sight} sight
 * @param {Announce} announce
 * @returns {Sight}
 */
function withProgress(sight, announce) {
  return {
    logits: (pixels, texts) =>
      Float32Array.from(texts, (text, index) => {
        announce(undefined, index / texts.length);
        return sight.logits(pixels, [text])[0];
      }),
  };
}
