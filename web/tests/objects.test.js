// Objects in Chromium: the sandbox, and agreement with the command line.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, asset, cli, corpus, download, drop, launch, portable, verdict, visit, withCorpus } from "./harness.js";

const browser = await launch();
after(() => browser.close());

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
    assert.equal((await graded(page, asset())).verdict, "pass");
  }));

test("Cancel stops a module that the engine cannot", () =>
  visit(browser, async (page) => {
    await drop(page, [asset("Array.prototype.indexOf.call({ length: 2 ** 52 }, 1);")]);
    await page.getByText("Running the module").waitFor();
    await page.getByTestId("cancel").click();
    assert.equal((await graded(page, asset())).verdict, "pass");
  }));

test("pasted code is graded, and once used the object grader works with its host gone", () =>
  visit(browser, async (page, { host }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const paste = async () => {
      await page.getByRole("button", { name: "Paste" }).click();
      await page.getByRole("textbox").fill(asset().content);
      await assertAccessible(page);
      await page.getByRole("button", { name: "Grade", exact: true }).click();
      assert.match(await verdict(page), /^pass/i);
    };
    await paste();
    host.close();
    await page.reload();
    await paste();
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
