import { read } from "../storage.js";
import { keep, setAside } from "./stored.js";

/** @import { Engine } from "../engine.js" */

export const SCORES_KEY = "rumbo.scores";

/**
 * Joins any new scores to the stored ones, to which another tab may have added, and stores them.
 * @param {Engine} engine
 * @param {string | null} fresh
 * @returns {Promise<string>} The whole table.
 */
export async function syncScores(engine, fresh) {
  const stored = read(SCORES_KEY);
  const { text, fault } = await engine.call("mergeScores", stored, fresh);
  if (read(SCORES_KEY) !== stored) return syncScores(engine, fresh);

  const isFree = !fault || setAside(SCORES_KEY, fault, "The table of high scores");
  if (isFree && fresh !== null) keep(SCORES_KEY, text);
  return text;
}
