// A chosen finding's part is large in the view, and nothing hides it.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { after, test } from "node:test";
import { DESKTOP, PHONE, corpus, isRed, launch, picture, practice, press, share, verdict, visit, withCorpus } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** The least share of the view's pixels that a chosen part fills. */
const LEAST_SHARE = 0.01;
const SCREENS = { desktop: DESKTOP, phone: PHONE };

async function grade(page, submission, reference) {
  await page.getByTestId("reference").setInputFiles(reference);
  await page.getByTestId("submission").setInputFiles(submission);
  await verdict(page);
  await picture(page);
}

/**
 * Chooses each finding that names a part, and gives its message and the share of the view that has its legend's first colour.
 * A screenshot of each would take minutes, so this runs in the page and reads the canvas in the frame that draws it.
 */
async function sharesOfFindings() {
  const canvas = document.querySelector("[data-testid=viewer]");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  const copy = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  copy.imageSmoothingEnabled = false;
  // oxlint-disable-next-line unicorn/consistent-function-scoping -- The page cannot reach the top of this file.
  const click = async (button) => {
    button.click();
    // The page's effects are microtasks, and the last asks for a frame.
    for (let turn = 0; turn < 200; turn++) await Promise.resolve();
  };
  for (let more; (more = document.querySelector(".more:not([hidden])")); ) await click(more);
  const shares = [];
  for (const finding of document.querySelectorAll("[data-testid=finding]")) {
    await click(finding);
    await new Promise(requestAnimationFrame);
    if (!document.querySelector(".detail .chip")) continue;
    copy.clearRect(0, 0, width, height);
    copy.drawImage(canvas, 0, 0, width, height);
    const wanted = document.querySelector(".swatch").style.background.match(/\d+/g).map(Number);
    const { data } = copy.getImageData(0, 0, width, height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      // Light scales a colour, and leaves its direction.
      const [red, green, blue] = [data[at], data[at + 1], data[at + 2]];
      const along = red * wanted[0] + green * wanted[1] + blue * wanted[2];
      count += data[at + 3] === 255 && along > 0.985 * Math.hypot(red, green, blue) * Math.hypot(...wanted);
    }
    shares.push([finding.textContent, count / (width * height)]);
  }
  return shares;
}

async function assertAllLarge(page, t, name) {
  const shares = await page.evaluate(sharesOfFindings);
  assert.deepEqual(shares.filter(([, own]) => own < LEAST_SHARE), [], name);
  if (shares.length > 0) t.diagnostic(`${name}: ${shares.length} findings, the least at ${(100 * Math.min(...shares.map(([, own]) => own))).toFixed(1)}%`);
  return shares.length;
}

const runs = existsSync(corpus("")) ? readdirSync(corpus("assembly/runs")) : [];

for (const [screen, options] of Object.entries(SCREENS)) {
  test(`${screen}: every finding of the winch fills ${100 * LEAST_SHARE}% of the view`, (t) =>
    visit(browser, async (page) => {
      await grade(page, practice.flawed, practice.reference);
      assert((await assertAllLarge(page, t, "the winch")) > 0);
    }, options));

  test(`${screen}: a wheel of the gantry is red and large, among all the other parts`, withCorpus, () =>
    visit(browser, async (page) => {
      await grade(page, corpus("assembly/runs/frontier.step.gz"), corpus("assembly/reference.step.gz"));
      await page.getByLabel("Filter the findings").fill("wheel");
      await page.locator("details:not([hidden])", { has: page.getByText("position", { exact: true }) }).getByTestId("finding").filter({ hasText: /wheel/i }).first().click();
      assert((await share(page, isRed)) > 2 * LEAST_SHARE);
    }, options));

  test(`${screen}: every finding of the gantry runs fills ${100 * LEAST_SHARE}% of the view`, withCorpus, (t) =>
    visit(browser, async (page) => {
      for (const run of runs) {
        await grade(page, corpus(`assembly/runs/${run}`), corpus("assembly/reference.step.gz"));
        const last = page.getByTestId("finding").last();
        if ((await last.count()) === 0) continue;
        // The other parts are drawn behind the chosen ones, so leaving them out changes only how long a frame takes.
        await last.click();
        await press(page, "Isolate");
        await last.click();
        await assertAllLarge(page, t, run);
      }
    }, options));
}
