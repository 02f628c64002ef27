// What browsers and Node do differently. These are the browsers' ways; `node.js` replaces them.

export const platform = {
  /**
   * Reads one of the package's own files.
   * @param {URL} url
   * @returns {Promise<BufferSource>}
   */
  async read(url) {
    // Before version 8, Vite's development server moves a package's scripts into its cache, and leaves its other files.
    const response = await fetch(url.href.replace("/node_modules/.vite/deps/", "/node_modules/plumbline/"));
    if (!response.ok) throw new Error(`status ${response.status}`);
    return response.arrayBuffer();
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
