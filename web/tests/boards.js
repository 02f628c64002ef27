// Boards for the tests and the screenshots of the results pages.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { asset, cli, inRepo, scratch } from "./harness.js";

export const file = scratch();

function succeed(...args) {
  const { status, stderr } = cli(...args);
  assert.equal(status, 0, stderr);
}

/** Grades the files of each model against the practice task. */
export function batch(name, config, ...flags) {
  succeed("batch", file(`${name}.json`, JSON.stringify(config)), "--task", "practice", "--out", file(name), ...flags);
  return file(name);
}

/** Grades the module of each model as its attempt at a candy cane. */
export function objects(name, modules) {
  for (const [model, source] of Object.entries(modules)) file(`${name}-runs/${model}/candy-cane/1/asset.ts`, source);
  succeed("batch", file(`${name}-runs`), "--out", file(name));
  return file(name);
}

export const reference = (task) => readFileSync(inRepo(`tasks/objects/${task}/reference.ts`), "utf8");

/** Writes a site, and gives the options with which `visit` opens it. */
export function publish(graded, ...flags) {
  succeed("board", graded, "--site", `${graded}-site`, "--dist", inRepo("dist"), ...flags);
  return { site: `${graded}-site`, ready: "ranking" };
}

/** A board of 20 models, 100 tasks and 3 attempts. Its records are made up, and its pictures are those of two real runs. */
export function large() {
  const real = join(objects("real", { cane: reference("candy-cane"), cube: asset().content }), "runs");
  const [good, poor] = readdirSync(real).toSorted().map((id) => join(real, id));
  const record = JSON.parse(readFileSync(join(good, "run.json"), "utf8"));
  const ids = [];
  for (const [rank, task, seed] of attempts(20, readdirSync(inRepo("tasks/objects")).slice(0, 100), 3)) {
    const id = `run-${ids.length}`;
    const luck = (salt) => Math.abs(Math.sin(ids.length * 12.9898 + salt * 78.233) * 43758.5453) % 1;
    const checks = record.checks.map((check, at) => ({ id: check.id, verdict: at > 3 && luck(at) < (rank + 2) * at * 0.001 ? "fail" : "pass" }));
    const passed = checks.filter((check) => check.verdict === "pass").length / checks.length;
    const values = { checks_passed_pct: 100 * passed, cost_usd: 0.7 ** rank * (1 + (rank % 3)), minutes: 1 + ((rank * 7) % 11) };
    const status = ids.length === 7 ? "no-reply" : "graded";
    const run = { ...record, id, cell: `Model ${rank + 1} · high`, seed: `${seed}`, terms: { ...record.terms, task }, status, checks, values, files: [] };
    file(`large/runs/${id}/run.json`, JSON.stringify({ ...run, verdict: passed < 1 ? "fail" : "pass" }));
    for (const name of ["report.json", "picture.png"]) copyFileSync(join(passed < 0.9 ? poor : good, name), file(`large/runs/${id}/${name}`));
    ids.push(id);
  }
  file("large/batches/all.json", JSON.stringify({ schema: "plumbline.batch/1", runs: ids }));
  return publish(file("large"));
}

function* attempts(models, tasks, seeds) {
  for (let rank = 0; rank < models; rank++) {
    for (const task of tasks) for (let seed = 1; seed <= seeds; seed++) yield [rank, task, seed];
  }
}
