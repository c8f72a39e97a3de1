import { connectControls } from "../controls.js";
import { find } from "../dom.js";

/** @import { Engine } from "../engine.js" */
/** @import { Screen } from "../screen.js" */

/** @typedef {(stage: string) => void} Reload */

/** The half of the page where a stage is watched or played. */
export class Viewer {
  isPlaying = false;
  cabinet = find(".cabinet", HTMLElement);

  #screen;
  #playStage;
  #fields = {
    rank: find("#rank", HTMLInputElement),
    moves: find("#moves", HTMLInputElement),
    signals: find("#signals", HTMLInputElement),
  };
  /** @type {{ id: string, text: string, reload: Reload } | undefined} */
  #shown;

  /** @param {Engine} engine @param {Screen} screen @param {(stage: string) => Reload} playStage */
  constructor(engine, screen, playStage) {
    this.#screen = screen;
    this.#playStage = playStage;
    connectControls(this.cabinet, screen);
    find(".script", HTMLElement).addEventListener("input", async () => {
      this.#shown?.reload(this.#shown.text);
      const { moves, signals } = await engine.call("checkScript", this.#script());
      this.#fields.moves.ariaInvalid = String(moves !== undefined);
      this.#fields.signals.ariaInvalid = String(signals !== undefined);
      find("#script-fault", HTMLOutputElement).value = moves ?? signals ?? "";
    });
  }

  /** A new text of the same stage takes over where the old one was. @param {string} id @param {string | undefined} text */
  show(id, text) {
    const shown = this.#shown;
    if (text === undefined) {
      this.#screen.close("It will fly once its mistakes are mended.");
      this.#shown = undefined;
    } else if (shown?.id !== id) {
      this.#shown = { id, text, reload: this.#start(text) };
    } else if (shown.text !== text) {
      shown.text = text;
      shown.reload(text);
    }
  }

  /** @param {boolean} isPlaying */
  setMode(isPlaying) {
    this.isPlaying = isPlaying;
    find("#watch", HTMLElement).ariaPressed = String(!isPlaying);
    find("#play", HTMLElement).ariaPressed = String(isPlaying);
    find("#status", HTMLElement).textContent = "";
    if (this.#shown) this.#shown.reload = this.#start(this.#shown.text);
    if (!isPlaying) return;
    this.cabinet.scrollIntoView({ block: "nearest" });
    this.cabinet.focus();
  }

  /** @param {string} stage @returns {Reload} */
  #start(stage) {
    if (this.isPlaying) return this.#playStage(stage);
    const preview = this.#screen.open("Watch", { stage, script: this.#script() });
    return (stage) => preview.reload({ stage, script: this.#script() });
  }

  #script() {
    const { rank, moves, signals } = this.#fields;
    return { rank: rank.valueAsNumber, moves: moves.value, signals: signals.value };
  }
}
