// Serves a folder on loopback, opens it in Chromium, and runs the command line to compare with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, dirname, extname, join } from "node:path";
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
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A plain static host of `host.folder`. `host.before(path)` may delay an answer, and `host.headers` add to it; `host.requested` lists what was asked for. */
export async function serve(folder) {
  const host = { folder, isReachable: true, requested: [], before: () => {} };
  const server = createServer(async (request, response) => {
    if (!host.isReachable) return request.socket.destroy();
    const { pathname } = new URL(request.url, "http://localhost");
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    host.requested.push(path);
    await host.before(path);
    const content = pathname.startsWith(SUB_PATH) && (await readFile(join(host.folder, path)).catch(() => false));
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "application/octet-stream", ...host.headers });
    return response.end(content || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  host.close = () => server.close().closeAllConnections();
  return host;
}

export function launch(args = []) {
  assert(process.env.CHROMIUM, "set CHROMIUM to the browser's path, or use `cargo xtask test`");
  const env = { ...process.env, FONTCONFIG_FILE: inRepo("web/tests/fonts.conf") };
  return chromium.launch({ executablePath: process.env.CHROMIUM, env, args: ["--disable-quic", ...args] });
}

/** Opens the built site on a host of its own, and fails if the page logs an error or asks another origin for anything. */
export async function visit(browser, work, { before, headers, site = inRepo("dist"), ready = "example-assembly", ...options } = {}) {
  const host = await serve(site);
  host.before = before ?? host.before;
  host.headers = headers;
  const context = await browser.newContext({ ...LAPTOP, reducedMotion: "reduce", ...options });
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

/** Drops files and folders from the disk, as a file manager does. */
export async function dropPaths(page, files) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await browser.send("Input.dispatchDragEvent", { type, x: 200, y: 30, data });
}

export function paste(page, content) {
  return page.evaluate((pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", pasted);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, content);
}

/** Answers the question of which file is the reference. */
export const answer = (page, reference) => page.getByTestId("candidate").getByText(reference, { exact: true }).click();

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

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
  // The last grade's view stays, inert, until the next one is ready.
  await page.locator("[data-testid=viewer]:not([inert] *)").waitFor();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
  return page.getByTestId("viewer").screenshot();
}

/** The pixels of the view as the user sees it, markers and all: how many there are of each colour, as `[red, green, blue, share]`. */
export async function colours(page) {
  return page.evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]));
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, image.width, image.height).data.buffer);
    const counts = new Map();
    for (const pixel of pixels) counts.set(pixel, (counts.get(pixel) ?? 0) + 1);
    return [...counts].map(([pixel, count]) => [pixel & 255, (pixel >> 8) & 255, (pixel >> 16) & 255, count / pixels.length]);
  }, (await picture(page)).toString("base64"));
}

/** The share of the view whose colour passes a test. */
export async function share(page, test) {
  return (await colours(page)).reduce((sum, [red, green, blue, own]) => sum + (test(red, green, blue) ? own : 0), 0);
}

export const isDrawn = (red, green, blue) => Math.min(red, green, blue) < 215;
export const isRed = (red, green, blue) => red > 110 && red > 1.6 * green && red > 1.8 * blue;

export const DESKTOP = { viewport: { width: 1360, height: 860 } };
export const PHONE = { viewport: { width: 390, height: 800 } };
/** WebGL is drawn in software here, so tests that need no more room use less. */
const LAPTOP = { viewport: { width: 1000, height: 720 } };

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(serious.map(({ id, nodes }) => [id, nodes.map((node) => node.html)]), []);
}

/** Runs the command line that `cargo test` built. */
export function cli(...args) {
  const options = { encoding: "utf8", maxBuffer: 1 << 28, env: { ...process.env, PLUMBLINE_THREE: root, PLUMBLINE_SIGHT: "off" } };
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

/** The right winch, but with a hole in each upright drilled 8 mm too high. */
export const redrilled = () => ({ name: "redrilled.step", content: readFileSync(practice.good, "utf8").replaceAll(/\((12|20)\.,18\.,/g, "($1.,26.,") });

export const house = {
  layout: inRepo("tasks/builtin/corner-house/layout.yaml"),
  good: inRepo("tasks/examples/corner-house/good.json"),
  flawed: inRepo("tasks/examples/corner-house/flawed.json"),
};
export const trattoria = inRepo("tasks/examples/italian-restaurant/trattoria.ts");

/** A file's content under another name, to drop. */
export const named = (name, path) => ({ name, content: readFileSync(path) });

/** Makes a folder that lasts as long as the tests of one file, and gives a function that writes a file in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "plumbline-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return (name, content) => {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    if (content !== undefined) writeFileSync(path, content);
    return path;
  };
}

/** A module of a cube on the ground, which first runs some code. */
export const asset = (body = "") => ({
  name: "asset.ts",
  content: `import * as THREE from "three";
    export default function () {
      ${body}
      return new THREE.Group().add(new THREE.Mesh(new THREE.BoxGeometry().translate(0, 0.5, 0)));
    }`,
});

/** A file of the corpus, and the option that skips a test in a checkout that has none. */
export const corpus = (path) => inRepo(`../shared/corpus/${path}`);
export const withCorpus = { skip: !existsSync(corpus("")) && "there is no ../shared" };
