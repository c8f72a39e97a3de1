import { Code } from "./code.js";
import { connectControls } from "./controls.js";
import { find, notify } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Engine } from "./engine.js";
import { stagePlayer } from "./game.js";
import { fits, MOST_CHARACTERS, TOO_LONG } from "./limits.js";
import { report } from "./report.js";
import { Screen } from "./screen.js";

const UNSAVED = "This browser's storage is blocked or full. Download your stage to keep it.";

const cabinet = find(".cabinet", HTMLElement);
const screen = new Screen(find(".glass", HTMLElement));
const code = new Code(find(".code", HTMLElement));
const picker = find("#stage", HTMLSelectElement);
const opener = find("#open", HTMLInputElement);
const revert = find("#revert", HTMLButtonElement);
const watch = find("#watch", HTMLButtonElement);
const play = find("#play", HTMLButtonElement);
const rank = find("#rank", HTMLInputElement);
const moves = find("#moves", HTMLInputElement);
const signals = find("#signals", HTMLInputElement);
/** Apart from the screen's, so that a heavy stage does not hold up the report. */
const checker = new Engine();

const drafts = new Drafts(
  await checker.call("builtInStages").catch((error) => {
    screen.fail(error);
    throw error;
  }),
);
const playStage = await stagePlayer(checker, screen, cabinet);
/** @type {(stage: string) => void} */
let reload = () => {};
let lastGood = "";
let isChecking = false;
let isPlaying = false;

const script = () => ({
  rank: rank.valueAsNumber,
  moves: moves.value,
  signals: signals.value,
});

function show() {
  if (isPlaying) reload = playStage(lastGood);
  else {
    const preview = screen.open("Watch", { stage: lastGood, script: script() });
    reload = (stage) => preview.reload({ stage, script: script() });
  }
}

/** What is typed during a check is checked after it, all at once. */
async function check() {
  if (isChecking) return;
  isChecking = true;
  const text = code.area.value;
  const verdict = await checker.call("checkStage", text);
  isChecking = false;
  if (text !== code.area.value) return check();
  code.underline(verdict.problems);
  report(verdict, (problem) => code.goTo(problem));
  if (verdict.ships !== undefined && text !== lastGood) {
    lastGood = text;
    reload(text);
  }
}

function refresh() {
  for (const option of picker.options) {
    option.text = drafts.isEdited(option.value) ? `${option.value} (edited)` : option.value;
  }
  revert.disabled = !drafts.isEdited(drafts.current);
  notify(drafts.areAtRisk ? UNSAVED : "");
  code.underline([]);
  check().catch((error) => screen.fail(error));
}

/** The built-in stage runs until its draft proves to load. */
function load() {
  [code.area.value, lastGood] = [drafts.text, drafts.original];
  code.area.setSelectionRange(0, 0);
  code.area.scrollTo(0, 0);
  show();
  refresh();
}

/** @param {string} text */
function replaceDraft(text) {
  if (drafts.isEdited(drafts.current) && !confirm(`Discard your edits to ${drafts.current}?`))
    return;
  drafts.text = text;
  load();
}

code.area.addEventListener("beforeinput", (event) => {
  const { value, selectionStart, selectionEnd } = code.area;
  const after = value.slice(0, selectionStart) + event.data + value.slice(selectionEnd);
  if (!event.data || fits(after)) return;
  event.preventDefault();
  notify(TOO_LONG);
});
code.area.addEventListener("input", () => {
  drafts.text = code.area.value;
  refresh();
});
picker.addEventListener("change", () => {
  drafts.choose(picker.value);
  load();
});
for (const mode of [watch, play]) {
  mode.addEventListener("click", () => {
    isPlaying = mode === play;
    watch.setAttribute("aria-pressed", String(!isPlaying));
    play.setAttribute("aria-pressed", String(isPlaying));
    show();
    if (isPlaying) cabinet.focus();
  });
}
find(".script", HTMLElement).addEventListener("input", async () => {
  reload(lastGood);
  const { moves: inMoves, signals: inSignals } = await checker.call("checkScript", script());
  moves.setAttribute("aria-invalid", String(inMoves !== undefined));
  signals.setAttribute("aria-invalid", String(inSignals !== undefined));
  find("#script-fault", HTMLOutputElement).value = inMoves ?? inSignals ?? "";
});
revert.addEventListener("click", () => replaceDraft(drafts.original));

opener.addEventListener("change", () => {
  const [file] = opener.files ?? [];
  if (!file) return;
  // Unlike `file.text()`, this heeds a UTF-16 byte-order mark, as the command does.
  const reader = new FileReader();
  reader.onload = () => {
    const text = String(reader.result);
    if (fits(text)) replaceDraft(text);
    else notify(TOO_LONG);
  };
  reader.onerror = () => notify(`${file.name} could not be read.`);
  // No character takes more than four bytes.
  reader.readAsText(file.slice(0, 4 * (MOST_CHARACTERS + 2)));
  opener.value = "";
});
find("#download", HTMLButtonElement).addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([code.area.value], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${drafts.current}.toml` }).click();
});

// Another tab has the same drafts, and must not be overwritten with stale text.
addEventListener("storage", () => {
  if (code.area.value !== drafts.text) code.area.value = drafts.text;
  refresh();
});
addEventListener("beforeunload", (event) => drafts.areAtRisk && event.preventDefault());

connectControls(cabinet, screen);
picker.append(...drafts.names.map((name) => new Option(name, name)));
picker.value = drafts.current;
find(".source", HTMLFieldSetElement).disabled = false;
load();
