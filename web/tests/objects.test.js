// Objects in Chromium: the sandbox, the bindings editor, and agreement with the command line.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, cli, corpus, download, drop, launch, picture, portable, trattoria, verdict, visit, withCorpus } from "./harness.js";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "plumbline-objects-"));
after(() => browser.close().then(() => rmSync(folder, { recursive: true })));

const asset = (body) => ({
  name: "asset.ts",
  content: `import * as THREE from "three";
    export default function () {
      ${body}
      return new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry().translate(0, 0.5, 0)));
    }`,
});

async function graded(page, file) {
  await drop(page, [file]);
  await verdict(page);
  return JSON.parse(await download(page));
}

const verdicts = (report) => Object.fromEntries(report.checks.map((check) => [check.id, check.verdict]));

test("a module reaches neither the site's host nor its storage", () =>
  visit(browser, async (page, { host }) => {
    await page.evaluate(() => caches.open("planted-cache"));
    const url = JSON.stringify(`${host.url}planted-request`);
    const report = await graded(page, asset(`
      const outside: any = (() => {}).constructor("return this")();
      for (const attempt of [
        () => outside.fetch(${url}),
        () => { const request = new outside.XMLHttpRequest(); request.open("GET", ${url}); request.send(); },
        () => outside.importScripts(${url}),
        () => outside.eval("import(" + ${JSON.stringify(url)} + ")").catch(() => {}),
        () => outside.caches.delete("planted-cache"),
        () => outside.indexedDB.open("planted-database"),
        () => outside.postMessage({ stage: "planted" }),
      ]) try { attempt(); } catch {}`));
    assert.equal(verdicts(report).loads, "pass");
    assert.equal(verdicts(report)["no-external-resources"], "fail");
    assert(!host.requested.includes("planted-request"));
    assert.deepEqual(await page.evaluate(async () => [await caches.has("planted-cache"), await indexedDB.databases()]), [true, []]);
  }));

test("a module that runs away fails to load, and the next one grades", () =>
  visit(browser, async (page) => {
    const runaways = {
      "step limit": "for (;;) {}",
      memory: "const kept = []; for (;;) kept.push(new Float64Array(1e6).fill(1));",
      stack: "const deeper = (): number => deeper() + 1; deeper();",
    };
    for (const [reason, body] of Object.entries(runaways)) {
      const { findings } = await graded(page, asset(body));
      assert.match(findings.find(({ check }) => check === "loads").message, new RegExp(reason));
    }
    assert.equal(verdicts(await graded(page, asset(`${"(".repeat(200_000)}1${")".repeat(200_000)}`))).loads, "fail");
    assert.equal((await graded(page, asset(""))).verdict, "pass");
  }));

test("Cancel stops a module that the engine cannot", () =>
  visit(browser, async (page) => {
    await drop(page, [asset("Array.prototype.indexOf.call({ length: 2 ** 52 }, 1);")]);
    await page.getByText("Running the module").waitFor();
    await page.getByTestId("cancel").click();
    assert.equal((await graded(page, asset(""))).verdict, "pass");
  }));

test("pasted code is graded, and once used the object grader works with its host gone", () =>
  visit(browser, async (page, { host }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const paste = async () => {
      await page.getByRole("button", { name: "Paste" }).click();
      await page.getByRole("textbox").fill(asset("").content);
      await assertAccessible(page);
      await page.getByRole("button", { name: "Grade", exact: true }).click();
      assert.match(await verdict(page), /^pass/i);
    };
    await paste();
    host.close();
    await page.reload();
    await paste();
  }));

test("the bindings editor binds a part by a click, regrades, and writes a file that the command line takes", () =>
  visit(browser, async (page) => {
    const source = readFileSync(trattoria, "utf8").replace("const door =", "const thing =");
    const path = join(folder, "asset.ts");
    writeFileSync(path, source);
    await page.getByTestId("task").selectOption("italian-restaurant");
    assert.equal(verdicts(await graded(page, path))["sign-above-door"], "unverified");

    await page.getByRole("button", { name: "Front" }).click();
    await page.getByText("Parts of the task").click();
    await page.getByRole("group", { name: "door", exact: true }).getByRole("button", { name: "+ Item" }).click();
    const unbound = await picture(page);
    const { width, height } = await page.getByTestId("viewer").boundingBox();
    await page.getByTestId("viewer").click({ position: { x: width / 2, y: height * 0.7 } });
    assert(!unbound.equals(await picture(page)));
    await assertAccessible(page);
    const bindings = join(folder, "bindings.json");
    writeFileSync(bindings, await download(page, "download-bindings"));
    assert.deepEqual(JSON.parse(readFileSync(bindings, "utf8")).parts.door, [["2"]]);

    await page.getByRole("button", { name: "Regrade" }).click();
    assert.match(await page.getByTestId("changes").textContent(), /Better sign-above-door: unverified → pass/);
    const native = cli("grade", path, "--task", "italian-restaurant", "--bindings", bindings, "--format", "json");
    assert.equal(portable(await download(page)), portable(native.stdout));
  }));

test("every case of the corpus gets the command line's verdicts", withCorpus, (t) =>
  visit(browser, async (page) => {
    const tasks = cli("task", "list").stdout.split("\n");
    const cases = readdirSync(corpus("object/cases"));
    let identical = 0;
    for (const name of cases) {
      const path = corpus(`object/cases/${name}/asset.ts`);
      const { brief } = JSON.parse(readFileSync(corpus(`object/cases/${name}/expected.json`), "utf8"));
      const task = tasks.includes(brief) ? brief : "";
      await page.reload();
      await page.getByTestId("task").selectOption(task);
      const report = await graded(page, path);
      const native = JSON.parse(cli("grade", path, ...(task ? ["--task", task] : []), "--format", "json").stdout);
      assert.deepEqual(verdicts(report), verdicts(native), name);
      identical += portable(JSON.stringify(report)) === portable(JSON.stringify(native));
    }
    t.diagnostic(`${identical} of ${cases.length} reports are the same but for the snapshot's hash`);
  }));
