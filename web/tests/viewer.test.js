// The 3D view and the list of findings.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, asset, colours, download, drop, house, isDrawn, isRed, launch, picture, practice, press, redrilled, share, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const withExample = (work, lane = "assembly", options = {}) => () =>
  visit(browser, async (page) => {
    await page.getByTestId(`example-${lane}`).click();
    await picture(page);
    await work(page);
  }, options);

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
  const message = /^`drum` .* from its place/;
  await page.getByTestId("finding").filter({ hasText: message }).click();
  await press(page, "Isolate");
  await picture(page);
  // The part now fills the middle of the view, but may have a hole at its centre.
  const { x, y, width, height } = await page.getByTestId("viewer").boundingBox();
  for (let offset = 12; offset < 120 && !(await page.getByTestId("narrowed").isVisible()); offset += 12) {
    if (!(await page.getByTestId("finding-detail").isVisible())) await page.getByTestId("finding").filter({ hasText: message }).click();
    await page.mouse.click(x + width / 2 + offset, y + height / 2);
  }
  assert.match(await page.getByTestId("narrowed").textContent(), /for drum/);
  assert.deepEqual((await page.getByTestId("finding").allTextContents()).filter((text) => !text.includes("drum")), []);
  await page.mouse.click(x + 4, y + 4);
  await page.getByTestId("narrowed").waitFor({ state: "detached" });
}));

test("the filter keeps the findings and the dots that hold its words, and leaves what is typed alone", withExample(async (page) => {
  const { findings } = JSON.parse(await download(page));
  const filter = page.getByLabel("Filter the findings");
  await filter.fill("ientation");
  await filter.press("Home");
  await filter.pressSequentially("Or");
  assert.equal(await filter.inputValue(), "Orientation");
  const expected = findings.filter(({ check }) => check === "orientation").map(({ message }) => message);
  assert(expected.length > 0);
  assert.deepEqual(await page.getByTestId("finding").allTextContents(), expected);
  assert.equal(await page.locator(".marker").count(), expected.length);
}));

const isDark = (red, green, blue) => Math.max(red, green, blue) < 115;
const isCutGrey = (red, green, blue) => Math.hypot(red - 99, green - 102, blue - 106) < 1;

test("a section darkens only the faces that it cuts, keeps its side, and follows an isolated part", withExample(async (page) => {
  const [drawn, uncut] = [await share(page, isDrawn), await share(page, isCutGrey)];
  await page.getByLabel("Section plane").selectOption("Section X");
  const [cut, dark] = [await share(page, isCutGrey), await share(page, isDark)];
  assert(cut > 2 * uncut && dark < drawn / 8, `${cut} and ${dark} of ${drawn}`);

  // The drum is to the right of the middle, on the side that is cut away.
  const rightHalf = async () => {
    await picture(page);
    const { x, y, width, height } = await page.getByTestId("viewer").boundingBox();
    return page.screenshot({ clip: { x: x + 0.6 * width, y: y + 60, width: 0.4 * width, height: height - 60 } });
  };
  await press(page, "Front");
  const front = await rightHalf();
  await page.getByTestId("viewer").press("ArrowRight");
  await page.getByTestId("viewer").blur();
  assert(front.equals(await rightHalf()));
  await press(page, "Flip");
  assert(!front.equals(await rightHalf()));

  await page.getByTestId("finding").filter({ hasText: /^`pin` .* from its place/ }).click();
  await press(page, "Isolate");
  await press(page, "Side");
  await page.getByLabel("Place of the section").fill("0.5");
  assert((await share(page, isDrawn)) > 0.01);
}));

const row = (count) => `instances:\n${Array.from({ length: count }, (_, index) => `
- {id: winch_${index}, source_path: good.step, transform: {translate_mm: [0, ${200 * index}, 0]}}`).join("")}`;
const isBlue = (red, _, blue) => blue > red + 20;

test("however many parts lie behind it, the reference's ghost is as faint", () =>
  visit(browser, async (page) => {
    await page.getByTestId("kit").setInputFiles(practice.good);
    await page.getByTestId("reference").setInputFiles({ name: "key.yaml", mimeType: "text/plain", buffer: Buffer.from(row(4)) });
    await drop(page, [{ name: "one.yaml", content: row(1) }]);
    await press(page, "Front");
    await page.getByTestId("finding").first().click();
    await press(page, "Reference");
    await page.getByTestId("viewer").press("f");
    assert((await share(page, isBlue)) > 3 * (await share(page, (red, green, blue) => isBlue(red, green, blue) && red < 150)));
  }));

test("a plan follows a finding upstairs, names the storey and has a picker", withExample(async (page) => {
  const { findings } = JSON.parse(await download(page));
  const upstairs = findings.find(({ at, check }) => at?.[1] > 2800 && check === "facing");
  const [ground, upper] = (await page.getByLabel("Storey").locator("option").allTextContents()).slice(1);
  await press(page, "Plan");
  assert.equal(await page.getByTestId("storey").textContent(), ground);
  const plan = await picture(page);
  await page.getByLabel("Storey").selectOption(upper);
  assert(!plan.equals(await picture(page)));
  await page.getByLabel("Storey").selectOption(ground);
  await page.getByTestId("finding").filter({ hasText: upstairs.message }).click();
  assert((await share(page, isRed)) > 0.002);
  assert.equal(await page.getByTestId("storey").textContent(), upper);
}, "house"));

const isLegendRed = (red, green, blue) => Math.hypot(red - 233, green - 92, blue - 80) < 12;

test("in a plan, a chosen door or window is more than a line, and a cut part keeps the colour of its status", withExample(async (page) => {
  await press(page, "Plan");
  // The closet that faces the wrong way is upstairs.
  await page.getByLabel("Storey").selectOption({ index: 2 });
  assert((await share(page, isLegendRed)) > 0.0002);
  const openings = await page.getByTestId("finding").filter({ hasText: /(door|window) `/ }).all();
  assert(openings.length > 0);
  for (const finding of openings) {
    await finding.click();
    const wanted = await page.locator(".swatch").first().evaluate((swatch) => swatch.style.background.match(/\d+/g).map(Number));
    const own = await share(page, (...colour) => Math.hypot(...colour.map((band, index) => band - wanted[index])) < 12);
    assert(own > 0.004, `${await finding.textContent()}: ${own}`);
  }
}, "house"));

const isAdded = (red, green, blue) => green > 2.5 * red && green > 1.4 * blue;
const isRemoved = (red, green, blue) => red > 120 && red > 2.2 * green && blue > green;

test("a changed part shows the material that it gained and lost, and the legend names both", () =>
  visit(browser, async (page) => {
    await page.getByTestId("task").selectOption("practice");
    await drop(page, [redrilled()]);
    await picture(page);
    const legend = () => page.getByLabel("Colours").getByRole("listitem").allTextContents();
    assert.deepEqual(await legend(), ["No finding", "Changed", "Material added", "Material removed"]);
    await page.getByTestId("finding").filter({ hasText: "upright" }).first().click();
    assert.deepEqual((await legend()).filter((name) => name.startsWith("Material")), ["Material added", "Material removed"]);
    assert((await share(page, isAdded)) > 0.001 && (await share(page, isRemoved)) > 0.001);
    await page.getByLabel("Colour the parts").selectOption("As authored");
    assert.equal(await share(page, isAdded), 0);
  }));

test("a right house shows its doors and windows in colours of their own", () =>
  visit(browser, async (page) => {
    await drop(page, [house.good, house.layout]);
    const seen = await colours(page);
    const total = (wanted) => seen.filter(wanted).reduce((sum, colour) => sum + colour[3], 0);
    assert(total(([red, , blue]) => red > blue + 45) > 0.001, "wood");
    assert(total(([red, , blue]) => blue > red + 35) > 0.001, "glass");
  }));

test("on a phone a tap on a finding brings the view on screen, with its measurement whole and off the model", withExample(async (page) => {
  await page.getByTestId("scores").scrollIntoViewIfNeeded();
  await page.getByTestId("finding").last().click();
  const [view, label] = [await page.getByTestId("viewer").boundingBox(), await page.getByTestId("callout").boundingBox()];
  assert(view.y >= -1 && view.y + view.height <= PHONE.viewport.height);
  assert(label.y >= view.y + view.height && label.x >= view.x && label.x + label.width <= view.x + view.width);
  assert((await share(page, isRed)) > 0.01);
}, "assembly", PHONE));

test("the legend names each colour that a choice brings", withExample(async (page) => {
  const legend = () => page.getByLabel("Colours").getByRole("listitem").allTextContents();
  await page.getByTestId("finding").filter({ hasText: /^`pin` .* from its place/ }).click();
  assert.deepEqual(await legend(), ["pin", "Reference", "Other parts"]);
  await page.getByTestId("finding-detail").getByRole("button").first().click();
  assert.deepEqual((await legend()).slice(0, 2), ["pin", "No finding"]);
  await press(page, "Start over");
  await drop(page, [practice.flawed]);
  await page.getByTestId("finding").filter({ hasText: "overlap" }).first().click();
  await picture(page);
  assert.equal((await legend()).length, 3);
}));

test("a measurement is the number that its message gives", withExample(async (page) => {
  for (const finding of await page.getByTestId("finding").filter({ hasText: /\d mm/ }).all()) {
    await finding.click();
    const [measured] = (await page.locator(".measured").textContent()).match(/^\S+ \S+/);
    assert((await finding.textContent()).includes(measured), measured);
  }
}));

test("parts of one name share a chip, which keeps the keyboard, and a floating part's finding gives advice", withExample(async (page) => {
  const { findings } = JSON.parse(await download(page));
  const { message } = findings.find(({ check }) => check === "no-floating-parts");
  await page.getByTestId("finding").filter({ hasText: message }).click();
  assert.match(await page.getByTestId("finding-detail").textContent(), /move it by \(0, 0, -0\.194\)/);
  const chip = page.getByTestId("finding-detail").getByRole("button", { name: /^awning × \d+$/ });
  await chip.press("Enter");
  await page.getByTestId("narrowed").waitFor();
  assert(await chip.evaluate((button) => button === document.activeElement));
}, "object"));

test("the last Show more hands the keyboard to the first finding that it adds", () =>
  visit(browser, async (page) => {
    await drop(page, [asset(`const cube = (x) => new THREE.Mesh(new THREE.BoxGeometry()).translateX(2 * x).translateY(x + 0.5);
      return new THREE.Group().add(...[0, 1, 2, 3, 4, 5, 6, 7].map(cube));`)]);
    await page.getByRole("button", { name: /^Show \d+ more/ }).press("Enter");
    await page.getByTestId("finding").nth(5).and(page.locator(":focus")).waitFor();
  }));
