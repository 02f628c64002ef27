// The packed npm package, installed in an empty folder.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as THREE from "three";
import * as vite from "vite";
import * as vite7 from "vite7";
import { cli, inRepo, launch, portable, practice, serve, trattoria } from "./harness.js";

const folder = mkdtempSync(join(tmpdir(), "plumbline-npm-"));
const write = (name, content) => writeFileSync(join(folder, name), content);
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" }).trim();
write("package.json", `{ "type": "module" }`);
run("npm", "install", "--offline", "--silent", `./${run("npm", "pack", "--silent", inRepo("target/npm"))}`);
write("entry.js", `export * from "plumbline";`);
const plumbline = await import(pathToFileURL(join(folder, "entry.js")).href);

const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

const file = (name) => ({ name, bytes: readFileSync(name) });
const cliJson = (...args) => JSON.parse(cli(...args, "--format", "json").stdout);
const JOBS = [[practice.flawed, "practice"], [trattoria, "italian-restaurant"]];
const comparable = (reports) => JSON.parse(portable(JSON.stringify(reports)));
const expected = comparable(JOBS.map(([path, task]) => cliJson("grade", path, "--task", task)));

test("Node gets the command line's report and inspection", async () => {
  const reports = await Promise.all(JOBS.map(([path, task]) => plumbline.grade({ submission: file(path), task })));
  assert.deepEqual(comparable(reports), expected);
  assert.deepEqual(await plumbline.inspect(file(practice.good)), cliJson("inspect", practice.good));
  assert.deepEqual((await plumbline.tasks()).map(({ name }) => name), cli("task", "list").stdout.trim().split("\n"));
});

test("a picture is the command line's", async () => {
  const path = join(folder, "flawed.png");
  cli("render", practice.flawed, "--task", "practice", "--findings", "--size", "200x150", "--out", path);
  const png = await plumbline.picture({ submission: file(practice.flawed), task: "practice" }, { width: 200, height: 150, findings: true });
  assert(readFileSync(path).equals(png));
});

const cube = (y) => new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshStandardMaterial()).translateY(y);
const failed = async (group) => {
  const { checks } = await plumbline.grade({ submission: group });
  return checks.filter(({ verdict }) => verdict !== "pass").map(({ id }) => id);
};

test("an Object3D that the caller has built is graded", async () => {
  assert.deepEqual(await failed(new THREE.Group().add(cube(0.5), cube(1.5))), []);
  assert.deepEqual(await failed(new THREE.Group().add(cube(0.5), cube(2))), ["no-floating-parts"]);
});

test("a failure is an Error with the command line's message", async () => {
  const path = join(folder, "cut.step");
  write("cut.step", readFileSync(practice.good).subarray(0, 5000));
  const message = cli("grade", path).stderr.trim().replace(/^error: /, "");
  await assert.rejects(plumbline.grade({ submission: file(path) }), { name: "Error", message });
  await assert.rejects(plumbline.grade({ submission: path }), { name: "TypeError", message: /^submission must be/ });
  await assert.rejects(plumbline.grade({ submission: file(practice.good), task: "nope" }), /nope: no built-in task/);
});

test("the types accept a right call and refuse a wrong one", () => {
  write("use.ts", `import { grade } from "plumbline";
    const report = await grade({ submission: { name: "a.step", bytes: new Uint8Array() }, task: "practice" });
    export const verdict: "pass" | "fail" | "unverified" = report.verdict;
    // @ts-expect-error
    await grade({ submission: "a.step" });`);
  assert.equal(run(inRepo("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "use.ts"), "");
});

const pageThatImports = (specifier) => `<!doctype html><link rel="icon" href="data:,"><script type="module">
  import { grade } from "${specifier}";
  const jobs = ${JSON.stringify(JOBS.map(([path, task]) => ({ submission: { name: path, bytes: readFileSync(path, "utf8") }, task })))};
  window.report = await Promise.all(jobs.map(grade)).catch(String);
</script>`;
write("index.html", pageThatImports("plumbline"));
write("plain.html", pageThatImports("./node_modules/plumbline/index.js"));

async function reportAt(url) {
  const page = await browser.newPage();
  await page.goto(url);
  const reports = await page.waitForFunction(() => window.report, null, { timeout: 60_000 });
  return reports.jsonValue().then(comparable).finally(() => page.close());
}

test("a page with no bundler gets the report", async (t) => {
  const host = await serve(folder);
  t.after(host.close);
  assert.deepEqual(await reportAt(`${host.url}plain.html`), expected);
});

test("a page built by Vite gets the report", async (t) => {
  await vite.build({ root: folder, base: "./", logLevel: "error" });
  const host = await serve(join(folder, "dist"));
  t.after(host.close);
  assert.deepEqual(await reportAt(host.url), expected);
});

for (const { version, createServer } of [vite, vite7]) {
  test(`a page in the development server of Vite ${version} gets the report`, async (t) => {
    const server = await createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
    t.after(() => server.close());
    await server.listen();
    assert.deepEqual(await reportAt(server.resolvedUrls.local[0]), expected);
  });
}
