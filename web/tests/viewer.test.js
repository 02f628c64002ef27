// The 3D view and the list of findings, on the assembly example.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { download, launch, picture, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const withExample = (work) => () =>
  visit(browser, async (page) => {
    await page.getByTestId("example-assembly").click();
    await picture(page);
    await work(page);
  });

test("each control changes the picture", withExample(async (page) => {
  const button = (name) => () => page.getByRole("button", { name, exact: true }).click();
  const key = (name) => () => page.getByTestId("viewer").press(name);
  const steps = {
    front: button("Front"),
    top: button("Top"),
    "orbit by key": key("ArrowUp"),
    "orbit by mouse": () => page.getByTestId("viewer").dragTo(page.getByTestId("viewer"), { targetPosition: { x: 300, y: 150 } }),
    "zoom by key": key("+"),
    fit: button("Fit"),
    "colour by error": () => page.getByLabel("Colour the parts").selectOption("By error"),
    reference: button("Reference"),
    section: () => page.getByLabel("Section plane").selectOption("Section Y"),
    "no section": () => page.getByLabel("Section plane").selectOption("No section"),
    explode: () => page.getByLabel("Explode").fill("1"),
    "finding by key": () => page.getByTestId("finding").first().press("Enter"),
    isolate: button("Isolate"),
  };
  await page.getByTestId("viewer").focus();
  for (const [name, step] of Object.entries(steps)) {
    const before = await picture(page);
    await step();
    assert(!before.equals(await picture(page)), name);
  }
}));

test("a dot on the model chooses its finding", withExample(async (page) => {
  const { x, y, width } = await page.locator(".marker").last().boundingBox();
  await page.mouse.click(x + width / 2, y + width / 2);
  await page.getByTestId("finding-detail").waitFor();
  assert.equal(await page.locator(".marker").count(), 1);
}));

test("a click on a part shows its findings, and a click on nothing shows all", withExample(async (page) => {
  const { findings } = JSON.parse(await download(page));
  const { message, parts: [part] } = findings.find(({ parts }) => parts.length === 1 && parts[0].side === "submission");
  const own = findings.filter(({ parts }) => parts.some(({ side, index }) => side === part.side && index === part.index));
  await page.getByTestId("finding").filter({ hasText: message }).click();
  await page.getByRole("button", { name: "Isolate" }).click();
  await picture(page);
  // The part now fills the middle of the view, but may have a hole at its centre.
  const { x, y, width, height } = await page.getByTestId("viewer").boundingBox();
  for (let offset = 12; offset < 120 && !(await page.getByTestId("narrowed").isVisible()); offset += 12) {
    if (!(await page.getByTestId("finding-detail").isVisible())) await page.getByTestId("finding").filter({ hasText: message }).click();
    await page.mouse.click(x + width / 2 + offset, y + height / 2);
  }
  assert((await page.getByTestId("narrowed").textContent()).includes(part.name));
  assert.deepEqual(new Set(await page.getByTestId("finding").allTextContents()), new Set(own.map((found) => found.message)));
  await page.mouse.click(x + 4, y + 4);
  await page.getByTestId("narrowed").waitFor({ state: "detached" });
}));

test("the filter keeps the findings that hold its words", withExample(async (page) => {
  const { findings } = JSON.parse(await download(page));
  await page.getByLabel("Filter the findings").fill("Orientation");
  await page.getByTestId("narrowed").waitFor();
  const expected = findings.filter(({ check }) => check === "orientation").map(({ message }) => message);
  assert(expected.length > 0);
  assert.deepEqual(await page.getByTestId("finding").allTextContents(), expected);
}));
