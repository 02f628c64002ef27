// How the package reads its own WebAssembly files. Node's entry point reads them from disk instead.

/** @type {(url: URL) => Promise<BufferSource>} */
let read = async (url) => {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response.arrayBuffer();
};

/** @param {typeof read} reader */
export function readAssetsWith(reader) {
  read = reader;
}

/**
 * Compiles a module when it is first asked for. A failure is not remembered: the network may come back.
 * @param {URL} url
 * @returns {() => Promise<WebAssembly.Module>}
 */
export function lazyModule(url) {
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let module;
  return () =>
    (module ??= read(url)
      .then((bytes) => WebAssembly.compile(bytes))
      .catch((cause) => {
        module = undefined;
        throw new Error(`cannot load ${url}: ${cause.message}`, { cause });
      }));
}
