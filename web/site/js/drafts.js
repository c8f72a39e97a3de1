import { isAtRisk, read, write } from "./storage.js";

const CHOICE = "rumbo.editor.stage";
const FIRST_CHOICE = "swoop";

/** @param {string} name */
const keyOf = (name) => `rumbo.editor.draft.${name}`;

/** The user's text for each built-in stage. Each has its own, so picking another loses nothing. */
export class Drafts {
  #originals;

  /** @param {{ name: string, text: string }[]} stages */
  constructor(stages) {
    this.#originals = new Map(stages.map(({ name, text }) => [name, text]));
    this.names = [...this.#originals.keys()];
    this.current = this.names.find((name) => name === read(CHOICE)) ?? FIRST_CHOICE;
  }

  /** @param {string} name */
  choose(name) {
    this.current = name;
    write(CHOICE, name);
  }

  get original() {
    return this.#originals.get(this.current) ?? "";
  }

  get text() {
    return read(keyOf(this.current)) ?? this.original;
  }

  set text(text) {
    write(keyOf(this.current), text === this.original ? null : text);
  }

  /** @param {string} name */
  isEdited(name) {
    return read(keyOf(name)) !== null;
  }

  /** Whether closing the page would lose any. */
  get areAtRisk() {
    return this.names.map(keyOf).some(isAtRisk);
  }
}
