// Bundles JavaScript that uses the grader, for the npm package and for the site.

import { cp, readdir } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));

/**
 * Writes the entry points, their chunks and the WebAssembly into one folder, where they find one another by name.
 * @param {string[]} entryPoints Paths from the top of the repository.
 * @param {string} outdir
 */
export async function bundle(entryPoints, outdir) {
  await build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    minify: true,
    external: ["node:*"],
  });
  const bindings = join(root, "target/bindings");
  const modules = (await readdir(bindings)).filter((name) => name.endsWith(".wasm"));
  await Promise.all(modules.map((name) => cp(join(bindings, name), join(outdir, name))));
}
