/** @import { Arguments, Functions, Requests, Result } from "./protocol.js" */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  try {
    const response = await fetch(new URL("../rumbo.wasm", import.meta.url));
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Not streamed, which would need the host to know the file's type.
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (cause) {
    const advice = "It must lie beside this page, and needs a browser with WebAssembly SIMD.";
    throw new Error(`rumbo.wasm could not be loaded. ${advice} (${cause})`);
  }
}

/** One instance of the module, in a worker. Calls are answered in order. */
export class Engine {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  /** @type {((answer: { reply?: unknown, error?: string }) => void)[]} */
  #waiting = [];
  /** @type {Promise<void>} */
  #started;

  constructor() {
    compiled ??= compile();
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()?.(data);
    this.#started = new Promise((resolve, reject) => {
      this.#worker.onerror = () => reject(new Error("js/worker.js could not be loaded."));
      compiled?.then((module) => this.#post("start", [module])).then(() => resolve(), reject);
    });
    // Each call reports it.
    this.#started.catch(() => {});
  }

  /**
   * Calls one of the module's functions.
   * @template {keyof Functions} Name
   * @param {Name} name
   * @param {Arguments<Functions[Name]>} parameters
   */
  call(name, ...parameters) {
    return /** @type {Promise<Result<Functions[Name]>>} */ (this.request("call", name, parameters));
  }

  /**
   * A parameter that is an `ArrayBuffer` is handed over, not copied.
   * @template {keyof Requests} Name
   * @param {Name} request
   * @param {Arguments<Requests[Name]>} parameters
   */
  async request(request, ...parameters) {
    await this.#started;
    return /** @type {Result<Requests[Name]>} */ (await this.#post(request, parameters));
  }

  /** @param {keyof Requests} request @param {unknown[]} parameters @returns {Promise<unknown>} */
  #post(request, parameters) {
    return new Promise((resolve, reject) => {
      const buffers = parameters.filter((parameter) => parameter instanceof ArrayBuffer);
      this.#worker.postMessage({ request, parameters }, buffers);
      this.#waiting.push(({ reply, error }) => {
        if (error) reject(new Error(`rumbo stopped (${error}). Reload the page to try again.`));
        else resolve(reply);
      });
    });
  }

  /** Calls that are under way never return. */
  stop() {
    this.#worker.terminate();
    this.#waiting = [];
  }
}
