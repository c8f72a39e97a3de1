// Prints what the native program does: node run.mjs rumbo-bits.wasm
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const { memory, instruction_set, report } = instance.exports;

/** @param {number} address @returns {string} */
function textAt(address) {
  const bytes = Buffer.from(memory.buffer);
  return bytes.toString("utf8", address, bytes.indexOf(0, address));
}

console.error(textAt(instruction_set()));
process.stdout.write(textAt(report()));
