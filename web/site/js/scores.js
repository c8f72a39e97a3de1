import { notify } from "./dom.js";
import { read, write } from "./storage.js";

/** @import { Engine } from "./engine.js" */

const KEY = "rumbo.scores";
const UNSAVED = "High scores cannot be saved:";
const REFUSED = `${UNSAVED} this browser's storage is blocked or full.`;

/**
 * Joins any new scores to the stored ones, to which another tab may have added, and stores them.
 * @param {Engine} engine
 * @param {string | null} fresh
 * @returns {Promise<string>} The whole table.
 */
export async function syncScores(engine, fresh) {
  const stored = read(KEY);
  const { text, fault } = await engine.call("mergeScores", stored, fresh);
  if (read(KEY) !== stored) return syncScores(engine, fresh);

  if (fault?.isNewer) {
    notify(`${UNSAVED} those in this browser are from a newer rumbo, and are left as they are.`);
    return text;
  }
  if (fault) {
    let copy = 1;
    while (read(`${KEY}.damaged.${copy}`) !== null) copy += 1;
    const aside = `${KEY}.damaged.${copy}`;
    if (!write(aside, stored)) {
      notify(`${UNSAVED} the stored ones are damaged, and there is no room to set them aside.`);
      return text;
    }
    write(KEY, null);
    notify(`The high scores were damaged (${fault.cause}). They are set aside as ${aside}.`);
  }
  if (fresh !== null && !write(KEY, text)) notify(REFUSED);
  return text;
}
