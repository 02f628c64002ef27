// The results pages: those that the site ships with, and sites that `plumbline board --site` writes.

import assert from "node:assert/strict";
import { readFile, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { batch, file, large, objects, publish, reference } from "./boards.js";
import { PHONE, assertAccessible, asset, isDrawn, launch, picture, practice, press, share, verdict, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** What GitHub Pages sends with every file. */
const PAGES = { "cache-control": "max-age=600" };

const link = (page, name) => page.getByRole("link", { name, exact: true }).first();
const ranked = (page) => page.getByTestId("ranked").locator(".who > span > a").allTextContents();
const scrolledTo = (page, top) => page.waitForFunction((wanted) => Math.abs(scrollY - wanted) < 2, top);
const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;

async function follow(page, ...names) {
  for (const name of names) await link(page, name).click();
}

function shipped(walk, options) {
  return visit(browser, (page, context) => page.getByTestId("results").click().then(() => walk(page, context)), options);
}

async function regrade(page) {
  await page.getByTestId("regrade").click();
  return page.getByTestId("regraded").filter({ hasText: /reproduced/i }).textContent();
}

let largeBoard;
const onLargeBoard = (walk) => visit(browser, walk, (largeBoard ??= large()));

test("the front page ranks MARB's models by name, apart, with one credit and terms that explain themselves", () =>
  shipped(async (page) => {
    await page.getByText("Opus 4.7 · CadQuery leads").waitFor();
    const places = await page.locator(".ranking .score").evaluateAll((all) => all.map((dot) => dot.getBoundingClientRect().x));
    assert.equal(places.length, 11);
    assert(places[0] - places[1] > 40 && places[1] - places[7] > 40, `${places}`);
    assert.equal(await page.getByRole("link", { name: /Sunnyday/ }).count(), 1);
    assert.doesNotMatch(await page.locator("main").innerText(), /\bcells?\b|\w_\w/i);
    await assertAccessible(page);

    await page.getByRole("combobox").selectOption("M3-CRETE gantry, with parts kit v1.3");
    await page.getByText("Opus 4.8 · Fusion is the only model").waitFor();
    await page.goBack();
    await follow(page, "Full table", "ORIENT");
    await page.reload();
    await page.locator("[aria-sort=descending]").waitFor();
    assert.match(await page.getByTestId("board").locator("tbody tr").first().innerText(), /GPT-5 Codex/);
    assert.match(await page.getByTestId("board").textContent(), /272 ± 149 mm/);
    await press(page, "What is “GAP”?");
    await assertAccessible(page);
    await follow(page, "The method");
    await page.locator("h2#method:target").waitFor();
    await assertAccessible(page);
  }));

test("every link to the method leads to a heading that the site serves", async () => {
  const links = (await readFile(new URL("../src/board/glossary.rs", import.meta.url), "utf8")).matchAll(/"([\w.-]+\.html)#([\w-]+)"/g);
  const found = [...links].map(async ([, name, anchor]) => {
    assert((await readFile(new URL(`../../dist/method/${name}`, import.meta.url), "utf8")).includes(`id="${anchor}"`), `${name}#${anchor}`);
  });
  assert((await Promise.all(found)).length > 5);
});

for (const [tab, baseline] of [["CAD assemblies", /^a heap/], ["Houses", /^half the parts/], ["Three.js objects", /^a plain cube/]]) {
  test(`${tab}: a baseline is a mark, and leads to a run that regrades`, () =>
    shipped(async (page) => {
      await follow(page, tab);
      await page.getByTestId("baseline").first().waitFor();
      assert.deepEqual(await ranked(page), []);
      await page.getByRole("link", { name: baseline }).click();
      await page.locator("a.thumbnail").first().waitFor();
      await assertAccessible(page);
      await page.locator("a.thumbnail").first().click();
      assert.match(await verdict(page), /^(fail|unverified)/);
      await picture(page);
      assert.match(await regrade(page), /^Reproduced/);
      await assertAccessible(page);
    }));
}

test("a task's page has its brief and the work under one camera, and leads to the grader", () =>
  shipped(async (page) => {
    await follow(page, "Tasks", "A candy cane");
    assert.match(await page.getByTestId("brief").innerText(), /candy cane.*The reference/is);
    const [first, second] = [0, 1].map((at) => page.getByTestId("viewer").nth(at));
    const before = await second.screenshot();
    await first.press("ArrowLeft");
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    assert(!before.equals(await second.screenshot()));
    await assertAccessible(page);
    await follow(page, "Grade your own attempt");
    await page.waitForFunction(() => [...document.querySelectorAll("select")].some((menu) => menu.value === "candy-cane"));
  }));

test("on a phone, names stay as a table scrolls, and no labels of a chart overprint", () =>
  shipped(async (page) => {
    await follow(page, "Full table");
    const name = link(page.getByTestId("board"), "Opus 4.7 · CadQuery");
    const before = await name.boundingBox();
    assert((await page.locator(".scroll").evaluate((table) => (table.scrollTo(9999, 0), table.scrollLeft))) > 100);
    assert.deepEqual(await name.boundingBox(), before);
    await follow(page, "Charts");
    assert.equal(await page.getByTestId("against-minutes").getByRole("link", { name: /·/ }).first().innerText(), "Opus 4.7 · CadQuery");
    const boxes = await page.locator(".tick span, .scatter li a").evaluateAll((labels) =>
      labels.flatMap((label, at) => [...label.getClientRects()].map((box) => ({ at, text: label.textContent, ...box.toJSON() }))),
    );
    const overprinted = boxes.filter((a) => boxes.some((b) => a.at !== b.at && meet(a, b)));
    assert.deepEqual(overprinted, []);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }, PHONE));

test("every view of a published board has a URL, and names stay text", () => {
  const name = '<img src=x onerror="alert(1)"> & #1 100%';
  const graded = batch("named", { [name]: [practice.flawed, "lost.step"], sound: [practice.good] });
  const settings = file("site.yaml", "{title: <b>Winch Cup</b>, introduction: Two models., links: [{text: Rules, url: rules.html}]}");
  const walk = async (page) => {
    assert.deepEqual(await ranked(page), ["sound", name]);
    assert.match(await page.locator(".introduction").innerText(), /^<b>Winch Cup<\/b>\s+Two models.\s+Rules/);
    await follow(page, "Full table");
    for (const [tab, id] of [["Charts", "spread"], ["Gallery", "gallery"], ["Failures", "failures"], ["Runs", "runs"], ["Side by side", "compare"]]) {
      await follow(page, tab);
      await page.reload();
      await page.getByTestId(id).waitFor();
      await assertAccessible(page);
    }
    const marks = page.getByRole("row", { name: /^Inventory/ }).getByRole("img");
    assert.deepEqual(await marks.evaluateAll((all) => all.map((mark) => mark.title)), ["pass", "fail"]);
    await follow(page, name, "2 runs", `${name}, run 2`);
    assert.equal(await verdict(page), "absent");
    assert.equal(await page.locator("main img").count(), 0);
  };
  return visit(browser, walk, publish(graded, "--settings", settings));
});

test("a report that was tampered with does not reproduce", async () => {
  const graded = batch("tampered", { boastful: [practice.flawed] });
  const report = join(graded, "runs", (await readdir(join(graded, "runs")))[0], "report.json");
  await writeFile(report, (await readFile(report, "utf8")).replace(/"held_pct": [\d.]+/, '"held_pct": 99'));
  await visit(browser, async (page) => {
    await page.locator("a.thumbnail").click();
    assert.match(await regrade(page), /^Not reproduced/);
  }, publish(graded));
});

test("a held-out cohort says why it has no pictures, and offers no regrade", () =>
  visit(browser, async (page) => {
    await follow(page, "Full table", "Gallery");
    assert.match(await page.getByTestId("notice").textContent(), /answer key is held out/);
    assert.equal(await page.locator(".thumbnail").count(), 0);
    await page.getByTestId("gallery").getByRole("link", { name: "fail" }).click();
    assert.equal(await verdict(page), "fail");
    assert.equal(await page.getByTestId("regrade").count(), 0);
  }, publish(batch("redacted", { secretive: [practice.flawed] }, "--redact"))));

test("a run that was graded by MARB's method alone shows its model", () =>
  visit(browser, async (page) => {
    await follow(page, "strict", "1 run", "strict, run 1");
    assert((await share(page, isDrawn)) > 0.05);
  }, publish(batch("profile", { strict: [practice.flawed] }, "--profile", "marb"))));

test("a run that will not load shows its reason, runs only when asked, and can be stopped", () =>
  visit(browser, async (page, { host }) => {
    await follow(page, "broken", "1 run", "broken, run 1");
    await page.getByText(/It will not load: .*out of sugar/).waitFor();
    assert.match(await page.locator("h1").textContent(), /^A candy cane: broken/);
    assert(!host.requested.includes("worker.js"));
    host.before = (path) => path === "worker.js" && new Promise(() => {});
    await page.getByTestId("regrade").click();
    await press(page, "Cancel");
    await page.getByText("Cancelled.").waitFor();
  }, publish(objects("broken", { broken: asset('throw new Error("out of sugar");').content, sound: reference("candy-cane") }))));

test("a run's bare address leads to its board, and a bad one says so plainly", async () => {
  const graded = batch("bare", { plain: [practice.good] });
  const [id] = await readdir(join(graded, "runs"));
  await visit(browser, async (page, { host, complaints }) => {
    await page.goto(`${host.url}#run=${id}`);
    await follow(page, "Practice");
    await page.getByTestId("board").waitFor();
    await page.goto(`${host.url}#run=no-such-run`);
    assert.match(await page.getByTestId("error").textContent(), /^This site has no such run[^/]*All results$/);
    assert.match(complaints.pop(), /404/);
  }, publish(graded));
});

test("a returning visitor sees each publication, on a host that lets browsers cache", async () => {
  const [first, second] = ["first", "second"].map((name) => publish(batch(name, { [name]: [practice.good] })).site);
  await visit(browser, async (page, { host }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    for (const [name, site] of Object.entries({ first, second })) {
      host.folder = site;
      await page.reload();
      await page.getByTestId("ranking").waitFor();
      assert.deepEqual(await ranked(page), [name]);
    }
  }, { headers: PAGES });
});

test("a large board's first page fetches under 1 MB, and each view shows a page at a time", (t) =>
  onLargeBoard(async (page, { host }) => {
    await page.waitForLoadState("networkidle");
    const contents = await Promise.all(host.requested.map((path) => readFile(join(host.folder, path))));
    const fetched = contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
    t.diagnostic(`${Math.round(fetched / 1000)} kB, gzipped`);
    assert(fetched < 1e6, `${fetched}`);
    assert.equal((await ranked(page)).length, 20);
    await follow(page, "Full table");
    assert.equal(await page.getByTestId("size").textContent(), "20 models, 6,000 runs (1 with no reply)");
    for (const [tab, id] of [["Runs", "runs"], ["Charts", "spread"], ["Gallery", "gallery"], ["Failures", "failures"]]) {
      await follow(page, tab);
      await page.getByTestId(id).waitFor();
      assert((await page.locator("main *").count()) < 5000, tab);
    }
    const bars = await page.locator(".track span").evaluateAll((all) => all.map((bar) => bar.offsetWidth));
    assert.deepEqual(bars, bars.toSorted((a, b) => b - a));
  }));

test("going back, and reloading, return to the same place", () =>
  onLargeBoard(async (page) => {
    await follow(page, "Full table", "Runs");
    await page.getByTestId("runs").waitFor();
    await page.mouse.wheel(0, 1500);
    await scrolledTo(page, 1500);
    await page.getByTestId("runs").locator("tbody th a").evaluateAll((all) => all.find((a) => a.getBoundingClientRect().y > 200).click());
    await verdict(page);
    await scrolledTo(page, 0);
    await page.goBack();
    await scrolledTo(page, 1500);
    await page.reload();
    await page.getByTestId("runs").waitFor();
    await scrolledTo(page, 1500);
  }));

test("Next, pressed twice, gives the third page from its top", () =>
  onLargeBoard(async (page) => {
    await follow(page, "Full table", "Runs");
    await link(page, "Next").focus();
    for (const shown of ["101–200 of", "201–300 of"]) {
      await page.keyboard.press("Enter");
      await page.getByText(shown).waitFor();
      await scrolledTo(page, 0);
    }
  }));

test("Down, pressed twice in the menu of tasks, takes two steps", () =>
  onLargeBoard(async (page) => {
    await follow(page, "Full table", "Side by side");
    const menu = page.getByRole("combobox", { name: "Task" });
    await menu.focus();
    for (const task of await menu.evaluate((select) => [1, 2].map((at) => select.options[at].value))) {
      await page.keyboard.press("ArrowDown");
      await page.waitForURL(new RegExp(`task=${task}`));
    }
    assert(await menu.evaluate((select) => select === document.activeElement && select.selectedIndex === 2));
  }));
