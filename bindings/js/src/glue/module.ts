// Loads the WebAssembly as the package is imported, so that there is nothing to initialise.

import init from "#glue";

/** The build fills it in, so that bundlers see a plain address and take the file along. */
declare const WASM_FILE: string;

/** Node has these. Unlike an import, the look-up means nothing to a bundler. */
export const fs = globalThis.process?.getBuiltinModule?.("node:fs");
export const urls = globalThis.process?.getBuiltinModule?.("node:url");

const address = new URL(WASM_FILE, import.meta.url);

async function load(): Promise<WebAssembly.Memory> {
  try {
    const source = fs && address.protocol === "file:" ? fs.readFileSync(address) : address;
    return (await init({ module_or_path: source })).memory;
  } catch (cause) {
    const advice = 'Serve that file. Before Vite 8, set optimizeDeps: { exclude: ["rumbo"] }';
    throw new Error(`rumbo cannot load ${address} (${cause}). ${advice}.`, { cause });
  }
}

export const memory = await load();
