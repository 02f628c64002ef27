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
