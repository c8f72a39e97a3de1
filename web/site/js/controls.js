import { find } from "./dom.js";

/** @import { Place } from "./protocol.js" */
/** @import { Screen } from "./screen.js" */

/** Other keys, and Tab above all, stay the browser's. */
const SCENE_KEY = /^(.|arrow.+|enter|escape)$/u;
/** @type {Place} */
const FAR_AWAY = [-1000, -1000];

/**
 * Sends a screen every pointer, the buttons that have a `data-key`, and the keyboard while the
 * cabinet has the focus.
 * @param {HTMLElement} cabinet
 * @param {Screen} screen
 */
export function connectControls(cabinet, screen) {
  /** By code, the key's name: Shift may change it before the key comes up. */
  const held = /** @type {Map<string, string>} */ (new Map());
  /** @param {string} code @param {string} key */
  const press = (code, key) => {
    if (held.has(code)) return;
    screen.send({ keyDown: { key, code } });
    held.set(code, key);
  };
  /** @param {string} code */
  const release = (code) => {
    const key = held.get(code);
    if (held.delete(code) && key) screen.send({ keyUp: { key, code } });
  };
  const leave = () => {
    for (const code of held.keys()) release(code);
    screen.send("blur");
  };

  cabinet.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.defaultPrevented || isShortcut || !SCENE_KEY.test(key)) return;
    event.preventDefault();
    press(event.code, key);
  });
  cabinet.addEventListener("keyup", (event) => release(event.code));
  cabinet.addEventListener("blur", leave);
  document.addEventListener("visibilitychange", () => document.hidden && leave());

  for (const button of document.querySelectorAll("[data-key]")) {
    const key = button.getAttribute("data-key") ?? "";
    button.addEventListener("click", () => {
      press("", key);
      release("");
    });
  }

  const glass = find(".glass", HTMLElement, cabinet);
  /** @type {(event: PointerEvent) => { pointer: number, place: Place }} */
  const located = ({ pointerId, clientX, clientY }) => {
    const { left, top } = glass.getBoundingClientRect();
    return { pointer: pointerId, place: [clientX - left, clientY - top] };
  };
  glass.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    cabinet.focus({ preventScroll: true });
    glass.setPointerCapture(event.pointerId);
    screen.send({ press: located(event) });
  });
  glass.addEventListener("pointermove", (event) => screen.send({ move: located(event) }));
  // Or what a finger last touched would stay lit.
  glass.addEventListener("pointerleave", ({ pointerId }) => {
    screen.send({ move: { pointer: pointerId, place: FAR_AWAY } });
  });
  glass.addEventListener("lostpointercapture", ({ pointerId }) => {
    screen.send({ release: { pointer: pointerId } });
  });
}
