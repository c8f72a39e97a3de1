import { read } from "../storage.js";
import { keep, setAside } from "./stored.js";

/** @import { Show } from "../protocol.js" */

const KEY = "rumbo.game";

/** The game that was left, in the browser's storage. */
export class SavedGame {
  /** What this tab last read or wrote. Anything else there is another tab's game. */
  #own = read(KEY);
  #isFree = true;

  /** @param {Show<"Arcade">} game */
  async resumeIn(game) {
    const fault = this.#own === null ? undefined : await game.call("resume", this.#own);
    if (fault) this.#isFree = setAside(KEY, fault, "The saved game");
  }

  /** @param {string} text Empty once the game is over. */
  update(text) {
    if (!this.#isFree || (!text && read(KEY) !== this.#own)) return;
    this.#own = text || null;
    keep(KEY, this.#own);
  }
}
