// The page when things go wrong, and under the conditions that it promises to work in.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { answer, assertAccessible, cli, download, drop, launch, paste, picture, practice, verdict, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

async function choose(page, submission) {
  await page.getByTestId("reference").setInputFiles(practice.reference);
  await page.getByTestId("submission").setInputFiles(submission);
}

test("the first page is accessible, and a right submission passes with the command line's bytes", () =>
  visit(browser, async (page) => {
    await assertAccessible(page);
    await choose(page, practice.good);
    assert.equal(await verdict(page), "pass");
    assert.equal(await download(page), cli("grade", practice.good, "--ref", practice.reference, "--format", "json").stdout);
  }));

test("grading restarts when an input changes", () =>
  visit(browser, async (page) => {
    await page.getByTestId("submission").setInputFiles(practice.flawed);
    await page.getByTestId("reference").setInputFiles(practice.reference);
    assert.equal(JSON.parse(await download(page)).inputs.reference.name, "reference.step");
    await page.getByRole("button", { name: "Remove: Reference" }).click();
    assert.equal(await download(page), cli("grade", practice.flawed, "--format", "json").stdout);
  }));

test("a second try shows what got better", () =>
  visit(browser, async (page) => {
    await choose(page, practice.flawed);
    await verdict(page);
    await drop(page, [practice.good]);
    const changes = await page.getByTestId("changes").textContent();
    assert.match(changes, /Better gap: fail → pass/);
    assert.doesNotMatch(changes, /Worse/);
  }));

test("a bad file gets a message that names it, and the next file grades", () =>
  visit(browser, async (page) => {
    const whole = await readFile(practice.good);
    await drop(page, [{ name: "half.step", content: whole.subarray(0, whole.length >> 1) }]);
    assert.match(await page.getByTestId("error").textContent(), /^half\.step: /);
    await assertAccessible(page);
    await choose(page, practice.good);
    assert.equal(await verdict(page), "pass");
  }));

test("Cancel stops a grade, which can be started again", () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  return visit(browser, async (page) => {
    await choose(page, practice.good);
    await page.getByText("Loading the grader").waitFor();
    await assertAccessible(page);
    await page.getByTestId("cancel").click();
    release();
    await page.getByRole("heading", { name: "Cancelled" }).waitFor();
    assert.equal(await page.getByTestId("verdict").count(), 0);
    await page.getByRole("button", { name: "Grade again" }).click();
    assert.equal(await verdict(page), "pass");
  }, { before: (path) => path === "grader_bg.wasm" && released });
});

test("a grade says which stage it is at", () =>
  visit(browser, async (page) => {
    await page.evaluate(() => {
      window.stages = new Set();
      const observer = new MutationObserver(() =>
        window.stages.add(document.querySelector("[data-testid=progress] h2")?.textContent),
      );
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await choose(page, practice.flawed);
    await verdict(page);
    const wanted = ["Meshing the parts…", "Matching the parts…", "Running the checks…"];
    assert.deepEqual((await page.evaluate(() => [...window.stages])).filter((stage) => wanted.includes(stage)), wanted);
  }));

const CRASHES = {
  "a trap in the grader": () => {
    const { decode } = TextDecoder.prototype;
    TextDecoder.prototype.decode = () => {
      TextDecoder.prototype.decode = decode;
      throw new WebAssembly.RuntimeError("planted");
    };
  },
  "an uncaught error in the worker": () => {
    Blob.prototype.arrayBuffer = () => new Promise(() => reportError(new Error("planted")));
  },
};

for (const [crash, plant] of Object.entries(CRASHES)) {
  test(`${crash} becomes a message, and the next file grades`, () =>
    visit(browser, async (page, { complaints }) => {
      await choose(page, practice.flawed);
      await picture(page);
      await Promise.all(page.workers().map(async (worker) => (await worker.evaluate(() => self.name)) === "grader" && worker.evaluate(plant)));
      await page.getByTestId("submission").setInputFiles(practice.good);
      assert.match(await page.getByTestId("error").textContent(), /grader.*planted/);
      await page.getByTestId("submission").setInputFiles(practice.good);
      assert.equal(await verdict(page), "pass");
      complaints.splice(0, Infinity, ...complaints.filter((complaint) => !complaint.includes("planted")));
    }));
}

test("after one visit the site works with its host gone", () =>
  visit(browser, async (page, { host }) => {
    await page.evaluate(() => navigator.serviceWorker.ready);
    host.close();
    await page.reload();
    await page.getByTestId("example-assembly").click();
    assert.equal(await verdict(page), "fail");
    await picture(page);
  }));

test("markup in the name of a part or a file stays text", () =>
  visit(browser, async (page) => {
    const markup = "<img src=x onerror=alert(1)><b id=planted>";
    const content = (await readFile(practice.flawed, "utf8")).replaceAll(/\b(PRODUCT\s*\(\s*)'[^']*',\s*'[^']*'/g, `$1'${markup}','${markup}'`);
    await drop(page, [{ name: `${markup}.step`, content }, practice.reference]);
    await answer(page, "reference.step");
    await page.getByTestId("finding").filter({ hasText: markup }).first().click();
    await page.getByTestId("finding-detail").getByRole("button", { name: markup }).first().click();
    assert((await page.getByTestId("narrowed").textContent()).includes(markup));
    assert.equal(await page.locator("#planted, img[src=x]").count(), 0);

    const report = await page.context().newPage();
    await report.setContent(await download(page, "download-html"));
    assert((await report.locator("li").allTextContents()).some((text) => text.includes(markup)));
    assert.equal(await report.locator("#planted, img[src=x], script").count(), 0);
    const widths = await report.locator("li img").evaluateAll((images) => images.map((image) => image.naturalWidth));
    assert(widths.length > 0 && !widths.includes(0));
    await assertAccessible(report);
  }));

test("pasted text is graded", () =>
  visit(browser, async (page) => {
    await page.getByTestId("task").selectOption("practice");
    await paste(page, await readFile(practice.good, "utf8"));
    assert.equal(await verdict(page), "pass");
  }));

test("at phone width nothing runs off the side", () =>
  visit(browser, async (page) => {
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(await width(), 360);
    await page.getByTestId("example-assembly").click();
    await page.getByTestId("finding").first().click();
    await picture(page);
    assert.equal(await width(), 360);
    await assertAccessible(page);
  }, { viewport: { width: 360, height: 740 } }));

test("without WebGL the scores and findings still show", async (t) => {
  const plain = await launch(["--disable-3d-apis"]);
  t.after(() => plain.close());
  await visit(plain, async (page) => {
    await page.getByTestId("example-assembly").click();
    await page.getByTestId("no-webgl").waitFor();
    await page.getByTestId("finding").first().click();
    await page.getByTestId("finding-detail").waitFor();
    assert.match(await page.getByTestId("scores").textContent(), /Interfaces held.*MARB v0\.9.*Position error/s);
  });
});
