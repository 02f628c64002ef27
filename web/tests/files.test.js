// Which file plays which role, and that nothing that is handed over destroys a job.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, readFileSync, readdirSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import {
  PHONE, answer, assertAccessible, asset, cli, corpus, download, drop, dropPaths, house, inRepo, launch, named, paste,
  practice, press, scratch, trattoria, verdict, visit, withCorpus,
} from "./harness.js";

const browser = await launch();
after(() => browser.close());

const write = scratch();
const text = (path) => readFileSync(path, "utf8");
const inside = (folder) => readdirSync(folder).map((name) => join(folder, name));
const terms = (page) => page.getByTestId("terms").textContent();
const scene = (name) => inRepo(`tasks/examples/ph1-practice/${name}.json`);
const PNG = { name: "photo.png", content: Buffer.from("\x89PNG\r\n\x1a\n", "latin1") };

async function assertGraded(page, outcome, words) {
  assert.match(await verdict(page), new RegExp(`^${outcome}`));
  assert.match(await terms(page), words);
}

const scenario = (name, work, options) => test(name, () => visit(browser, work, options));

scenario("a key dropped after its attempt brings a question, with a picture of each", async (page) => {
  await drop(page, [named("winch_v1.step", practice.flawed)]);
  await assertGraded(page, "fail", /^winch_v1.step on its own, with no reference or task$/);
  await drop(page, [named("winch_original.step", practice.reference)]);
  const pictures = page.getByTestId("candidate").locator("img");
  await pictures.nth(1).waitFor();
  const [first, second] = [await pictures.nth(0).screenshot(), await pictures.nth(1).screenshot()];
  assert.deepEqual(await pictures.evaluateAll((images) => images.map((image) => image.naturalWidth)), [640, 640]);
  assert(!first.equals(second));
  assert.equal(await page.getByTestId("verdict").count(), 0);
  await assertAccessible(page);
  await answer(page, "winch_original.step");
  await assertGraded(page, "fail", /^winch_v1.step against winch_original.step$/);
});

scenario("the question can be cancelled, or answered with a new version", async (page) => {
  await drop(page, [practice.flawed]);
  await verdict(page);
  await drop(page, [practice.good]);
  await page.getByTestId("question").getByRole("button", { name: "Cancel" }).click();
  await assertGraded(page, "fail", /^flawed.step on its own/);
  await drop(page, [practice.good]);
  await page.getByTestId("neither").click();
  assert.match(await page.getByTestId("changes").textContent(), /Better interference/);
  assert.match(await terms(page), /^good.step on its own/);
});

scenario("no name and no order decides which of two files is the reference, and a phone can swap them", async (page) => {
  const pairs = [["winch_original.step", "winch_v1.step"], ["WinchReference.step", "WinchAttempt.STEP"], ["reference.step", "claude_answer.step"]];
  for (const [key, attempt] of pairs) {
    await drop(page, [named(key, practice.reference), named(attempt, practice.flawed)]);
    await answer(page, key);
    await assertGraded(page, "fail", new RegExp(`^${attempt} against ${key}$`));
  }
  await press(page, "Swap the submission and the reference");
  await assertGraded(page, "fail", /^reference.step against claude_answer.step$/);
}, PHONE);

scenario("a fix takes the submission's place whatever its name, and that can be undone", async (page) => {
  await page.getByTestId("reference").setInputFiles(practice.reference);
  await drop(page, [named("claude_answer.step", practice.flawed)]);
  await assertGraded(page, "fail", /against reference.step$/);
  await drop(page, [named("claude_answer_v2.step", practice.good)]);
  await assertGraded(page, "pass", /^claude_answer_v2.step against reference.step$/);
  assert.match(await page.getByTestId("receipt").textContent(), /Set aside: claude_answer.step/);
  await press(page, "Undo");
  await assertGraded(page, "fail", /^claude_answer.step against reference.step$/);

  await drop(page, [practice.reference]);
  await page.getByTestId("neither").click();
  await assertGraded(page, "pass", /The two files are identical/);
});

scenario("a refused file, a stray paste and work of another lane all leave the task", async (page) => {
  const assertKept = () => assertGraded(page, "fail", /^flawed.json against layout.yaml, for task ph1-practice$/);
  await page.getByTestId("task").selectOption("ph1-practice");
  await drop(page, [scene("flawed")]);
  await assertKept();
  const strays = [
    [() => drop(page, [PNG]), /^photo.png: .* it is a picture/],
    [() => paste(page, "see you at ten"), /^The pasted text: it cannot be graded/],
    [() => paste(page, `{"see you": 10}`), /^The pasted text: .* no Pascal scene/],
    [() => drop(page, [scene("good"), practice.good]), /house lane, and good.step to the assembly lane/],
    [() => page.getByTestId("submission").setInputFiles(house.layout), /^layout.yaml: it cannot be the submission/],
  ];
  for (const [stray, reason] of strays) {
    await stray();
    await page.getByTestId("error").filter({ hasText: reason }).waitFor();
    await press(page, "Dismiss");
    await assertKept();
  }
  await drop(page, [practice.good]);
  await page.getByTestId("terms").filter({ hasText: "good.step on its own" }).waitFor();
  await drop(page, [scene("flawed")]);
  await assertKept();
});

scenario("an attempt that cannot be graded does not leave its key to be graded in its place", async (page) => {
  await drop(page, [{ name: "attempt.iges", content: "a format that no lane reads" }, practice.reference]);
  assert.match(await page.getByTestId("error").textContent(), /^attempt.iges: it cannot be graded/);
  assert.equal(await page.getByTestId("verdict").count(), 0);
});

scenario("a job outlasts a visit to the results, and leaves nothing behind on a reload", async (page) => {
  await page.getByTestId("reference").setInputFiles(practice.reference);
  await drop(page, [practice.flawed]);
  const report = await download(page);
  for (const comeBack of [() => page.goBack(), () => page.getByRole("link", { name: "Grade", exact: true }).click()]) {
    await page.getByTestId("results").click();
    await page.waitForURL(/results/);
    await comeBack();
    assert.equal(await download(page), report);
  }
  await page.reload();
  await drop(page, [asset()]);
  await verdict(page);
  const stored = await page.evaluate(() => new Promise((resolve) => {
    indexedDB.open("plumbline").addEventListener("success", ({ target }) => {
      target.result.transaction("jobs").objectStore("jobs").count().addEventListener("success", (event) => resolve(event.target.result));
    });
  }));
  assert.equal(stored, 0);
});

scenario("picking a task sets aside a layout that would overrule its key", async (page) => {
  await drop(page, [house.layout]);
  await page.getByTestId("task").selectOption("ph1-practice");
  assert.match(await page.getByTestId("receipt").textContent(), /Set aside: layout.yaml/);
  await drop(page, [scene("good")]);
  assert.equal(await download(page), cli("grade", scene("good"), "--task", "ph1-practice", "--format", "json").stdout);
  assert.match(await page.getByLabel("Verdict").textContent(), /100(\.0)?%/);
});

scenario("a task, a key and an example's task are kept for the submission that follows", async (page) => {
  await page.getByTestId("example-assembly").click();
  await verdict(page);
  await drop(page, [practice.good]);
  await assertGraded(page, "pass", /^good.step against reference.step, for task practice$/);
  await page.getByTestId("task").selectOption("italian-restaurant");
  await drop(page, [trattoria]);
  await assertGraded(page, "fail", /^trattoria.ts against task italian-restaurant$/);
  await drop(page, [house.layout]);
  await drop(page, [house.flawed]);
  await assertGraded(page, "fail", /^flawed.json against layout.yaml$/);
  await press(page, "Start over");
  await drop(page, [house.flawed]);
  await assertGraded(page, "fail", /on its own/);
});

const kitArchive = write("components.zip");
cli("kit", "practice", "--out", kitArchive);

/** A placement list of winches in a row, the last of them `off` millimetres from its place. */
const winches = (off = 0) => `schema_version: assembly_spec.v0.1\ninstances:\n${[0, 1, 2].map((index) => `
- {id: winch_${index}, source_path: parts/winch.step, transform: {translate_mm: [${400 * index + (index === 2 ? off : 0)}, 0, 0]}}`).join("")}`;

scenario("a placement list finds its parts in a folder, in an archive, or beside it", async (page) => {
  const list = write("loose/gantry_layout.yaml", winches());
  const part = write("download/kit/winch.step", text(practice.good));
  write("download/kit/spare.step", text(practice.flawed));
  write("download/README.md", "# A kit");
  const together = dirname(write("together/gantry_layout.yaml", winches()));
  write("together/winch.step", text(practice.good));
  const fromArchive = write("archived.yaml", "schema_version: assembly_spec.v0.1\ninstances:\n- {id: drum, source_path: drum.step}");
  const drops = [
    [[list, write("download")], /^gantry_layout.yaml on its own.*, with a kit of 2 files$/],
    [[together], /^gantry_layout.yaml on its own.*, with the kit winch.step$/],
    [[part, list], /^gantry_layout.yaml on its own.*, with the kit winch.step$/],
    [[kitArchive, fromArchive], /^archived.yaml on its own.*, with the kit components.zip$/],
  ];
  for (const [paths, words] of drops) {
    await dropPaths(page, paths);
    await assertGraded(page, "", words);
    await press(page, "Start over");
  }
});

/** An assembly that keeps each of some parts in a file of its own. */
const citing = (parts) => `ISO-10303-21;\nHEADER;\nENDSEC;\nDATA;\n${["stand", ...parts].map((name, index) => `
#${index + 1}1=PRODUCT('${name}','${name}','',());
#${index + 1}2=PRODUCT_DEFINITION_FORMATION('','',#${index + 1}1);
#${index + 1}3=PRODUCT_DEFINITION('','',#${index + 1}2,$);`).join("")}${parts.map((name, index) => `
#${index + 2}4=NEXT_ASSEMBLY_USAGE_OCCURRENCE('','','',#13,#${index + 2}3,$);
#${index + 2}5=DOCUMENT_FILE('${name}.step','',$,$,'',$);
#${index + 2}6=APPLIED_DOCUMENT_REFERENCE(#${index + 2}5,'',(#${index + 2}3));`).join("")}\nENDSEC;\nEND-ISO-10303-21;\n`;

scenario("a STEP file whose parts are other files grades as a folder, and as loose files", async (page) => {
  for (const parts of [["left", "right"], ["only"]]) {
    const top = write(`${parts[0]}/stand.step`, citing(parts));
    for (const part of parts) write(`${parts[0]}/${part}.step`, text(practice.good));
    const expected = cli("grade", top, "--format", "json").stdout;
    assert.equal(JSON.parse(expected).inputs.kit.length, parts.length);
    for (const paths of [[dirname(top)], inside(dirname(top))]) {
      await dropPaths(page, paths);
      assert.equal(await download(page), expected);
      await press(page, "Start over");
    }
  }
});

scenario("a gzipped STEP file is known by its start, and is first unpacked whole to be graded", async (page) => {
  const whole = gzipSync(text(practice.good) + `/* ${randomBytes(1 << 17).toString("hex")} */`);
  await drop(page, [{ name: "cut.step.gz", content: whole.subarray(0, -100) }]);
  assert.match(await page.getByTestId("error").textContent(), /^cut.step.gz: the gzip stream is damaged/);
  await page.getByRole("heading", { name: "Could not grade" }).waitFor();
  await drop(page, [{ name: "whole.step.gz", content: whole }]);
  await assertGraded(page, "pass", /^whole.step.gz on its own/);
});

test("MARB's list grades with MARB's unzipped kit", withCorpus, () =>
  visit(browser, async (page) => {
    cpSync(corpus("assembly/kit"), write("marb/kit"), { recursive: true });
    write("marb/reference_front.png", PNG.content);
    await dropPaths(page, [corpus("assembly/spec.yaml"), write("marb")]);
    await assertGraded(page, "", /^spec.yaml on its own.*, with a kit of 14 files$/);
  }));

scenario("a task of one's own grades as a folder, as files, and through its slot", async (page) => {
  const folder = write("my-winch");
  cli("task", "new", "--ref", write("winch_original.step", text(practice.reference)), "--out", folder);
  const expected = cli("grade", practice.flawed, "--task", folder, "--format", "json").stdout;
  const ways = [
    () => dropPaths(page, [folder, practice.flawed]),
    () => dropPaths(page, [practice.flawed, ...inside(folder)]),
    () => dropPaths(page, [folder]).then(() => drop(page, [practice.flawed])),
    () => drop(page, [practice.flawed]).then(() => page.getByTestId("task-file").setInputFiles(inside(folder))),
    () => drop(page, [join(folder, "winch_original.step")]).then(() => drop(page, [join(folder, "task.yaml")])).then(() => drop(page, [practice.flawed])),
  ];
  for (const way of ways) {
    await way();
    await assertGraded(page, "fail", /^flawed.step against winch_original.step, for task my-winch$/);
    assert.equal(await download(page), expected);
    await press(page, "Start over");
  }
});

scenario("a fault that grows is worse in the baseline's own words, and one that shrinks is better", async (page) => {
  const [kit, key, near, far] = [["winch.step", text(practice.good)], ["key.yaml", winches()], ["near.yaml", winches(20)], ["far.yaml", winches(500)]]
    .map(([name, content]) => write(`row/${name}`, content));
  const baseline = write("row/baseline.json", cli("grade", near, "--ref", key, "--format", "json").stdout);
  const [said] = cli("grade", far, "--ref", key, "--baseline", baseline).stdout.match(/The worst position error went from 20 to 500 mm/);
  await page.getByTestId("kit").setInputFiles(kit);
  await page.getByTestId("reference").setInputFiles(key);
  await drop(page, [near]);
  await verdict(page);
  await drop(page, [far]);
  assert((await page.getByTestId("changes").textContent()).includes(`Worse ${said}`));
  await drop(page, [near]);
  assert.match(await page.getByTestId("changes").textContent(), /Better position: the fault is smaller/);
});

scenario("with no reference, files are not compared and no figure is out of reach", async (page) => {
  await page.getByTestId("submission").setInputFiles(practice.flawed);
  await verdict(page);
  await page.getByTestId("submission").setInputFiles(practice.good);
  await assertGraded(page, "pass", /^good.step on its own/);
  assert.equal(await page.getByTestId("changes").count(), 0);
  assert.doesNotMatch(await page.getByTestId("scores").textContent(), /Buildability/);
});

scenario("each paste is graded alone, and a scene in a fence is a scene", async (page) => {
  await page.getByTestId("task").selectOption("corner-house");
  for (const [content, outcome] of [[text(house.flawed), "fail"], [`Here it is:\n\`\`\`json\n${text(house.good)}\n\`\`\`\n`, "pass"]]) {
    await page.getByRole("button", { name: /^Paste/ }).click();
    await page.keyboard.insertText(content);
    await press(page, "Grade");
    await assertGraded(page, outcome, /^pasted.json against layout.yaml/);
  }
});

scenario("content says what a file is, whatever it is called", async (page) => {
  await drop(page, [named("task.json", house.layout), named("reference.txt", house.flawed)]);
  await assertGraded(page, "fail", /^reference.txt against task.json$/);
  await drop(page, [{ ...asset(), name: "reply.txt" }]);
  await assertGraded(page, "pass", /^reply.txt on its own/);
});

scenario("a glTF file finds the buffer that it cites", async (page) => {
  const gltf = {
    asset: { version: "2.0" }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }], meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: "VEC3" }],
    bufferViews: [{ buffer: 0, byteLength: 36 }], buffers: [{ uri: "corners.bin", byteLength: 36 }],
  };
  const corners = new Uint8Array(Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0).buffer);
  await drop(page, [{ name: "corners.bin", content: corners }, { name: "sail.gltf", content: JSON.stringify(gltf) }]);
  assert.equal(JSON.parse(await download(page)).metrics.triangles, 1);
});

scenario("a file of 2.5 GB is refused with the limit", async (page) => {
  const huge = write("huge.step", "ISO-10303-21;");
  truncateSync(huge, 2.5e9);
  await dropPaths(page, [huge]);
  assert.match(await page.getByTestId("error").textContent(), /^huge.step: it is larger than the limit of 1536 MiB/);
});
