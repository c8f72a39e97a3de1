import { element } from "../dom.js";

/** @import { KeyButton } from "../protocol.js" */
/** @import { Screen } from "../screen.js" */

/** A click that no pointer made, as a screen reader's, holds the key for this long. */
const CLICK_MS = 200;
/** @type {Record<string, string>} */
const CAPS = { arrowleft: "←", arrowright: "→", arrowup: "↑", arrowdown: "↓", " ": "Space" };

/**
 * A button that holds a key down for as long as a finger is on it.
 * @param {KeyButton} which
 * @param {HTMLElement} cabinet It keeps the focus, so that the keyboard still reaches the scene.
 * @param {Screen} screen
 */
export function keyButton({ label, key, steers }, cabinet, screen) {
  const cap = CAPS[key] ?? key.toUpperCase();
  const button = element("button", key.startsWith("arrow") ? key : "");
  button.append(...(steers ? [cap] : [label, element("kbd", "for-keys", cap)]));
  button.setAttribute("aria-label", label);

  // Keys that are down together are told apart by their codes.
  const stroke = { key, code: `Button ${label}` };
  /** @param {boolean} isDown */
  const hold = (isDown) => {
    if (button.classList.contains("held") === isDown) return;
    button.classList.toggle("held", isDown);
    screen.send(isDown ? { keyDown: stroke } : { keyUp: stroke });
  };
  let hasBeenPressed = false;
  button.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    cabinet.focus({ preventScroll: true });
    // A thumb may slide from one arrow to the next.
    if (steers) button.releasePointerCapture(event.pointerId);
    hasBeenPressed = true;
    hold(true);
  });
  if (steers) button.addEventListener("pointerenter", ({ buttons }) => buttons === 1 && hold(true));
  for (const type of ["pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(type, () => hold(false));
  }
  // These would take the focus, and open a menu under a long press.
  for (const type of ["mousedown", "contextmenu"]) {
    button.addEventListener(type, (event) => event.preventDefault());
  }
  button.addEventListener("click", ({ detail }) => {
    if (detail === 0 || !hasBeenPressed) {
      hold(false);
      hold(true);
      setTimeout(hold, CLICK_MS, false);
    }
    hasBeenPressed = false;
  });
  return button;
}
