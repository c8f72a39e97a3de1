// What the game needs of a page, be it the campaign or a stage in the editor.

import { find } from "./dom.js";
import { Speaker } from "./speaker.js";

/** @import { Engine } from "./engine.js" */
/** @import { GameNews } from "./protocol.js" */
/** @import { Screen } from "./screen.js" */

export function newGame() {
  const seed = Math.floor(Math.random() * 2 ** 32);
  return { seed, touch: matchMedia("(pointer: coarse)").matches };
}

/**
 * Gives a function that plays a frame's sounds, and tells a screen reader when something changes.
 * @param {Engine} engine
 * @param {HTMLElement} cabinet
 */
export async function announcer(engine, cabinet) {
  const speaker = await Speaker.connect(engine, cabinet);
  const status = find("#status", HTMLElement);
  return (/** @type {GameNews} */ { screen, score, lives, stage, sounds }) => {
    speaker.play(sounds);
    const text = {
      title: "Press Space to start.",
      playing: `Stage ${stage}. Lives: ${lives}.`,
      paused: `Paused. Score: ${score}.`,
      over: `Game over. Score: ${score}.`,
    }[screen];
    if (status.textContent !== text) status.textContent = text;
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
  const announce = await announcer(engine, cabinet);
  return (/** @type {string} */ stage) => {
    const game = screen.open("Arcade", { stage, ...newGame() }, announce);
    return (/** @type {string} */ stage) => game.reload({ stage, ...newGame() });
  };
}
