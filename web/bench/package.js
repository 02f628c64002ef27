// Calls the built npm package once, as a user's script would. `cargo xtask bench` times this process.

import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { grade, inspect } from "../../target/npm/node.js";

const [feature, ...paths] = process.argv.slice(2);
const read = async (path) => ({ name: basename(path), bytes: await readFile(path) });
const [submission, reference] = await Promise.all(paths.map(read));
console.log(JSON.stringify(await (feature === "inspect" ? inspect(submission) : grade({ submission, reference }))));
