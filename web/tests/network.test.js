// The first module, whose grader is fetched on demand, when the site is out of reach or has just been replaced.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { asset, drop, inRepo, launch, press, scratch, verdict, visit } from "./harness.js";

const browser = await launch();
after(() => browser.close());

/** A copy of the site as another build would name its files. */
function nextBuild() {
  const folder = scratch()("next");
  cpSync(inRepo("dist"), folder, { recursive: true });
  const hashed = /\b(grader|sandbox|chunk)-(?=[A-Z0-9]{8}\.js)/g;
  for (const name of readdirSync(folder).filter((entry) => entry.endsWith(".js"))) {
    const path = join(folder, name);
    writeFileSync(path, readFileSync(path, "utf8").replace(hashed, "$1-next-").replace(/version:"\w+"/, `version:"next"`));
    renameSync(path, join(folder, name.replace(hashed, "$1-next-")));
  }
  return folder;
}

const withoutFailedLoads = (complaints) => complaints.splice(0, Infinity, ...complaints.filter((line) => !/Failed to (load|fetch)/.test(line)));

test("offline it asks to reconnect, and then grades", () =>
  visit(browser, async (page, { host, complaints }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    host.isReachable = false;
    await drop(page, [asset()]);
    assert.match(await page.getByTestId("error").textContent(), /Reconnect/);
    host.isReachable = true;
    await press(page, "Grade again");
    assert.match(await verdict(page), /^pass/);
    withoutFailedLoads(complaints);
  }));

test("just after a deploy it grades, with the task that was picked", () =>
  visit(browser, async (page, { host, complaints }) => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await page.getByTestId("task").selectOption("italian-restaurant");
    host.folder = nextBuild();
    await drop(page, [asset()]);
    assert.equal(await page.getByTestId("terms").textContent(), "asset.ts against task italian-restaurant");
    assert(host.requested.some((path) => path.startsWith("sandbox-next-")));
    withoutFailedLoads(complaints);
  }));
