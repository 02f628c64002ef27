// The browser plumbing that the app calls: the grading worker, dropped folders and downloads.

/** A grading worker that can be stopped, and that is replaced when it dies. */
export class Grader {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Map<number, { resolve: (value: unknown) => void, reject: (message: string) => void }>} */
  #pending = new Map();
  #calls = 0;
  #onStage;

  /** @param {(stage: string) => void} onStage */
  constructor(onStage) {
    this.#onStage = onStage;
    this.#start();
  }

  /**
   * Calls a method of `worker.js`. It rejects with a message for the user.
   * @param {string} method
   * @param {unknown} argument
   */
  call(method, argument) {
    const id = ++this.#calls;
    return new Promise((resolve, reject) => {
      this.#pending.set(id, { resolve, reject });
      (this.#worker ?? this.#start()).postMessage({ id, method, argument });
    });
  }

  /** Stops whatever is running. */
  cancel() {
    if (this.#pending.size > 0) this.#stop("cancelled");
  }

  #start() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.addEventListener("message", ({ data }) => {
      if (worker !== this.#worker) return;
      if (data.stage) return this.#onStage(data.stage);
      const call = this.#pending.get(data.id);
      this.#pending.delete(data.id);
      if ("error" in data) call?.reject(data.error);
      else call?.resolve(data.value);
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (worker === this.#worker) this.#stop(`The grader stopped: ${event.message ?? "it could not be loaded"}`);
    });
    return (this.#worker = worker);
  }

  /** @param {string} message */
  #stop(message) {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const call of this.#pending.values()) call.reject(message);
    this.#pending.clear();
  }
}

/**
 * The files that were dropped, then the files directly inside the folders that were.
 * @param {DataTransfer} transfer
 * @returns {Promise<[File[], File[]]>}
 */
export async function droppedFiles(transfer) {
  const items = [...transfer.items].map((item) => ({ file: item.getAsFile(), entry: item.webkitGetAsEntry() }));
  const loose = items.flatMap(({ file, entry }) => (file && !entry?.isDirectory ? [file] : []));
  const folders = items.flatMap(({ entry }) => (entry?.isDirectory ? [/** @type {FileSystemDirectoryEntry} */ (entry)] : []));
  return [loose, (await Promise.all(folders.map((folder) => filesIn(folder.createReader())))).flat()];
}

/**
 * @param {FileSystemDirectoryReader} reader It gives a folder's entries a batch at a time.
 * @returns {Promise<File[]>}
 */
async function filesIn(reader) {
  /** @type {FileSystemEntry[]} */
  const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  if (batch.length === 0) return [];
  const entries = /** @type {FileSystemFileEntry[]} */ (batch.filter((entry) => entry.isFile));
  const files = await Promise.all(entries.map((entry) => new Promise((resolve, reject) => entry.file(resolve, reject))));
  return [...files, ...(await filesIn(reader))];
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
