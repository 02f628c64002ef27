// Bundles JavaScript that uses the grader, for the npm package and for the site.

import { cp, readFile, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const root = fileURLToPath(new URL("..", import.meta.url));

const QUICKJS = "@jitl/quickjs-ng-wasmfile-release-sync";
const GRADER = "grader_bg.wasm";
const SIGHT = "sight_bg.wasm";
const MODULES = {
  [GRADER]: "target/bindings/grader_bg.wasm",
  "objects_bg.wasm": "target/bindings/objects_bg.wasm",
  [SIGHT]: "target/bindings/sight_bg.wasm",
  "quickjs.wasm": `node_modules/${QUICKJS}/dist/emscripten-module.wasm`,
};
const BUNDLED_PACKAGES = ["three", "quickjs-emscripten-core", QUICKJS];

/**
 * Writes the entry points, their chunks and the WebAssembly into one folder, where they find one another by name.
 * @param {string[]} entryPoints Paths from the top of the repository.
 * @param {string} outdir
 * @param {boolean} [withSight] Whether the vision model's module was built.
 * @returns {Promise<string[]>} The names of the files that are loaded only on demand.
 */
export async function bundle(entryPoints, outdir, withSight = true) {
  const modules = Object.entries(MODULES).filter(([name]) => withSight || name !== SIGHT);
  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints,
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2022",
    minify: true,
    external: withSight ? ["node:*"] : ["node:*", "#wasm/sight.js"],
    metafile: true,
    // QuickJS's loader names a default file, which it is never left to fetch and which bundlers would look for.
    plugins: [replacing(/emscripten-module\.browser\.mjs$/, "emscripten-module.wasm", "./quickjs.wasm")],
  });
  await Promise.all(modules.map(([name, source]) => cp(join(root, source), join(outdir, name))));
  const notices = BUNDLED_PACKAGES.map(async (name) => `${name}\n\n${await readFile(join(root, "node_modules", name, "LICENSE"))}`);
  await writeFile(join(outdir, "NOTICES.txt"), (await Promise.all(notices)).join("\n\n"));

  const outputs = Object.keys(metafile.outputs);
  const eager = new Set(outputs.filter((path) => entryPoints.includes(metafile.outputs[path].entryPoint ?? "")));
  for (const output of eager) {
    for (const { path, kind, external } of metafile.outputs[output].imports) {
      if (kind === "import-statement" && !external) eager.add(path);
    }
  }
  const lazy = outputs.filter((path) => !eager.has(path)).map((path) => basename(path));
  return [...lazy, ...modules.map(([name]) => name).filter((name) => name !== GRADER), "NOTICES.txt"];
}

/**
 * @param {RegExp} filter The files to edit as they are read.
 * @param {string} text
 * @param {string} replacement
 * @returns {import("esbuild").Plugin}
 */
function replacing(filter, text, replacement) {
  const edit = async (/** @type {{ path: string }} */ { path }) => ({ contents: (await readFile(path, "utf8")).replaceAll(text, replacement) });
  return { name: "replace", setup: (bundler) => bundler.onLoad({ filter }, edit) };
}
