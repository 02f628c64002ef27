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

test("the first page is under 400 kB, the grader under 700 kB, and nothing for objects loads", (t) =>
  visit(browser, async (page, { host }) => {
    await page.getByTestId("example-assembly").click();
    await picture(page);
    await page.evaluate(() => navigator.serviceWorker.ready);
    const fetched = [...new Set(host.requested)];
    const grader = fetched.filter((path) => /^(worker|chunk|grader)/.test(path));
    const sizes = { page: await kilobytes(fetched.filter((path) => !grader.includes(path))), grader: await kilobytes(grader) };
    t.diagnostic(`first page with the examples ${sizes.page} kB, grader ${sizes.grader} kB`);
    assert(sizes.page < 400 && sizes.grader < 700, JSON.stringify(sizes));
    assert.deepEqual(fetched.filter((path) => path.startsWith("objects")), []);
  }));
