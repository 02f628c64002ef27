// An MCP server for tests. Like Pascal's, it keeps its work in memory under ids that it makes up.

import { randomUUID } from "node:crypto";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const drafts = new Map();
const text = (words) => ({ content: [{ type: "text", text: words }] });
const tools = {
  "draft.new"() {
    const id = `draft_${randomUUID()}`;
    drafts.set(id, "");
    return text(id);
  },
  append({ id, words }) {
    if (!drafts.has(id)) return { ...text("no such draft"), isError: true };
    drafts.set(id, drafts.get(id) + words);
    return text(`${id} grew`);
  },
  export_json: () => text(JSON.stringify({ json: [...drafts.values()].join("") })),
  save: ({ name, words }) => text(writeFileSync(name, words) ?? "saved"),
  link: ({ name, target }) => text(symlinkSync(target, name) ?? "linked"),
  look: () => text(JSON.stringify([readdirSync(".", { recursive: true }), process.env.THREEJSBENCH_ENDPOINT_KEY])),
  draw: () => ({ content: [{ type: "image", mimeType: "image/png", data: "AAAA" }] }),
  hang: () => new Promise(() => {}),
  crash: () => process.exit(1),
};
const methods = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "editor", version: "1" },
    instructions: `You work in ${process.cwd()}.`,
  }),
  "tools/list": () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: "object" } })) }),
  "tools/call": (params) => tools[params.name](params.arguments),
};

createInterface({ input: process.stdin }).on("line", async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: await methods[method](params) }));
});
