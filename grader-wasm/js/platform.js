// What browsers and Node do differently. These are the browsers' ways; `node.js` replaces them.

export const platform = {
  /**
   * Compiles one of the package's own modules.
   * @param {URL} url
   * @returns {Promise<WebAssembly.Module>}
   */
  async compile(url) {
    // Before version 8, Vite's development server moves a package's scripts into its cache, and leaves its other files.
    const response = await fetch(url.href.replace("/node_modules/.vite/deps/", "/node_modules/plumbline/"));
    if (!response.ok) throw new Error(`status ${response.status}`);
    // Streaming overlaps with the download, and lets the browser keep the compiled code, but only for this type.
    const canStream = response.headers.get("content-type") === "application/wasm";
    return canStream ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());
  },

  /**
   * Runs work that may not stop by itself, and gives nothing if it had to be stopped. A browser cannot do that from
   * within: there, the page ends the worker.
   * @template T
   * @param {() => T} work
   * @param {number} _seconds
   * @returns {T | undefined}
   */
  within: (work, _seconds) => work(),
};
