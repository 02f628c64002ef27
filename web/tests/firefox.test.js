// The main path of each lane in Firefox, which has no WebGL when it is headless.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { cli, house, inRepo, portable, practice, serve, trattoria } from "./harness.js";

assert(process.env.FIREFOX, "set FIREFOX to the browser's path, or use `cargo xtask test`");
const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX });
const host = await serve(inRepo("dist"));
after(() => browser.close().finally(host.close));

const JOBS = {
  assembly: { dropped: [practice.reference, practice.flawed], asks: true, flags: [practice.flawed, "--ref", practice.reference] },
  house: { dropped: [house.layout, house.flawed], flags: [house.flawed, "--ref", house.layout] },
  object: { dropped: [trattoria], task: "italian-restaurant", flags: [trattoria, "--task", "italian-restaurant"] },
};

for (const [lane, { dropped, task, asks, flags }] of Object.entries(JOBS)) {
  test(`${lane}: files give the command line's report, and a finding opens`, async (t) => {
    const page = await browser.newPage();
    t.after(() => page.close());
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const find = (id, within = "") => page.waitForSelector(`[data-testid=${id}]${within}`, { timeout: 120_000 });
    const textOf = async (id) => (await find(id)).evaluate((element) => element.textContent);
    await page.goto(host.url);
    await find("example-object");
    if (task) await page.select("[data-testid=task]", task);
    await (await find("drop")).uploadFile(...dropped);
    if (asks) await (await find("candidate", ":first-child img")).click();

    assert.match(await textOf("verdict"), /^fail/);
    assert(await (await find("verdict")).isVisible());
    const report = await (await find("download-report")).evaluate(async (link) => (await fetch(link.href)).text());
    assert.equal(portable(report), portable(cli("grade", ...flags, "--format", "json").stdout));
    await page.waitForSelector("[data-testid=no-webgl]:not([hidden]), .viewer:not([hidden])");
    await (await find("finding")).click();
    assert.notEqual(await textOf("finding-detail"), "");
    assert.deepEqual(errors, []);
  });
}
