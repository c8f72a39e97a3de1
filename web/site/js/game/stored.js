// What the scores and the saved game share: nothing that cannot be read is ever overwritten.

import { notify } from "../dom.js";
import { read, write } from "../storage.js";

/** @import { FileFault } from "../protocol.js" */

/** @type {Set<string>} */
const told = new Set();

/** Once only, or a screen reader would say it at every save. @param {string} text */
function tell(text) {
  if (!told.has(text)) notify(text);
  told.add(text);
}

/** @param {string} key @param {string | null} text */
export function keep(key, text) {
  if (write(key, text)) return;
  tell("Games and high scores cannot be saved: this browser's storage is blocked or full.");
}

/**
 * Deals with a stored text that could not be read, and tells the user.
 * @param {string} key
 * @param {FileFault} fault
 * @param {string} what Such as "The saved game".
 * @returns Whether the key is now free to be written.
 */
export function setAside(key, { isNewer, cause }, what) {
  if (isNewer) {
    tell(`${what} in this browser is from a newer rumbo, so no other will be saved over it.`);
    return false;
  }
  let copy = 1;
  while (read(`${key}.damaged.${copy}`) !== null) copy += 1;
  const aside = `${key}.damaged.${copy}`;
  if (!write(aside, read(key))) {
    tell(`${what} is damaged, and there is no room to set it aside, so no other will be saved.`);
    return false;
  }
  write(key, null);
  tell(`${what} was damaged (${cause}). It is set aside as ${aside}.`);
  return true;
}
