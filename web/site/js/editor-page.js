import { find, notify } from "./dom.js";
import { setAddress, share } from "./editor/address.js";
import { Code } from "./editor/code.js";
import { download, readStage } from "./editor/files.js";
import { Refusal } from "./editor/limits.js";
import { fromFragment } from "./editor/link.js";
import { connectMenu, showShelf } from "./editor/menu.js";
import { report } from "./editor/report.js";
import { Shelf } from "./editor/shelf.js";
import { STARTER } from "./editor/starter.js";
import { Viewer } from "./editor/viewer.js";
import { Engine } from "./engine.js";
import { stagePlayer } from "./game.js";
import { Screen } from "./screen.js";

/** @import { Draft } from "./editor/shelf.js" */

const UNSAVED = "This browser's storage is blocked or full. Download your stage to keep it.";

const screen = new Screen(find(".glass", HTMLElement));
/** Apart from the screen's, so that a heavy stage does not hold up the report. */
const checker = new Engine();
const shelf = new Shelf(
  await checker.call("builtInStages").catch((error) => {
    screen.fail(error);
    throw error;
  }),
);
const playStage = await stagePlayer(checker, screen, find(".cabinet", HTMLElement));
const viewer = new Viewer(checker, screen, playStage);
const code = new Code((text) => {
  shelf.current.text = text;
  refresh();
});
let isChecking = false;

const shared = () => ({ name: shelf.current.name, text: code.text, isPlaying: viewer.isPlaying });
const isAnyAtRisk = () => shelf.all.some((draft) => draft.isAtRisk);

/** @param {unknown} error */
function complain(error) {
  if (error instanceof Refusal) notify(error.message);
  else screen.fail(error);
}

/** What is typed during a check is checked after it, all at once. @returns {Promise<void>} */
async function check() {
  if (isChecking) return;
  isChecking = true;
  const [draft, text] = [shelf.current, code.text];
  const verdict = await checker.call("checkStage", text).finally(() => {
    isChecking = false;
  });
  if (verdict.ships !== undefined && shelf.find(draft.id)) draft.lastGood = text;
  if (draft !== shelf.current || text !== code.text) return check();
  code.underline(verdict);
  report(verdict, draft, (problem) => code.goTo(problem));
  viewer.show(draft.id, draft.lastGood);
}

function refresh() {
  const { current, first } = shelf;
  showShelf(shelf);
  notify(isAnyAtRisk() ? UNSAVED : "");
  const isAsItComes = current === first && !current.isStored && !viewer.isPlaying;
  setAddress(current.id, isAsItComes ? undefined : shared());
  check().catch(complain);
}

/** @param {Draft} draft */
function turnTo(draft) {
  shelf.choose(draft);
  code.open(draft.id, draft.text);
  refresh();
}

/** Gives the keys back to the game or the text. On a phone the text would raise the keyboard. */
function resume() {
  if (viewer.isPlaying) viewer.cabinet.focus();
  else if (matchMedia("(pointer: fine)").matches) code.focus();
}

async function followAddress() {
  const known = shelf.find(history.state?.id);
  if (known) return turnTo(known);
  try {
    const stage = await fromFragment(location.hash);
    if (stage) viewer.setMode(stage.isPlaying);
    turnTo(stage ? shelf.receive(stage) : shelf.current);
  } catch (error) {
    turnTo(shelf.current);
    complain(error);
  }
}

/** @param {string} question @param {string} offer @param {(name: string) => Draft} make */
function askName(question, offer, make) {
  const name = prompt(question, offer);
  if (name !== null) turnTo(make(name));
}

const picker = find("#stage", HTMLSelectElement);
const chooser = find("#file", HTMLInputElement);

/** By the id of a button. @type {Record<string, (draft: Draft) => unknown>} */
const actions = {
  new: () => askName("Name the new stage:", "my stage", (name) => shelf.add(name, STARTER)),
  open: () => chooser.click(),
  duplicate: ({ name, text, lastGood }) =>
    askName("Name the copy:", `my ${name}`, (name) => shelf.add(name, text, lastGood)),
  rename: (draft) =>
    askName("Rename the stage:", draft.name, (name) => {
      const renamed = shelf.rename(draft, name);
      code.rename(renamed.id);
      return renamed;
    }),
  download,
  revert({ name, original = "" }) {
    if (confirm(`Discard your edits to ${name}?`)) code.text = original;
  },
  delete(draft) {
    if (!confirm(`Delete ${draft.name} for good?`)) return;
    draft.remove();
    turnTo(shelf.own[0] ?? shelf.first);
  },
};
for (const [id, action] of Object.entries(actions)) {
  find(`#${id}`, HTMLElement).addEventListener("click", () => {
    try {
      action(shelf.current);
    } catch (error) {
      complain(error);
    }
    resume();
  });
}
find("#share", HTMLElement).addEventListener("click", () => share(shared()).catch(complain));
find("#sharing", HTMLElement).addEventListener("close", resume);
for (const id of ["watch", "play"]) {
  find(`#${id}`, HTMLElement).addEventListener("click", () => {
    viewer.setMode(id === "play");
    refresh();
  });
}

chooser.addEventListener("change", async () => {
  const [file] = chooser.files ?? [];
  if (file) await readStage(file).then((stage) => turnTo(shelf.receive(stage)), complain);
  chooser.value = "";
  resume();
});

// Arrows go on through the list, so only a choice by pointer gives up the focus.
let isPickedByKey = false;
for (const type of ["keydown", "pointerdown"]) {
  picker.addEventListener(type, () => {
    isPickedByKey = type === "keydown";
  });
}
picker.addEventListener("change", () => {
  turnTo(shelf.find(picker.value) ?? shelf.current);
  if (!isPickedByKey) resume();
});

// Another tab has the same stages, and must not be overwritten with stale text.
addEventListener("storage", () => {
  const draft = shelf.find(shelf.current.id) ?? shelf.first;
  if (draft.id === shelf.current.id && draft.text === code.text) showShelf(shelf);
  else turnTo(draft);
});
addEventListener("hashchange", followAddress);
addEventListener("beforeunload", (event) => isAnyAtRisk() && event.preventDefault());

connectMenu();
await followAddress();
find(".source", HTMLFieldSetElement).disabled = false;
