import { find } from "./dom.js";

/** @import { Place } from "./protocol.js" */
/** @import { Screen } from "./screen.js" */

const STEP = 10;
/** No mouse or finger has this number. */
const pointer = -2;
/** @type {Record<string, Place>} */
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * A pointer for the keyboard: arrows move it, and Space or Enter picks up and puts down.
 * @param {HTMLElement} cabinet
 * @param {Screen} screen
 * @param {() => boolean} isWanted
 */
export function connectCrosshair(cabinet, screen, isWanted) {
  const glass = find(".glass", HTMLElement, cabinet);
  const mark = find(".crosshair", HTMLElement, glass);
  /** @type {Place | undefined} */
  let place;

  cabinet.addEventListener("keydown", (event) => {
    const way = WAYS[event.key];
    const isGrab = event.key === " " || event.key === "Enter";
    if (!isWanted() || event.altKey || event.metaKey || !(way || isGrab)) return;
    event.preventDefault();
    const { clientWidth: width, clientHeight: height } = glass;
    const [[x, y], [dx, dy]] = [place ?? [width / 2, height / 2], way ?? [0, 0]];
    place = [clamp(x + dx * STEP, width), clamp(y + dy * STEP, height)];
    mark.style.translate = `${place[0]}px ${place[1]}px`;
    mark.hidden = false;
    screen.send({ move: { pointer, place } });
    if (isGrab && !event.repeat) {
      const isHolding = mark.classList.toggle("holding");
      screen.send(isHolding ? { press: { pointer, place } } : { release: { pointer } });
    }
  });

  for (const type of ["blur", "pointerdown"]) {
    cabinet.addEventListener(
      type,
      () => {
        screen.send({ release: { pointer } });
        mark.classList.remove("holding");
        mark.hidden = true;
      },
      { capture: true },
    );
  }
}

/** @type {(value: number, most: number) => number} */
const clamp = (value, most) => Math.max(0, Math.min(value, most));
