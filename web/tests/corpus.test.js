// An extra for checkouts that have ../shared: WebAssembly gives the native bytes on real inputs.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { render } from "../../target/npm/node.js";
import { cli, corpus, withCorpus } from "./harness.js";

const file = (name) => ({ name, bytes: readFileSync(name) });

for (const run of ["frontier", "inch", "interference", "mirrored", "rotated_any", "scatter"]) {
  test(`the gantry run ${run} gives the same bytes`, withCorpus, async () => {
    const [submission, reference, kit] = [`runs/${run}.step.gz`, "reference.step.gz", "m3_cadquery_blind_kit.zip"].map((path) => corpus(`assembly/${path}`));
    const report = await render({ submission: file(submission), reference: file(reference), kit: [file(kit)] }, "json");
    assert.equal(report, cli("grade", submission, "--ref", reference, "--kit", kit, "--format", "json").stdout);
  });
}

test("the houses of Pascal's authors give the same bytes", withCorpus, async () => {
  for (const name of readdirSync(corpus("house/real")).filter((entry) => entry.endsWith(".json"))) {
    const scene = corpus(`house/real/${name}`);
    const report = await render({ submission: file(scene), task: "ph1-practice" }, "json");
    assert.equal(report, cli("grade", scene, "--task", "ph1-practice", "--format", "json").stdout);
  }
});
