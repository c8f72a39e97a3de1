import assert from "node:assert/strict";

export const ROOM = [0, 0, 100, 0, 100, 100, 0, 100];
export const FIXTURES = new URL("../../../crates/rumbo-levels/tests/fixtures/", import.meta.url);

/** @param {number} x @param {number} y */
export const at = (x, y) => ({ x, y });

/** Numbers to three places, and typed arrays as plain ones. @param {unknown} value @returns {unknown} */
function rounded(value) {
  if (typeof value === "number") return Math.round(value * 1000) / 1000 + 0;
  if (typeof value !== "object" || !value) return value;
  if (Symbol.iterator in value) return Array.from(Object(value), rounded);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, rounded(field)]));
}

/** @param {unknown} actual @param {unknown} expected */
export const close = (actual, expected) => assert.deepEqual(rounded(actual), rounded(expected));

/** As `close`, for only the fields that are expected. @param {unknown} actual @param {object} expected */
export function has(actual, expected) {
  const fields = Object.keys(expected).map((key) => [key, Object(actual)[key]]);
  close(Object.fromEntries(fields), expected);
}

/** @param {() => unknown} call @param {string} kind */
export const refuses = (call, kind, message = /./) =>
  assert.throws(call, { name: "RumboError", kind, message });
