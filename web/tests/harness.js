// Serves a folder on loopback, opens it in Chromium, and runs the command line to compare with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const inRepo = (path) => join(root, path);

const SUB_PATH = "/some/sub-path/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A plain static host. `host.before(path)` may delay an answer; `host.requested` lists what was asked for. */
export async function serve(folder) {
  const host = { requested: [], before: () => {} };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    host.requested.push(path);
    await host.before(path);
    const content = pathname.startsWith(SUB_PATH) && (await readFile(join(folder, path)).catch(() => false));
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

export function launch(args = []) {
  assert(process.env.CHROMIUM, "set CHROMIUM to the browser's path, or use `cargo xtask test`");
  return chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-quic", ...args] });
}

/** Opens the built site on a host of its own, and fails if the page logs an error or asks another origin for anything. */
export async function visit(browser, work, { before, site = inRepo("dist"), ready = "example-assembly", ...options } = {}) {
  const host = await serve(site);
  host.before = before ?? host.before;
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(60_000);
  const complaints = [];
  context.on("request", (request) => request.url().includes(new URL(host.url).origin) || complaints.push(request.url()));
  context.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  context.on("weberror", (error) => complaints.push(error.error().message));
  try {
    const page = await context.newPage();
    await page.goto(host.url);
    await page.getByTestId(ready).first().waitFor();
    const result = await work(page, { host, complaints });
    assert.deepEqual(complaints, []);
    return result;
  } finally {
    await context.close();
    host.close();
  }
}

/** Drops files on the page. Each is a path or `{ name, content }`. */
export async function drop(page, files) {
  const encoded = files.map(async (file) => ({
    name: file.name ?? basename(file),
    base64: Buffer.from(file.content ?? (await readFile(file))).toString("base64"),
  }));
  const dataTransfer = await page.evaluateHandle((list) => {
    const transfer = new DataTransfer();
    for (const { name, base64 } of list) {
      transfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], name));
    }
    return transfer;
  }, await Promise.all(encoded));
  await page.dispatchEvent("main", "drop", { dataTransfer });
}

/** The verdict's text. An error on the page fails at once. */
export async function verdict(page) {
  const outcome = page.getByTestId("verdict").or(page.getByTestId("error"));
  assert.equal(await outcome.getAttribute("data-testid"), "verdict", await outcome.textContent());
  return outcome.textContent();
}

export async function download(page, button = "download-report") {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByTestId(button).click()]);
  return text(await file.createReadStream());
}

/** What the canvas shows once it has been drawn. */
export async function picture(page) {
  await page.getByTestId("viewer").waitFor();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  return page.getByTestId("viewer").screenshot();
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]), []);
}

/** Runs the command line that `cargo test` built. */
export function cli(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28, env: { ...process.env, PLUMBLINE_THREE: root } };
  const { error, stdout, stderr, status } = spawnSync(inRepo("target/debug/plumbline"), args, options);
  assert.ifError(error);
  return { stdout, stderr, status };
}

/** A JSON report less its snapshot's hash, which depends on how each JavaScript engine rounds `Math.pow` and `Math.sin`. */
export const portable = (json) => json.replace(/("snapshot_sha256": ?")\w+/g, "$1");

export const practice = {
  reference: inRepo("tasks/builtin/practice/reference.step"),
  good: inRepo("tasks/examples/practice/good.step"),
  flawed: inRepo("tasks/examples/practice/flawed.step"),
};

export const house = { layout: inRepo("tasks/builtin/corner-house/layout.yaml"), flawed: inRepo("tasks/examples/corner-house/flawed.json") };
export const trattoria = inRepo("tasks/examples/italian-restaurant/trattoria.ts");

/** A file of the corpus, and the option that skips a test in a checkout that has none. */
export const corpus = (path) => inRepo(`../shared/corpus/${path}`);
export const withCorpus = { skip: !existsSync(corpus("")) && "there is no ../shared" };
