// Completes the site that Trunk has staged: the styles, the scripts, the grader, the examples and the service worker.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cp, readFile, readdir, writeFile } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import { bundle, root } from "../grader-wasm/bundle.js";
import examples from "./examples.json" with { type: "json" };
import { writeMethod, writeTasks } from "./pages.js";

const out = process.env.TRUNK_STAGING_DIR;
if (!out) throw new Error("Trunk runs this script: use `cargo xtask site`");

const options = { absWorkingDir: root, outdir: out, bundle: true, minify: true };
// What only objects need is fetched, and then kept, when it is first used.
const lazy = await bundle(["web/js/main.js", "web/js/worker.js"], out);
await build({ ...options, entryPoints: ["web/style/site.css"] });
await cp(join(root, "web/icon.svg"), join(out, "icon.svg"));

// A published board puts its results at index.html, so the first page has a second name.
const page = await readFile(join(out, "index.html"), "utf8");
await writeFile(join(out, "grade.html"), page);
await writeFile(join(out, "results.html"), page.replace("plumbline-web.js", "plumbline-results.js"));
lazy.push("plumbline-results.js", "plumbline-results_bg.wasm");

const { picture, tasks } = await import(pathToFileURL(join(root, "target/npm/node.js")).href);
const copies = examples.map(async ({ source, ...example }) => {
  const url = `examples/${example.lane}/${basename(source)}`;
  await cp(join(root, source), join(out, url));
  const request = { submission: { name: source, bytes: await readFile(join(root, source)) }, task: example.task };
  await writeFile(join(out, `${url}.png`), await picture(request, { width: 520, height: 390, findings: example.lane === "assembly" }));
  return { ...example, url, picture: `${url}.png` };
});
await writeFile(join(out, "catalogue.json"), JSON.stringify({ tasks: await tasks(), examples: await Promise.all(copies) }));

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

// These serve only the results pages, which need the network anyway.
await Promise.all([writeMethod(out), writeTasks(out, { picture, tasks })]);

// The results come last, because the service worker must not keep them: `plumbline board --site` replaces them.
execFileSync("cargo", ["xtask", "results", out], { cwd: root, stdio: "inherit" });
