// A link that holds a stage: `#name=NAME&stage=DATA`, and `&play` to start in the game. The data is
// the text as UTF-8, compressed by zlib, in URL-safe Base64.

import { MOST_CHARACTERS, Refusal } from "./limits.js";

/** @typedef {{ name: string, text: string, isPlaying: boolean }} Shared */

const LONGEST_DATA = 32_000;

/** @param {Shared} stage */
export async function toFragment({ name, text, isPlaying }) {
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const stage = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (stage.length > LONGEST_DATA || text.length > MOST_CHARACTERS) {
    throw new Refusal("This stage is too long for a link. Download it, and send the file.");
  }
  return `#${new URLSearchParams({ name, stage })}${isPlaying ? "&play" : ""}`;
}

/** @param {string} fragment @returns {Promise<Shared | undefined>} Nothing if it names no stage. */
export async function fromFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const data = fields.get("stage");
  if (data === null) return undefined;
  try {
    const text = await unpack(data);
    return { name: fields.get("name") ?? "shared", text, isPlaying: fields.has("play") };
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("The link is damaged or cut short, so its stage was not opened.");
  }
}

/** @param {string} data */
async function unpack(data) {
  const tooLong = new Refusal("The link's stage is too long, so it was not opened.");
  if (data.length > LONGEST_DATA) throw tooLong;
  const binary = atob(data.replaceAll("-", "+").replaceAll("_", "/"));
  const reader = new Blob([Uint8Array.from(binary, (letter) => letter.charCodeAt(0))])
    .stream()
    .pipeThrough(new DecompressionStream("deflate"))
    .pipeThrough(new TextDecoderStream("utf-8", { fatal: true }))
    .getReader();
  let text = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    text += part.value;
    // Data can inflate a thousandfold.
    if (text.length > MOST_CHARACTERS) {
      await reader.cancel();
      throw tooLong;
    }
  }
  return text;
}
