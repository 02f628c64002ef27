// Lays out the npm package in target/npm. `cargo xtask npm` runs it once the WebAssembly is built.

import { cp, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bundle, root } from "./bundle.js";

const [version] = process.argv.slice(2);
const out = join(root, "target/npm");

await rm(out, { recursive: true, force: true });
await bundle(["grader-wasm/js/index.js", "grader-wasm/js/node.js"], out);
await cp(join(root, "grader-wasm/js/types.d.ts"), join(out, "index.d.ts"));
await cp(join(root, "docs/npm.md"), join(out, "README.md"));
await cp(join(root, "LICENSE"), join(out, "LICENSE"));

const manifest = {
  name: "plumbline",
  version,
  description: "Grades AI-built CAD assemblies, houses and 3D objects, and says what is wrong and where",
  license: "MIT",
  type: "module",
  engines: { node: ">=20" },
  types: "./index.d.ts",
  exports: { ".": { types: "./index.d.ts", node: "./node.js", default: "./index.js" } },
  files: await readdir(out),
};
await writeFile(join(out, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
