// What a visitor downloads, gzipped.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { inRepo, launch, picture, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function kilobytes(paths) {
  const contents = await Promise.all(paths.map((path) => readFile(inRepo(`dist/${path}`))));
  return Math.ceil(contents.reduce((sum, content) => sum + gzipSync(content).length, 0) / 1000);
}

const fetched = await visit(browser, async (page, { host }) => {
  await page.getByTestId("example-assembly").click();
  await picture(page);
  await page.reload();
  await page.getByTestId("example-house").click();
  await picture(page);
  await page.evaluate(() => navigator.serviceWorker.ready);
  return [...new Set(host.requested)];
});
const isGrader = (path) => /^(worker|chunk|grader)/.test(path);
const isForObjects = (path) => /^(objects|quickjs|sandbox|shaders)/.test(path);

test("nothing for objects loads until one is graded", async (t) => {
  assert.deepEqual(fetched.filter((path) => isForObjects(path) || path.startsWith("sight")), []);
  const downloads = {
    "the first page": fetched.filter((path) => !isGrader(path) && !path.startsWith("examples/")),
    "the grader of assemblies and houses": fetched.filter(isGrader),
    "what only objects need": (await readdir(inRepo("dist"))).filter(isForObjects),
  };
  const sizes = await Promise.all(Object.values(downloads).map(kilobytes));
  Object.keys(downloads).forEach((name, index) => t.diagnostic(`${name}: ${sizes[index]} kB`));
});
