// Lays out the site in a folder. `cargo xtask` runs it once the WebAssembly is built.
//
// --sight: the vision model's module was built. --weights DIR: serve its files. --results: add what the results pages show.

import { createHash } from "node:crypto";
import { chmod, cp, readFile, readdir, rm, stat, writeFile } from "node:fs/promises";
import { basename, join, relative, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";
import { bundle, root } from "../grader-wasm/bundle.js";
import examples from "./examples.json" with { type: "json" };
import { writeMethod, writeTasks } from "./pages.js";

/** @import { Pinned } from "./js/weights.js" */

const PAGES = ["plumbline-web", "plumbline-results"];

const { positionals, values: wanted } = parseArgs({
  allowPositionals: true,
  options: { sight: { type: "boolean", default: false }, weights: { type: "string" }, results: { type: "boolean" } },
});
const out = resolve(positionals[0]);
const tools = join(root, "target/assembling");
await Promise.all([out, tools].map((folder) => rm(folder, { recursive: true, force: true })));

const options = { absWorkingDir: root, outdir: out, bundle: true, minify: true };
// wasm-bindgen lists a script once for each function that it takes from it.
const logOverride = /** @type {const} */ ({ "duplicate-object-key": "silent" });
await build({ ...options, entryPoints: PAGES.map((name) => `web/js/${name}.js`), format: "esm", logOverride });
await Promise.all(PAGES.map((name) => cp(join(root, `target/bindings/${name}_bg.wasm`), join(out, `${name}_bg.wasm`))));
// What only objects need is fetched, and then kept, when it is first used.
const lazy = await bundle(["web/js/worker.js"], out, wanted.sight);
await build({ ...options, entryPoints: ["web/style/site.css"] });
await cp(join(root, "web/icon.svg"), join(out, "icon.svg"));

// A published board puts its results at index.html, so the first page has a second name.
const page = await readFile(join(root, "web/index.html"), "utf8");
await Promise.all(["index.html", "grade.html"].map((name) => writeFile(join(out, name), page)));
await writeFile(join(out, "results.html"), page.replace("plumbline-web.js", "plumbline-results.js"));
lazy.push("plumbline-results.js", "plumbline-results_bg.wasm");

// The site's own grader draws its pictures, and knows its tasks and the vision model's files.
await bundle(["grader-wasm/js/node.js", "grader-wasm/js/sight.js"], tools, wanted.sight);
const tool = (/** @type {string} */ name) => import(pathToFileURL(join(tools, name)).href);
const { picture, tasks } = await tool("node.js");
/** @type {Pinned[]} */
const model = wanted.sight ? await (await tool("sight.js")).modelFiles() : [];
const sight = wanted.sight ? {
  megabytes: Math.round(model.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6),
  files: model.map(({ name }) => name).join(" and "),
  is_served: wanted.weights !== undefined,
} : undefined;

const copies = examples.map(async ({ source, ...example }) => {
  const url = `examples/${example.lane}/${basename(source)}`;
  await cp(join(root, source), join(out, url));
  const request = { submission: { name: source, bytes: await readFile(join(root, source)) }, task: example.task };
  await writeFile(join(out, `${url}.png`), await picture(request, { width: 520, height: 390, findings: example.lane === "assembly" }));
  return { ...example, url, picture: `${url}.png` };
});
await writeFile(join(out, "catalogue.json"), JSON.stringify({ tasks: await tasks(), examples: await Promise.all(copies), sight }));

const entries = await readdir(out, { recursive: true, withFileTypes: true });
const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name)).toSorted();
const hash = createHash("sha256");
for (const content of await Promise.all(files.map((file) => readFile(file)))) hash.update(content);
const urls = files.map((file) => relative(out, file).replaceAll(sep, "/").replace(/^index\.html$/, "./"));
const manifest = {
  version: hash.digest("hex").slice(0, 16),
  eager: urls.filter((url) => !lazy.includes(url)),
  lazy,
};
await build({ ...options, entryPoints: ["web/js/service-worker.js"], define: { BUILD: JSON.stringify(manifest) } });

// The service worker keeps nothing that follows: the results pages need the network anyway, and the weights have their own cache.
await writeMethod(out);
if (wanted.results) await writeTasks(out, { picture, tasks });
if (wanted.weights) {
  for (const { name, bytes } of model) {
    const [source, copy] = [join(wanted.weights, name), join(out, "sight", name)];
    if ((await stat(source).catch(() => {}))?.size !== bytes) {
      console.error(`error: ${source} is not the vision model's file, which has ${bytes} bytes`);
      process.exit(1);
    }
    await cp(source, copy, { dereference: true });
    await chmod(copy, 0o644);
  }
}
