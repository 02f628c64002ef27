// An extra for checkouts that have ../shared: WebAssembly gives the native bytes on real inputs.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { render } from "../../target/npm/node.js";
import { cli, inRepo } from "./harness.js";

const corpus = (path) => inRepo(`../shared/corpus/${path}`);
const skip = !existsSync(corpus("")) && "there is no ../shared";
const file = (name) => ({ name, bytes: readFileSync(name) });

for (const run of ["frontier", "inch", "interference", "mirrored", "rotated_any", "scatter"]) {
  test(`the gantry run ${run} gives the same bytes`, { skip }, async () => {
    const [submission, reference, kit] = [`runs/${run}.step.gz`, "reference.step.gz", "m3_cadquery_blind_kit.zip"].map((path) => corpus(`assembly/${path}`));
    const report = await render({ submission: file(submission), reference: file(reference), kit: [file(kit)] }, "json");
    assert.equal(report, cli("grade", submission, "--ref", reference, "--kit", kit, "--format", "json").stdout);
  });
}
