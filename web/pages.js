// Writes what the results pages show beside the results: the method, and each built-in task's brief and reference.

import { existsSync } from "node:fs";
import { cp, mkdir, readFile, readdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { Marked } from "marked";
import { root } from "../grader-wasm/bundle.js";

/** @typedef {Pick<typeof import("../grader-wasm/js/index.js"), "picture" | "tasks">} Grader */

const PICTURE_SIZE = { width: 480, height: 360 };

/** @param {string[]} paths */
const firstOf = (...paths) => paths.map((path) => join(root, "tasks", path)).find(existsSync);

/**
 * The specification and the page on publishing, as `method/<name>.html`.
 * @param {string} out
 */
export async function writeMethod(out) {
  const specification = (await readdir(join(root, "spec"))).filter((name) => name.endsWith(".md"));
  const sources = [...specification.map((name) => `spec/${name}`), "docs/publishing.md"];
  await mkdir(join(out, "method"), { recursive: true });
  const pages = sources.map(async (source) => {
    const markdown = await readFile(join(root, source), "utf8");
    await writeFile(join(out, "method", basename(source, ".md") + ".html"), framed(html(markdown, source, sources)));
  });
  await Promise.all(pages);
}

/**
 * `tasks.json`, and under `tasks/` each reference with its picture.
 * @param {string} out
 * @param {Grader} grader
 */
export async function writeTasks(out, grader) {
  const entries = (await grader.tasks()).map(async ({ name, lane, title }) => {
    const brief = firstOf(`objects/${name}/prompt.md`, `builtin/${name}/brief.md`);
    const solutions = ["good.json", "good.step"].map((file) => `examples/${name}/${file}`);
    const solution = firstOf(`objects/${name}/reference.ts`, `builtin/${name}/reference.step`, ...solutions);
    return {
      name,
      lane,
      title,
      brief: brief && html(await readFile(brief, "utf8"), "", []),
      reference: solution && (await writeReference(out, `tasks/${name}/${basename(solution)}`, solution, grader)),
    };
  });
  await writeFile(join(out, "tasks.json"), JSON.stringify(await Promise.all(entries)));
}

/**
 * @param {string} out
 * @param {string} url
 * @param {string} source
 * @param {Grader} grader
 */
async function writeReference(out, url, source, grader) {
  await cp(source, join(out, url));
  const submission = { name: basename(source), bytes: await readFile(source) };
  await writeFile(join(out, `${url}.png`), await grader.picture({ submission }, PICTURE_SIZE));
  return { url, picture: `${url}.png` };
}

/**
 * Headings get the anchors that GitHub gives them. A link to a file that the site does not serve becomes its text.
 * @param {string} markdown
 * @param {string} source Its path in the repository.
 * @param {string[]} served
 */
function html(markdown, source, served) {
  /** @type {import("marked").RendererObject} */
  const renderer = {
    heading({ tokens, text, depth }) {
      const anchor = text.toLowerCase().replaceAll(/[^\w -]/g, "").replaceAll(" ", "-");
      return `<h${depth} id="${anchor}">${this.parser.parseInline(tokens)}</h${depth}>`;
    },
    link({ href, tokens }) {
      const { protocol, pathname, hash } = new URL(href, `file:///${source}`);
      if (protocol !== "file:") return false;
      const text = this.parser.parseInline(tokens);
      return served.includes(pathname.slice(1)) ? `<a href="${basename(pathname, ".md")}.html${hash}">${text}</a>` : text;
    },
  };
  // A wide table scrolls, which a keyboard can do only if it can reach it.
  return new Marked({ renderer }).parse(markdown, { async: false }).replaceAll("<table>", '<table tabindex="0">');
}

/** @param {string} content */
const framed = (content) => `<!doctype html>
<html lang="en">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>The method · Plumbline</title>
<link rel="icon" href="../icon.svg" />
<link rel="stylesheet" href="../site.css" />
<header class="masthead">
  <a class="brand" href="../"><img src="../icon.svg" alt="" width="24" height="24" />Plumbline</a>
  <nav aria-label="Site"><a href="../grade.html">Grade</a><a href="../results.html">Results</a><a href="README.html">Method</a></nav>
</header>
<main class="prose">${content}</main>
</html>
`;
