// The bindings editor.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertAccessible, cli, download, drop, isDrawn, launch, portable, press, scratch, share, trattoria, verdict, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const write = scratch();
const TASK = "italian-restaurant";
const unnamedDoor = write("asset.ts", readFileSync(trattoria, "utf8").replace("const door =", "const thing ="));

const isPicked = (red, green, blue) => green > 2.5 * red && blue > 2.5 * red && green > 100;
const item = (page, part, name) => page.getByRole("group", { name: part, exact: true }).getByRole("button", { name, exact: true });
const bound = async (page) => JSON.parse(await download(page, "download-bindings")).parts;
const shownMesh = (page) => page.getByLabel("Mesh").evaluate((menu) => menu.selectedOptions[0].textContent.match(/\(([^()]*)\)$/)[1]);

const inEditor = (name, work) => test(name, () =>
  visit(browser, async (page) => {
    await page.getByTestId("task").selectOption(TASK);
    await drop(page, [unnamedDoor]);
    await verdict(page);
    await press(page, "Front");
    await page.getByText("Parts of the task").click();
    await work(page);
  }));

inEditor("a click binds a part, a regrade keeps the editor and the view, and the command line takes the file", async (page) => {
  await item(page, "door", "+ Item").click();
  assert.equal(await share(page, isPicked), 0);
  const { width, height } = await page.getByTestId("viewer").boundingBox();
  await page.getByTestId("viewer").click({ position: { x: width / 2, y: height * 0.7 } });
  const [door, whole] = [await share(page, isPicked), await share(page, isDrawn)];
  assert(door > 0.005);
  await assertAccessible(page);
  const bindings = write("bindings.json", await download(page, "download-bindings"));
  assert.deepEqual(JSON.parse(readFileSync(bindings, "utf8")).parts.door, [["2"]]);

  const assertUnmoved = async () => {
    // The page above the view changes, and may move it by a fraction of a pixel.
    assert(Math.abs((await share(page, isPicked)) / door - 1) < 0.03 && Math.abs((await share(page, isDrawn)) / whole - 1) < 0.03);
    assert.equal(await item(page, "door", "Item 1").getAttribute("aria-pressed"), "true");
  };
  await page.getByTestId("viewer").click({ position: { x: 4, y: height / 2 } });
  await assertUnmoved();
  await press(page, "Regrade");
  await page.getByTestId("terms").filter({ hasText: "bindings.json" }).waitFor();
  await page.getByRole("button", { name: "Regrade" }).and(page.locator(":focus")).waitFor();
  await assertUnmoved();
  const native = cli("grade", unnamedDoor, "--task", TASK, "--bindings", bindings, "--format", "json");
  assert.equal(portable(await download(page)), portable(native.stdout));
});

inEditor("Add or remove takes the mesh that the list shows, and from no other part", async (page) => {
  const before = await bound(page);
  await item(page, "door", "+ Item").click();
  await page.getByLabel("Mesh").selectOption({ index: 2 });
  await item(page, "door", "Item 1").click();
  await item(page, "door", "Item 1").click();
  const shown = await shownMesh(page);
  await press(page, "Add or remove");
  assert.deepEqual(await bound(page), { ...before, door: [[shown]] });
  assert.equal(await shownMesh(page), shown);
});

inEditor("one mesh can be both the sign and its letters", async (page) => {
  const [[board]] = (await bound(page)).sign;
  await item(page, "letters", "+ Item").click();
  await page.getByLabel("Mesh").selectOption(await page.getByLabel("Mesh").locator("option", { hasText: `(${board})` }).getAttribute("value"));
  await press(page, "Add or remove");
  await press(page, "Regrade");
  const parts = JSON.parse(await download(page)).metrics.bound_parts.filter(({ items }) => items?.flat().includes(board));
  assert.deepEqual(parts.map(({ name }) => name).toSorted(), ["letters", "sign"]);
});

test("bindings that are chosen before their task are kept for it", () =>
  visit(browser, async (page) => {
    const { inputs } = JSON.parse(cli("grade", unnamedDoor, "--task", TASK, "--format", "json").stdout);
    const content = { asset_sha256: inputs.submission.sha256, task_sha256: inputs.task.sha256, parts: { door: [["2"]] } };
    await page.getByTestId("submission").setInputFiles(unnamedDoor);
    await page.getByTestId("bindings").setInputFiles(write("mine.json", JSON.stringify(content)));
    await page.getByTestId("task").selectOption(TASK);
    assert.equal(JSON.parse(await download(page)).inputs.bindings.name, "mine.json");
  }));
