// Stages to and from the user's disk.

import { MOST_CHARACTERS, Refusal, TOO_LONG } from "./limits.js";
import { outline } from "./outline.js";
import { isStageKey } from "./schema.js";

/** A stage with mistakes is taken, since this is the place to mend it. @param {File} file */
export async function readStage(file) {
  /** @type {string} */
  const text = await new Promise((resolve, reject) => {
    // Unlike `file.text()`, this heeds a UTF-16 byte-order mark, as the command does.
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(new Refusal(`${file.name} could not be read.`));
    // No character takes more than four bytes.
    reader.readAsText(file.slice(0, 4 * (MOST_CHARACTERS + 2)));
  });
  if (!outline(text).some(({ path, text }) => path.length === 0 && isStageKey(text))) {
    throw new Refusal(`${file.name} is not a stage, which is TOML that begins with “rumbo = 2”.`);
  }
  if (text.length > MOST_CHARACTERS) throw new Refusal(TOO_LONG);
  return { name: file.name.replace(/(\.stage)?\.\w+$/, ""), text };
}

/** @param {{ name: string, text: string }} stage */
export function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.toml` }).click();
}
