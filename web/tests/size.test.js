// What a visitor downloads, gzipped.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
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
const firstPage = await kilobytes(fetched.filter((path) => !isGrader(path) && !path.startsWith("examples/")));
const grader = await kilobytes(fetched.filter(isGrader));

test(`the first page, at ${firstPage} kB, is under 400 kB`, () => assert(firstPage < 400));

test(`the STEP and house grader, at ${grader} kB, is under 700 kB`, () => assert(grader < 700));

test("nothing for objects loads until one is graded", () => {
  assert.deepEqual(fetched.filter((path) => /^(objects|quickjs|sandbox)/.test(path)), []);
});
