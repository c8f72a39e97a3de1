// Keeps the page's address a link to the stage that is open.

import { find } from "../dom.js";
import { toFragment } from "./link.js";

/** @import { Shared } from "./link.js" */

/** Browsers limit how often an address may change. */
const SETTLING_MS = 400;

let timer = 0;

/** @param {string} fragment */
const addressWith = (fragment) => location.href.replace(/#.*|$/, () => fragment);

/**
 * @param {string} id Kept with the address, so that a reload opens the stage and not a copy of it.
 * @param {Shared} [stage] With none, the address is bare.
 */
export function setAddress(id, stage) {
  if (history.state?.id !== id) history.replaceState({ id }, "", addressWith(""));
  clearTimeout(timer);
  const mine = window.setTimeout(async () => {
    const fragment = stage ? await toFragment(stage).catch(() => "") : "";
    // Since then the user may have typed on, or gone to another link.
    const isWanted = timer === mine && history.state?.id === id;
    if (isWanted) history.replaceState({ id }, "", addressWith(fragment));
  }, SETTLING_MS);
  timer = mine;
}

/** Shows the stage's link, ready to copy. @param {Shared} stage */
export async function share(stage) {
  const [field, copy] = [find("#link", HTMLInputElement), find("#copy", HTMLButtonElement)];
  field.value = addressWith(await toFragment(stage));
  copy.textContent = "Copy";
  copy.onclick = async () => {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      copy.textContent = "Copied";
    } catch {
      copy.textContent = "Copy it by hand";
    }
  };
  find("#sharing", HTMLDialogElement).showModal();
  field.select();
}
