// Completion and help, from the schema and from the names that the text itself defines.

import { outline, wordAt } from "./outline.js";
import { helpFor, keysFor, valuesFor } from "./schema.js";

/** @import { Completion } from "@codemirror/autocomplete" */
/** @import { Word } from "./outline.js" */

/** For a key whose value is a name, where such names are defined. */
const DEFINED_AT = new Map([
  ["path", "path"],
  ["fire", "pattern"],
  ["pattern", "pattern"],
  ...["after", "until", "landed", "cleared"].map(
    (key) => /** @type {const} */ ([key, "wave.name"]),
  ),
]);

/** @param {Word[]} words @param {string | undefined} path */
const textsAt = (words, path) =>
  words.filter((word) => word.path.join(".") === path).map(({ text }) => text);

/**
 * What could be written at a position, in place of the text between `from` and `to`.
 * @param {string} text
 * @param {number} position
 */
export function completions(text, position) {
  // With a letter put in, there is a word even where none has been begun.
  const words = outline(`${text.slice(0, position)}x${text.slice(position)}`);
  const word = words.find(({ from, to }) => from <= position && position < to);
  if (!word) return null;
  const [from, to] = [word.from, word.to - 1];
  const others = words.filter((other) => other !== word);
  const isQuoted = from < position && /["']/.test(text.charAt(from));
  if (word.role !== "value") {
    const hasEquals = /^[ \t]*[=.]/.test(text.slice(to));
    return isQuoted ? null : { from, to, options: keyOptions(word, others, hasEquals) };
  }

  const key = word.path.at(-1) ?? "";
  const names = word.path[0] === "data" ? [] : textsAt(others, DEFINED_AT.get(key));
  const values = [
    ...valuesFor(word.path.slice(0, -1), word.siblings, key),
    ...names.map((value) => ({ value, help: undefined })),
  ];
  const quote = isQuoted ? text.charAt(from) : "";
  const isClosed = isQuoted && to > position && text[to - 1] === quote;
  /** @type {Map<unknown, Completion>} */
  const options = new Map();
  for (const { value, help } of values) {
    if (isQuoted && typeof value !== "string") continue;
    const apply = isQuoted ? value + quote : JSON.stringify(value);
    options.set(value, { label: String(value), apply, info: help });
  }
  // An unclosed string runs to the end of its line, which is not for replacing.
  const end = isQuoted && !isClosed ? position : to;
  return { from: from + quote.length, to: end, options: [...options.values()] };
}

/** @param {Word} word @param {Word[]} others @param {boolean} hasEquals @returns {Completion[]} */
function keyOptions({ role, path, siblings, text }, others, hasEquals) {
  const isHeader = role === "header";
  const isFormat1 = textsAt(others, "rumbo")[0] === "1";
  const keys = keysFor(path, isHeader ? [] : siblings.filter((key) => key !== text));
  return keys
    .filter(({ isTable }) => isTable || !isHeader)
    .map(({ key, help, isRequired, needsFormat2 }) => ({
      label: key,
      apply: isHeader || hasEquals ? key : `${key} = `,
      info: help,
      detail: isFormat1 && needsFormat2 ? "needs rumbo = 2" : undefined,
      boost: isFormat1 && needsFormat2 ? -1 : Number(isRequired),
    }));
}

/** What the key at a position means, or the key whose value is there. @param {Word[]} words @param {number} position */
export function helpAt(words, position) {
  const word = wordAt(words, position);
  if (!word) return undefined;
  const path = word.role === "value" ? word.path : [...word.path, word.text];
  const key = path.at(-1) ?? "";
  const help = helpFor(path.slice(0, -1), word.role === "header" ? [] : word.siblings, key);
  return help ? { key, help, from: word.from, to: word.to } : undefined;
}
