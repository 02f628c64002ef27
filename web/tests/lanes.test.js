// In every lane: drop, verdict, choose a finding, download.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answer, assertAccessible, cli, download, drop, house, launch, picture, portable, practice, trattoria, verdict, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const JOBS = {
  assembly: { dropped: [practice.reference, practice.flawed], flags: [practice.flawed, "--ref", practice.reference] },
  house: { dropped: [house.layout, house.flawed], flags: [house.flawed, "--ref", house.layout] },
  object: { dropped: [trattoria], task: "italian-restaurant", flags: [trattoria, "--task", "italian-restaurant"] },
};

for (const [lane, { dropped, task, flags }] of Object.entries(JOBS)) {
  test(`${lane}: dropped files give the command line's report, in every format`, () =>
    visit(browser, async (page) => {
      if (task) await page.getByTestId("task").selectOption(task);
      await drop(page, dropped);
      if (lane === "assembly") await answer(page, "reference.step");
      assert.match(await verdict(page), /fail/i);
      const json = await download(page);
      assert.equal(portable(json), portable(cli("grade", ...flags, "--format", "json").stdout));
      for (const format of ["markdown", "junit", "text", "html"]) {
        assert.equal(await download(page, `download-${format}`), cli("grade", ...flags, "--format", format).stdout);
      }

      const overview = await picture(page);
      const first = page.getByTestId("finding").first();
      const message = await first.textContent();
      const finding = JSON.parse(json).findings.find((found) => found.message === message);
      await first.click();
      assert((await page.getByTestId("finding-detail").textContent()).includes(finding.parts[0].name));
      await page.getByTestId("callout").waitFor();
      assert(!overview.equals(await picture(page)));
      await assertAccessible(page);
    }));

  test(`${lane}: the example has a picture, and takes one click`, () =>
    visit(browser, async (page) => {
      assert(await page.getByTestId(`example-${lane}`).locator("img").evaluate((image) => image.decode().then(() => image.naturalWidth)));
      await page.getByTestId(`example-${lane}`).click();
      assert.match(await verdict(page), /fail/i);
      assert.equal(JSON.parse(await download(page)).lane, lane);
      await picture(page);
      await assertAccessible(page);
    }, { colorScheme: "dark" }));
}
