// The browser plumbing that the app calls: the grading worker, dropped folders and downloads.

const RECONNECT = "Part of the grader has yet to be downloaded, and the site cannot be reached. Reconnect, then try again.";
/** A drop of more files than this is a mistake, such as a whole project. */
const MAX_FILES = 2000;

/** @type {Map<string, Worker>} */
const early = new Map();

/** @param {string} name */
const newWorker = (name) => new Worker("worker.js", { type: "module", name });

/**
 * Starts the worker of a `Grader` of this name, so that it loads while the app does.
 * @param {string} name
 */
export function startEarly(name) {
  const worker = newWorker(name);
  worker.addEventListener("error", () => early.delete(name));
  early.set(name, worker);
}

/** A grading worker that can be stopped, and that is replaced when it dies. */
export class Grader {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, { resolve: (value: unknown) => void, reject: (message: string) => void }>} */
  #pending = new Map();
  #calls = 0;
  #onStage;
  #name;
  /** Whether the last call failed because part of the grader could not be downloaded. */
  isUnloaded = false;

  /**
   * @param {(stage: string, share?: number) => void} [onStage]
   * @param {string} [name] The one called `grader` warms up.
   */
  constructor(onStage, name = "grader") {
    this.#onStage = onStage;
    this.#name = name;
    this.#start();
  }

  /**
   * Calls a method of `worker.js`. It rejects with a message for the user.
   * @param {string} method
   * @param {unknown} argument
   */
  call(method, argument) {
    const id = ++this.#calls;
    this.isUnloaded = false;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      (this.#worker ?? this.#start()).postMessage({ id, method, argument });
    });
  }

  /** Stops whatever is running. */
  cancel() {
    if (this.#pending.size > 0) this.#stop("cancelled");
  }

  /** Ends the worker, with all that it holds. */
  close() {
    this.#stop("cancelled");
  }

  #start() {
    const worker = early.get(this.#name) ?? newWorker(this.#name);
    early.delete(this.#name);
    worker.addEventListener("message", ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.stage) return this.#onStage?.(data.stage, data.share);
      if (data.isUnloaded) return this.#unload();
      const call = this.#pending.get(data.id);
      this.#pending.delete(data.id);
      if ("error" in data) call?.reject(data.error);
      else call?.resolve(data.value);
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (worker !== this.#worker) return;
      if (event.message) this.#stop(`The grader stopped: ${event.message}`);
      else this.#unload();
    });
    return (this.#worker = worker);
  }

  // A worker remembers an import that failed, so the next try needs a new one.
  #unload() {
    this.isUnloaded = true;
    this.#stop(RECONNECT);
  }

  /** @param {string} message */
  #stop(message) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#pending.values()) call.reject(message);
    this.#pending.clear();
  }
}

/** @typedef {{ file: File, folder?: string }} Dropped */

/**
 * The files that were dropped, with those inside dropped folders, less hidden ones.
 * @param {DataTransfer} transfer
 */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].map((item) => ({ file: item.getAsFile(), entry: item.webkitGetAsEntry() }));
  /** @type {Dropped[]} */
  const dropped = items.flatMap(({ file, entry }) => (file && !entry?.isDirectory ? [{ file }] : []));
  for await (const found of filesIn(items.flatMap(({ entry }) => (entry?.isDirectory ? [entry] : [])))) {
    if (dropped.push(found) > MAX_FILES) throw `There are over ${MAX_FILES} files in what was dropped.`;
  }
  return dropped;
}

/**
 * @param {FileSystemEntry[]} entries
 * @param {string} [folder]
 * @returns {AsyncGenerator<Dropped>}
 */
async function* filesIn(entries, folder) {
  for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
    if (entry.isFile) {
      const file = await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject));
      yield { file, folder };
      continue;
    }
    // A reader gives a folder's entries a batch at a time.
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const read = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let batch = await read(); batch.length > 0; batch = await read()) yield* filesIn(batch, entry.fullPath);
  }
}

/**
 * A URL that downloads some text. It is never shown as a page, whatever the text holds.
 * @param {string} text
 */
export function textUrl(text) {
  return URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function save(name, text) {
  const link = Object.assign(document.createElement("a"), { href: textUrl(text), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
