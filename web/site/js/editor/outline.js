// Where each word of a TOML text stands. A parser would give up, since the text is half written.

/**
 * @typedef {object} Word
 * @property {"header" | "key" | "value"} role
 * @property {string} text Without its quotes.
 * @property {number} from
 * @property {number} to
 * @property {string[]} path The keys that lead to it. Lists add nothing.
 * @property {string[]} siblings The keys of the table in which it is written.
 */

/** @typedef {{ path: string[], keys: string[], key: string[], isList?: true, isAtValue?: true }} Open */

const TOKEN = /#.*|("""|''')[\s\S]*?(?:\1|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|[\w+:-]+|\n|\S/g;
/** No stage nests so deep, and each word holds its whole path. */
const DEEPEST = 64;

/** @param {string} text */
export function outline(text) {
  /** @type {Word[]} */
  const words = [];
  /** @type {Open[]} */
  const outer = [];
  /** @type {Open} */
  let open = { path: [], keys: [], key: [] };
  let isInHeader = false;

  for (const { 0: token, index: from } of text.matchAll(TOKEN)) {
    const [isTop, path] = [outer.length === 0, [...open.path, ...open.key]];
    if (path.length > DEEPEST) break;
    if (token === "[" && isTop && !open.isAtValue) {
      [open, isInHeader] = [{ path: [], keys: [], key: [] }, true];
    } else if (token === "[" || token === "{") {
      outer.push(open);
      open = token === "[" ? { ...open, path, key: [], isList: true } : { path, keys: [], key: [] };
    } else if (token === "]" || token === "}") {
      open = outer.pop() ?? open;
    } else if (token === (isTop ? "\n" : ",")) {
      [open.key, open.isAtValue, isInHeader] = [[], undefined, false];
    } else if (token === "=") {
      open.isAtValue = true;
    } else if (/^["'\w+-]/.test(token)) {
      const role = isInHeader ? "header" : open.isList || open.isAtValue ? "value" : "key";
      const text = token.replace(/^["']|["']$/g, "");
      // After a dot, a key is in a table of its own.
      const siblings = open.key.length > (role === "value" ? 1 : 0) ? [] : open.keys;
      words.push({ role, text, from, to: from + token.length, path, siblings });
      if (role === "header") open.path.push(text);
      if (role === "key" && open.key.push(text) === 1) open.keys.push(text);
    }
  }
  return words;
}

/** @param {Word[]} words @param {number} position */
export const wordAt = (words, position) =>
  words.find(({ from, to }) => from <= position && position <= to);
