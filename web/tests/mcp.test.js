// `plumbline mcp`, as the official SDK's client sees it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { copyFile, mkdir, mkdtemp, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { cli, inRepo, practice } from "./harness.js";

/** A folder with `work/` in it, which the server may read. */
async function desk(t) {
  const folder = await mkdtemp(join(tmpdir(), "plumbline-mcp-"));
  t.after(() => rm(folder, { recursive: true }));
  await mkdir(join(folder, "work"));
  await copyFile(practice.flawed, join(folder, "work/flawed.step"));
  return (path) => join(folder, path);
}

async function connect(t, ...args) {
  const client = new Client({ name: "test", version: "0" });
  await client.connect(new StdioClientTransport({ command: inRepo("target/debug/plumbline"), args: ["mcp", ...args] }));
  t.after(() => client.close());
  const call = async (name, input, isError = false) => {
    const result = await client.callTool({ name, arguments: input });
    assert.equal(result.isError, isError, result.content[0].text);
    return result.content[0];
  };
  return { client, call, refusal: async (name, input) => (await call(name, input, true)).text };
}

test("lists the tools, grades a file and sends a picture", async (t) => {
  const at = await desk(t);
  const { client, call } = await connect(t, at("work"));
  assert.deepEqual((await client.listTools()).tools.map(({ name }) => name), ["grade", "inspect", "render"]);

  const report = await call("grade", { path: "flawed.step", task: "practice", format: "json" });
  assert.equal(report.text, cli("grade", practice.flawed, "--task", "practice", "--format", "json").stdout);
  assert.match((await call("inspect", { path: "flawed.step" })).text, /drum/);

  await copyFile(inRepo("tasks/examples/corner-house/good.json"), at("work/scene.json"));
  assert.match((await call("inspect", { path: "scene.json" })).text, /sofa/);
  const picture = await call("render", { path: "scene.json", view: "plan" });
  assert.equal(picture.mimeType, "image/png");
  assert.equal(Buffer.from(picture.data, "base64").toString("latin1", 1, 4), "PNG");
  await assert.rejects(client.callTool({ name: "build", arguments: {} }), /no tool/);
});

test("reads nothing outside its folders", async (t) => {
  const at = await desk(t);
  await copyFile(practice.good, at("outside.step"));
  await symlink(at("outside.step"), at("work/link.step"));
  await writeFile(at("work/list.yaml"), "instances:\n- {id: a, source_path: link.step}\n");
  const { refusal } = await connect(t, at("work"));
  for (const path of [at("outside.step"), "../outside.step", "../absent.step", "link.step"]) {
    assert.match(await refusal("render", { path }), /no such file under/);
  }
  assert.match(await refusal("render", { path: "list.yaml" }), /needs the part file link.step, which is not in the kit/);
  for (const other of [{ ref: "link.step" }, { kit: "." }, { kit: ".." }, { task: ".." }]) {
    assert.match(await refusal("grade", { path: "flawed.step", ...other }), /no such file under/);
  }
});

test("keeps a held-out key to itself", async (t) => {
  const at = await desk(t);
  assert.equal(cli("task", "new", "--ref", practice.reference, "--held-out", "--out", at("work/task")).status, 0);
  await copyFile(practice.reference, at("work/key.step"));
  await writeFile(at("work/packed.step.gz"), gzipSync(await readFile(practice.reference)));
  await writeFile(at("work/list.yaml"), "instances:\n- {id: a, source_path: key.step}\n");

  const told = await connect(t, at("work"), "--task", at("work/task"), "--ref", at("work/key.step"));
  const report = JSON.parse((await told.call("grade", { path: "flawed.step", format: "json" })).text);
  assert.deepEqual([report.metrics.parts.missing, report.metrics.position, report.inputs.reference], [1, undefined, undefined]);

  for (const { refusal } of [told, await connect(t, at("work"))]) {
    assert.match(await refusal("grade", { path: "flawed.step", ref: "key.step" }), /held-out/);
    for (const tool of ["grade", "inspect", "render"]) {
      for (const path of ["key.step", "packed.step.gz", "list.yaml"]) {
        assert.match(await refusal(tool, { path }), /answer key/);
      }
    }
  }
});

test("takes a scene as text, draws any storey and caps its replies", async (t) => {
  const { client, call, refusal } = await connect(t, (await desk(t))("work"));
  const text = await readFile(inRepo("tasks/examples/corner-house/good.json"), "utf8");
  assert.equal(JSON.parse((await call("grade", { text, task: "corner-house", format: "json" })).text).verdict, "pass");
  const [ground, upper] = await Promise.all([0, 1].map((storey) => call("render", { text, view: "plan", storey })));
  assert.notEqual(ground.data, upper.data);
  assert.match(await refusal("render", { text, storey: 5 }), /no storey 5/);
  assert.match(await refusal("grade", {}), /either `path` or `text`/);

  const scene = JSON.parse(text);
  const item = Object.values(scene.nodes).find(({ type }) => type === "item");
  for (let copy = 0; copy < 300; copy++) {
    const id = `item_copy${copy}`;
    scene.nodes[id] = { ...item, id, position: [20 + 3 * copy, 0, 0] };
    scene.nodes[item.parentId].children.push(id);
  }
  const input = { text: JSON.stringify(scene), task: "corner-house", format: "json" };
  const [report, note] = (await client.callTool({ name: "grade", arguments: input })).content;
  assert.ok(report.text.length <= 50_000 && JSON.parse(report.text).verdict === "fail");
  assert.match(note.text, /Only the first \d+ of \d+ findings/);
});

test("speaks the 2026-07-28 revision, and hears pings and cancellations while it works", async (t) => {
  const at = await desk(t);
  await writeFile(at("work/slow.ts"), "export default () => { for (;;); };");
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientInfo": { name: "test", version: "0" },
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const start = () => {
    const server = spawn(inRepo("target/debug/plumbline"), ["mcp", at("work")], { stdio: ["pipe", "pipe", "inherit"] });
    t.after(() => server.kill());
    const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    return { send, next: async () => JSON.parse((await lines.next()).value ?? "null"), end: () => server.stdin.end() };
  };

  const modern = start();
  modern.send({ id: 1, method: "server/discover", params: { _meta } });
  assert.ok((await modern.next()).result.supportedVersions.includes("2026-07-28"));
  modern.send({ id: 2, method: "tools/call", params: { _meta, name: "inspect", arguments: { path: "flawed.step" } } });
  assert.match((await modern.next()).result.content[0].text, /drum/);

  const { send, next, end } = start();
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "test", version: "0" } } });
  await next();
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/call", params: { name: "grade", arguments: { path: "slow.ts" } } });
  send({ id: 3, method: "ping" });
  assert.equal((await next()).id, 3);
  send({ method: "notifications/cancelled", params: { requestId: 2 } });
  send({ id: 4, method: "tools/call", params: { name: "inspect", arguments: { path: "flawed.step" } } });
  assert.equal((await next()).id, 4);
  end();
  assert.equal(await next(), null);
});
