// The stages that the browser keeps: a draft of each built-in one, and the user's own.

import { isAtRisk, keysFrom, read, write } from "../storage.js";
import { Refusal } from "./limits.js";

/** @import { BuiltIn } from "../protocol.js" */

const PREFIX = "rumbo.editor.";
const CHOICE = `${PREFIX}stage`;
const OWN = "own.";
const FIRST_CHOICE = "swoop";
const LONGEST_NAME = 40;

/** As the editor has them. @param {string} text */
const withPlainLineEnds = (text) => text.replace(/\r\n?/g, "\n");

/** @param {string} name */
function tidy(name) {
  const letters = [
    ...name
      .toWellFormed()
      .replace(/[\s\p{Cc}\p{Bidi_C}]+/gu, " ")
      .trim(),
  ];
  return letters.slice(0, LONGEST_NAME).join("").trim() || "untitled";
}

/** One stage's place in storage. */
export class Draft {
  #key;
  #goodKey;

  /** @param {string} name @param {string} [original] Only a built-in stage has one. */
  constructor(name, original) {
    this.name = name;
    this.original = original;
    this.isOwn = original === undefined;
    this.id = this.isOwn ? OWN + name : name;
    this.#key = this.isOwn ? PREFIX + this.id : `${PREFIX}draft.${name}`;
    this.#goodKey = `${PREFIX}good.${this.id}`;
  }

  get text() {
    return withPlainLineEnds(read(this.#key) ?? this.original ?? "");
  }

  set text(text) {
    write(this.#key, text === this.original ? null : text);
  }

  /** The last of its texts that loaded. @returns {string | undefined} */
  get lastGood() {
    return read(this.#goodKey) ?? this.original;
  }

  set lastGood(text) {
    write(this.#goodKey, text === this.original ? null : (text ?? null));
  }

  get isStored() {
    return read(this.#key) !== null;
  }

  /** Whether closing the page would lose it. */
  get isAtRisk() {
    return isAtRisk(this.#key);
  }

  remove() {
    for (const key of [this.#key, this.#goodKey]) write(key, null);
  }
}

export class Shelf {
  /** @param {BuiltIn[]} stages */
  constructor(stages) {
    this.builtIn = stages.map(({ name, text }) => new Draft(name, text));
    this.first = /** @type {Draft} */ (this.builtIn.find(({ name }) => name === FIRST_CHOICE));
    this.current = this.find(read(CHOICE)) ?? this.first;
  }

  get own() {
    return keysFrom(PREFIX + OWN).map((key) => new Draft(key.slice((PREFIX + OWN).length)));
  }

  get all() {
    return [...this.own, ...this.builtIn];
  }

  /** @param {unknown} id */
  find(id) {
    return this.all.find((draft) => draft.id === id);
  }

  /** @param {Draft} draft */
  choose(draft) {
    if (draft.id !== this.current.id) write(CHOICE, draft.id);
    this.current = draft;
  }

  /**
   * Makes a stage of the user's own. If the name is taken, it gets a number.
   * @param {string} name
   * @param {string} text
   * @param {string} [lastGood]
   */
  add(name, text, lastGood) {
    let draft = new Draft(tidy(name));
    for (let number = 2; draft.isStored; number++) draft = new Draft(`${tidy(name)} ${number}`);
    [draft.text, draft.lastGood] = [withPlainLineEnds(text), lastGood];
    return draft;
  }

  /** Adds a stage from outside, unless it is here already. @param {{ name: string, text: string }} stage */
  receive({ name, text }) {
    const isSame = (/** @type {Draft} */ draft) =>
      draft.name.startsWith(tidy(name)) && draft.text === withPlainLineEnds(text);
    return this.all.find(isSame) ?? this.add(name, text);
  }

  /** Gives the stage under its new name. @param {Draft} draft @param {string} name */
  rename(draft, name) {
    if (tidy(name) === draft.name) return draft;
    const renamed = this.add(name, draft.text, draft.lastGood);
    if (renamed.isAtRisk && !draft.isAtRisk) {
      renamed.remove();
      throw new Refusal("This browser's storage is too full to rename the stage.");
    }
    draft.remove();
    return renamed;
  }
}
