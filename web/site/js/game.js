// What the game needs of a page, be it the campaign or a stage in the editor.

import { find } from "./dom.js";
import { Speaker } from "./game/speaker.js";
import { read, write } from "./storage.js";

/** @import { Engine } from "./engine.js" */
/** @import { GameNews } from "./protocol.js" */
/** @import { Screen } from "./screen.js" */

const MUTED_KEY = "rumbo.muted";

/** Today's date in UTC, such as 20261231. */
export const seedOfTheDay = () => Number(new Date().toISOString().slice(0, 10).replaceAll("-", ""));

export const newGame = () => ({
  seed: Math.floor(Math.random() * 2 ** 32),
  day: seedOfTheDay(),
  touch: matchMedia("(pointer: coarse)").matches,
  muted: read(MUTED_KEY) !== null,
});

/** For a screen reader. @param {GameNews} news */
function inWords({ screen, score, lives, stage, isEndless, place }) {
  const standing = `Score: ${score}.${place ? ` Place: ${place}.` : ""}`;
  return {
    title: "Press Space to start, or E for an endless game.",
    playing: `${isEndless ? "Rank" : "Stage"} ${stage}. Lives: ${lives}.`,
    paused: `Paused. Score: ${score}. P resumes, R restarts and X quits.`,
    scores: `High scores. ${stage ? `${standing} ` : ""}H goes back.`,
    over: `Game over. ${standing} Space plays again.`,
  }[screen];
}

/**
 * Gives a function that plays a frame's sounds, tells a screen reader when something changes, and
 * remembers the mute. The game pauses if the page scrolls or the device turns.
 * @param {Engine} engine
 * @param {Screen} screen
 * @param {HTMLElement} cabinet
 */
export async function attendant(engine, screen, cabinet) {
  const speaker = await Speaker.connect(engine, cabinet);
  const status = find("#status", HTMLElement);
  /** @type {GameNews | undefined} */
  let last;
  let top = 0;
  const topNow = () => cabinet.getBoundingClientRect().top;
  const pause = () => last?.screen === "playing" && screen.send("blur");
  addEventListener("scroll", () => Math.abs(topNow() - top) > 1 && pause());
  matchMedia("(orientation: portrait)").addEventListener("change", pause);

  return (/** @type {GameNews} */ news) => {
    speaker.play(news.sounds);
    if (news.screen === "playing" && last?.screen !== "playing") {
      cabinet.scrollIntoView({ block: "nearest", behavior: "instant" });
      top = topNow();
    }
    if (last && news.isMuted !== last.isMuted) write(MUTED_KEY, news.isMuted ? "1" : null);
    const words = inWords(news);
    if (status.textContent !== words) status.textContent = words;
    last = news;
  };
}

/**
 * For the editor. Gives a function that starts the game on a stage's text, which in turn gives one
 * that swaps in a new text.
 * @param {Engine} engine
 * @param {Screen} screen
 * @param {HTMLElement} cabinet
 */
export async function stagePlayer(engine, screen, cabinet) {
  const attend = await attendant(engine, screen, cabinet);
  return (/** @type {string} */ stage) => {
    const game = screen.open("Arcade", { stage, ...newGame() }, attend);
    return (/** @type {string} */ stage) => game.reload({ stage, ...newGame() });
  };
}
