// The results pages: those that the site ships with, and sites that `plumbline board --site` writes.

import assert from "node:assert/strict";
import { cp, mkdir, mkdtemp, readFile, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, cli, inRepo, launch, picture, practice, verdict, visit } from "./harness.js";

const browser = await launch();
const work = await mkdtemp(join(tmpdir(), "plumbline-"));
after(() => Promise.all([browser.close(), rm(work, { recursive: true })]));

const link = (page, name) => page.getByRole("link", { name, exact: true }).first();
const cells = (page) => page.locator("[data-testid=board] tbody th a").allTextContents();

function succeed(...args) {
  const { status, stderr } = cli(...args);
  assert.equal(status, 0, stderr);
}

/** Grades the files of each cell against the practice task. */
async function batch(name, config, ...flags) {
  await writeFile(join(work, `${name}.json`), JSON.stringify(config));
  succeed("batch", join(work, `${name}.json`), "--task", "practice", "--out", join(work, name), ...flags);
  return join(work, name);
}

function publish(graded) {
  succeed("board", graded, "--site", `${graded}-site`, "--dist", inRepo("dist"));
  return { site: `${graded}-site`, ready: "board" };
}

async function regrade(page) {
  await page.getByTestId("regrade").click();
  return page.getByTestId("regraded").filter({ hasText: /reproduced/i }).textContent();
}

for (const [cohort, cell] of [
  ["practice", "Baseline · a heap"],
  ["corner-house", "Baseline · half the parts"],
  ["objects", "Baseline · a plain cube"],
]) {
  test(`${cohort}: from the board to a run, which regrades`, () =>
    visit(browser, async (page) => {
      await page.getByTestId("results").click();
      await link(page, cohort).click();
      await page.getByRole("heading", { level: 1, name: cohort }).waitFor();
      await link(page, cell).click();
      await link(page, `${cell}, run 1`).click();
      assert.match(await verdict(page), cohort === "objects" ? /^unverified/ : /^fail/);
      await picture(page);
      assert.match(await page.getByTestId("provenance").textContent(), /reproduced/);
      assert.match(await regrade(page), cohort === "objects" ? /^Reproduced/ : /^Reproduced: the report is identical/);
      await assertAccessible(page);
    }));
}

test("MARB's table is shown as published, with credit, and sorts", () =>
  visit(browser, async (page) => {
    await page.getByTestId("results").click();
    await link(page, "MARB v0.9 as published").click();
    await page.getByText("11 cells").waitFor();
    assert.match(await page.locator("main").textContent(), /272 ± 149 mm.*341 ± 133 mm.*873 ± 174 mm.*Sunnyday Technologies/);
    await link(page, "ORIENT").click();
    await page.reload();
    await page.locator("[aria-sort=descending]").waitFor();
    assert.equal((await cells(page))[0], "Codex · CadQuery");
    await link(page, "Charts").click();
    await page.getByTestId("against-minutes").waitFor();
    assert.equal(await page.getByTestId("against-minutes").getByRole("link").count(), 11);
    await assertAccessible(page);
  }));

test("every view of a published board has a URL, and names stay text", async () => {
  const name = '<img src=x onerror="alert(1)"> & #1 100%';
  const graded = await batch("named", { [name]: [practice.flawed, "lost.step"], sound: [practice.good] });
  const walk = async (page) => {
    assert.deepEqual(await cells(page), ["sound", name]);
    for (const [tab, id] of [["Charts", "spread"], ["Gallery", "gallery"], ["Side by side", "compare"], ["Failures", "failures"], ["Runs", "runs"]]) {
      await link(page, tab).click();
      await page.reload();
      await page.getByTestId(id).waitFor();
      await assertAccessible(page);
    }
    await link(page, "Side by side").click();
    const marks = page.getByRole("row", { name: /^inventory/ }).getByRole("img");
    await marks.first().waitFor();
    assert.deepEqual(await marks.evaluateAll((all) => all.map((mark) => mark.title)), ["pass", "fail"]);
    await link(page, name).click();
    await link(page, `${name}, run 2`).click();
    assert.equal(await verdict(page), "absent");
    assert.equal(await page.locator("main img").count(), 0);
  };
  await visit(browser, walk, publish(graded));
});

/** A walk to the run of the cell `boastful`, and on. */
const open = (then) => async (page) => {
  await link(page, "boastful").click();
  await link(page, "boastful, run 1").click();
  assert.equal(await verdict(page), "fail");
  await then(page);
};

test("a report that was tampered with does not reproduce, and a redacted one offers no regrade", async () => {
  const graded = await batch("tampered", { boastful: [practice.flawed] });
  const report = join(graded, "runs", (await readdir(join(graded, "runs")))[0], "report.json");
  await writeFile(report, (await readFile(report, "utf8")).replace(/"held_pct": [\d.]+/, '"held_pct": 99'));
  await visit(browser, open(async (page) => assert.match(await regrade(page), /^Not reproduced/)), publish(graded));
  const redacted = publish(await batch("redacted", { boastful: [practice.flawed] }, "--redact"));
  await visit(browser, open(async (page) => assert.equal(await page.getByTestId("regrade").count(), 0)), redacted);
});

test("a board of 10,000 runs shows a page of them at a time", async (t) => {
  const one = await batch("one", { model: [practice.flawed] }, "--redact");
  const folder = join(one, "runs", (await readdir(join(one, "runs")))[0]);
  const run = JSON.parse(await readFile(join(folder, "run.json"), "utf8"));
  for (let seed = 0; seed < 10_000; seed++) {
    const copy = join(work, "many/runs", `run-${seed}`);
    const values = { ...run.values, held_pct: (seed * 37) % 101, minutes: seed % 53 };
    await mkdir(copy, { recursive: true });
    await cp(join(folder, "report.json"), join(copy, "report.json"));
    await writeFile(join(copy, "run.json"), JSON.stringify({ ...run, id: `run-${seed}`, cell: `model ${seed % 40}`, seed: `${seed}`, values }));
  }
  const walk = async (page, { host }) => {
    for (const [tab, id] of [["Runs", "runs"], ["Charts", "spread"], ["Gallery", "gallery"], ["Board", "board"]]) {
      const start = performance.now();
      await link(page, tab).click();
      await page.getByTestId(id).waitFor();
      t.diagnostic(`${tab}: ${Math.round(performance.now() - start)} ms`);
      assert((await page.locator("main *").count()) < 4000, tab);
    }
    assert.equal(host.requested.filter((path) => path.startsWith("results/")).length, 2);
  };
  await visit(browser, walk, publish(join(work, "many")));
});
