// The list of stages, and the menu beside it.

import { find } from "../dom.js";

/** @import { Draft, Shelf } from "./shelf.js" */

/** @param {string} label @param {Draft[]} drafts */
function group(label, drafts) {
  const group = Object.assign(document.createElement("optgroup"), { label });
  for (const { id, name, isOwn, isStored } of drafts) {
    group.append(new Option(isStored && !isOwn ? `${name} (edited)` : name, id));
  }
  return drafts.length ? [group] : [];
}

/** @param {Shelf} shelf */
export function showShelf({ own, builtIn, current }) {
  const picker = find("#stage", HTMLSelectElement);
  picker.replaceChildren(...group("Yours", own), ...group("Built in", builtIn));
  picker.value = current.id;
  for (const id of ["#rename", "#delete"]) find(id, HTMLElement).hidden = !current.isOwn;
  const revert = find("#revert", HTMLButtonElement);
  [revert.hidden, revert.disabled] = [current.isOwn, !current.isStored];
}

/** Closes the menu after a choice, and when the user turns elsewhere. */
export function connectMenu() {
  const menu = find(".menu", HTMLDetailsElement);
  const summary = find("summary", HTMLElement, menu);
  const close = () => {
    menu.open = false;
    summary.focus();
  };
  find("div", HTMLElement, menu).addEventListener("click", close, { capture: true });
  menu.addEventListener("keydown", ({ key }) => key === "Escape" && close());
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, (event) => {
      if (!event.composedPath().includes(menu)) menu.open = false;
    });
  }
}
