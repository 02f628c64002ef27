// Checks the files that callers pass, so that a mistake is named before it reaches WebAssembly.

/** @import { File } from "./types.js" */

/**
 * A file with its content as bytes and its name without folders, as the command line names it.
 * @param {File} file
 * @param {string} role
 * @returns {{ name: string, bytes: Uint8Array }}
 */
export function asFile(file, role) {
  const bytes = asBytes(file?.bytes);
  if (typeof file?.name !== "string" || !bytes) {
    throw new TypeError(`${role} must be { name, bytes }, with bytes a Uint8Array, an ArrayBuffer or a string`);
  }
  return { name: file.name.replace(/^.*[/\\]/s, ""), bytes };
}

/** @param {unknown} content */
function asBytes(content) {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  return content instanceof ArrayBuffer ? new Uint8Array(content) : undefined;
}

/**
 * A file with its SHA-256, which the platform computes many times as fast as WebAssembly. A page on plain http, or a shared
 * buffer, cannot use it; the grader then hashes for itself.
 * @param {{ name: string, bytes: Uint8Array }} file
 */
export async function hashed(file) {
  const digest = await globalThis.crypto?.subtle?.digest("SHA-256", /** @type {BufferSource} */ (file.bytes)).catch(() => {});
  const sha256 = digest && Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return { ...file, sha256 };
}
