// The module and the weights, each read once and only when it is needed.

// Spelled out, so that bundlers find the files.
const MODULE = new URL("./built/core_bg.wasm", import.meta.url);
const WEIGHTS = {
  freestyle: new URL("./built/freestyle.wuzi", import.meta.url),
  standard: new URL("./built/standard.wuzi", import.meta.url),
  renju: new URL("./built/renju.wuzi", import.meta.url),
  caro: new URL("./built/caro.wuzi", import.meta.url),
  caro6: new URL("./built/caro6.wuzi", import.meta.url),
};

export class Assets {
  #read;
  /** @type {Map<URL, Promise<any>>} */
  #loaded = new Map();

  /** @param {(url: URL) => Promise<Uint8Array<ArrayBuffer>>} read */
  constructor(read) {
    this.#read = read;
  }

  /** @returns {Promise<WebAssembly.Module>} */
  module() {
    return this.#load(MODULE, (bytes) => WebAssembly.compile(bytes));
  }

  /**
   * @param {import("./built/api.js").Rule} rule
   * @returns {Promise<Uint8Array>}
   */
  weights(rule) {
    return this.#load(WEIGHTS[rule], (bytes) => bytes);
  }

  /**
   * A failure is not remembered: the network may be back by the next request.
   * @param {URL} url
   * @param {(bytes: Uint8Array<ArrayBuffer>) => unknown} prepare
   */
  #load(url, prepare) {
    const loading =
      this.#loaded.get(url) ??
      this.#read(url)
        .then(prepare)
        .catch((cause) => {
          this.#loaded.delete(url);
          throw new Error(`cannot load ${url}: ${cause.message}`, { cause });
        });
    this.#loaded.set(url, loading);
    return loading;
  }
}
