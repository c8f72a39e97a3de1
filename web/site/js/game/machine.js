// What stands round the campaign's screen: its buttons, and on a phone the whole display.

import { find } from "../dom.js";

/** @import { GameNews } from "../protocol.js" */
/** @import { Screen } from "../screen.js" */

const HANDHELD = matchMedia("(pointer: coarse), (height < 500px) and (orientation: landscape)");

/** @param {boolean} isImmersed */
function immerse(isImmersed) {
  document.documentElement.classList.toggle("immersed", isImmersed);
  for (const part of document.querySelectorAll("header, .pitch, .features, footer")) {
    part.toggleAttribute("inert", isImmersed);
  }
}

/** @param {HTMLElement} button @param {() => void} act */
function onPress(button, act) {
  // A finger makes no click while another is down.
  button.addEventListener("pointerdown", (event) => event.button === 0 && act());
  button.addEventListener("click", (event) => event.detail === 0 && act());
  // The game keeps the focus, or it would pause.
  button.addEventListener("mousedown", (event) => event.preventDefault());
}

/**
 * Gives a function that keeps it all in step with the game's news.
 * @param {HTMLElement} cabinet
 * @param {Screen} screen
 */
export function connectMachine(cabinet, screen) {
  const button = (/** @type {string} */ id) => find(id, HTMLButtonElement);
  const [pause, mute, leave] = [button("#pause"), button("#mute"), button("#leave")];
  for (const [id, key] of Object.entries({ "#pause": "p", "#mute": "m", "#scores": "h" })) {
    onPress(button(id), () => {
      if (button(id).disabled) return;
      if (key !== "m") cabinet.focus({ preventScroll: true });
      screen.send({ keyDown: { key, code: "" } });
      screen.send({ keyUp: { key, code: "" } });
    });
  }
  // As the finger lifts, so that it does not go on to a link that was underneath.
  leave.addEventListener("click", () => {
    immerse(false);
    leave.hidden = true;
  });

  let shown = "";
  return (/** @type {GameNews} */ { screen, isMuted }) => {
    if (shown === `${screen} ${isMuted}`) return;
    shown = `${screen} ${isMuted}`;
    if (screen === "playing" || screen === "title") {
      immerse(screen === "playing" && HANDHELD.matches);
    }
    leave.hidden = screen === "playing" || !document.documentElement.matches(".immersed");
    pause.disabled = screen !== "playing" && screen !== "paused";
    pause.title = screen === "paused" ? "Resume" : "Pause";
    pause.setAttribute("aria-label", pause.title);
    pause.classList.toggle("is-off", screen === "paused");
    mute.setAttribute("aria-pressed", String(isMuted));
    mute.classList.toggle("is-off", isMuted);
  };
}
