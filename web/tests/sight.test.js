// The vision model, and the questions that only an eye can answer. Only the last test needs the model's weights.

import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertAccessible, cli, download, drop, inRepo, launch, portable, press, scratch, share, verdict, visit } from "./harness.js";
import { BALL_TASK, NAMELESS_BALL, WEIGHTS, siteWithStandIn } from "./stand-in.js";

const browser = await launch();
after(() => browser.close());

const write = scratch();
const [task, ball] = [write("ball/task.yaml", BALL_TASK), write("ball/asset.ts", NAMELESS_BALL)];
const served = siteWithStandIn(write("served"), { isServed: true });

const verdicts = (json) => Object.fromEntries(JSON.parse(json).checks.map((check) => [check.id, check.verdict]));
const isPicked = (red, green, blue) => green > 2.5 * red && blue > 2.5 * red && green > 100;
const weightsAsked = (host) => host.requested.filter((path) => path === "sight/model.safetensors").length;

async function gradeBall(page) {
  await drop(page, [task, ball]);
  assert.match(await verdict(page), /^unverified/);
}

async function assertSeen(page) {
  await page.getByTestId("sight").filter({ hasText: "Found by sight: ball, table. Not seen: flag." }).waitFor();
  const found = verdicts(await download(page));
  assert.deepEqual([found.likeness, found["ball-rests"], found["has-flag"]], ["pass", "pass", "fail"]);
}

test("the model is downloaded only on request and only once, and what it bound is shown", () =>
  visit(browser, async (page, { host }) => {
    await gradeBall(page);
    assert.deepEqual(host.requested.filter((path) => path.startsWith("sight")), []);
    await assertAccessible(page);
    await press(page, "Download it (815 MB)");
    await assertSeen(page);

    await page.getByText("Parts of the task").click();
    const row = page.getByTestId("bindings-editor").getByRole("listitem").filter({ hasText: "ball by sight" });
    assert.equal(await share(page, isPicked), 0);
    await row.getByRole("button", { name: "Item 1" }).click();
    assert((await share(page, isPicked)) > 0.005);

    await press(page, "Turn off");
    assert.match(await verdict(page), /^unverified/);
    await page.reload();
    await gradeBall(page);
    await press(page, "Download it (815 MB)");
    await assertSeen(page);
    assert.equal(weightsAsked(host), 1);
  }, { site: served }));

test("its answers repeat the grade with no model, on the command line and in the site", async () => {
  const [report, answers] = await visit(browser, async (page) => {
    await gradeBall(page);
    await press(page, "Download it (815 MB)");
    await assertSeen(page);
    return [await download(page), write("ball.answers.json", await download(page, "download-answers"))];
  }, { site: served });
  assert.equal(portable(cli("grade", ball, "--task", task, "--answers", answers, "--format", "json").stdout), portable(report));
  await visit(browser, async (page) => {
    await drop(page, [task, ball, answers]);
    assert.equal(await download(page), report);
  });
});

test("the download shows how far it is, and Cancel ends it", () => {
  const never = new Promise(() => {});
  return visit(browser, async (page) => {
    await gradeBall(page);
    await press(page, "Download it (815 MB)");
    await page.getByRole("heading", { name: "Downloading the vision model" }).waitFor();
    await page.getByRole("progressbar").and(page.locator("[aria-valuenow='100']")).waitFor();
    await press(page, "Cancel");
    await press(page, "Grade again");
    assert.match(await verdict(page), /^unverified/);
  }, { site: served, before: (path) => path === "sight/tokenizer.json" && never });
});

test("a site that serves no weights states their size, and takes the user's", () =>
  visit(browser, async (page, { host }) => {
    await gradeBall(page);
    assert.match(await page.getByTestId("sight").innerText(), /plumbline setup.*Choose its files \(815 MB\)/s);
    await page.getByTestId("weights").setInputFiles(Object.entries(WEIGHTS).map(([name, content]) => write(name, content)).toReversed());
    await assertSeen(page);
    assert.equal(weightsAsked(host), 0);
  }, { site: siteWithStandIn(write("unserved"), { isServed: false }) }));

test("files that are not the model are refused, and the grade stands", () =>
  visit(browser, async (page) => {
    await gradeBall(page);
    for (const [files, reason] of [[[ball], /^Choose model.safetensors and tokenizer.json/], [[ball, task], /not the vision model's file/]]) {
      await page.getByTestId("weights").setInputFiles(files);
      await page.getByTestId("error").filter({ hasText: reason }).waitFor();
      await press(page, "Dismiss");
      assert.match(await verdict(page), /^unverified/);
    }
  }));

test("a click answers a question, a second takes the answer back, and another submission is asked anew", () =>
  visit(browser, async (page) => {
    await gradeBall(page);
    const button = (name) => page.getByRole("group", { name: "Is the ball polished?" }).getByRole("button", { name });
    for (const [name, wanted] of [["Yes", "pass"], ["No", "fail"], ["No", "unverified"], ["Yes", "pass"]]) {
      await button(name).press("Enter");
      await verdict(page);
      assert(await button(name).evaluate((own) => own === document.activeElement));
      assert.equal(verdicts(await download(page)).shiny, wanted);
    }
    const answers = write("person.answers.json", await download(page, "download-answers"));
    const native = cli("grade", ball, "--task", task, "--answers", answers, "--format", "json");
    assert.equal(portable(await download(page)), portable(native.stdout));

    await drop(page, [{ name: "other.ts", content: NAMELESS_BALL.replace("0.4", "0.41") }]);
    assert.match(await page.getByTestId("receipt").textContent(), /1 answer/);
    assert.equal(verdicts(await download(page)).shiny, "unverified");
  }));

const folder = process.env.PLUMBLINE_WEIGHTS;

test("the real model passes a sound tortoise", { skip: !folder && "PLUMBLINE_WEIGHTS names no folder" }, (t) =>
  visit(browser, async (page) => {
    page.setDefaultTimeout(600_000);
    await page.getByTestId("task").selectOption("copper-tortoise");
    await drop(page, [inRepo("grader-cli/tests/fixtures/sample/tortoise.ts")]);
    assert.match(await verdict(page), /^unverified/);
    const start = performance.now();
    await page.getByTestId("weights").setInputFiles(Object.keys(WEIGHTS).map((name) => join(folder, name)));
    await page.getByTestId("progress").waitFor();
    assert.match(await verdict(page), /^pass/);
    t.diagnostic(`${Math.round((performance.now() - start) / 1000)} s. ${await page.getByTestId("sight").innerText()}`);
  }));
