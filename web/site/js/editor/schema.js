// What the stage schema allows at a place in the text.

import SCHEMA from "../../../../crates/rumbo-stage/stage.schema.json" with { type: "json" };

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string} [title]
 * @property {string} [description]
 * @property {string | string[]} [type]
 * @property {Record<string, Schema>} [properties]
 * @property {Schema | boolean} [additionalProperties]
 * @property {string[]} [required]
 * @property {Schema} [items]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [allOf]
 * @property {unknown} [const]
 * @property {unknown[]} [enum]
 * @property {unknown[]} [examples]
 */

const ROOT = /** @type {Schema & { definitions: Record<string, Schema> }} */ (
  /** @type {unknown} */ (SCHEMA)
);

/** The schema is of every format. These are the keys of the first, which can never change. */
const FORMAT_1 = new Map([
  [ROOT.title, "rumbo size tick_rate max_flying kinds formation path wave attack data"],
  ["Path", "steps speed start heading repeat solo"],
  [
    "Step",
    "fly left right aim orbit join exit wait wait_for emit radius speed degrees facing timeout",
  ],
  ["Wave", "slots count kind path gap delay mirror name after"],
  ["Attack", "path every kind pick escorts after until"],
]);

/**
 * A schema, and all that it or its items may be. Each has the title of its definition.
 * @param {Schema} schema
 * @returns {Schema[]}
 */
function alternatives({ $ref, items, anyOf = [], oneOf = [], allOf = [], ...own }) {
  const title = $ref?.split("/").pop();
  const named = title ? [{ ...ROOT.definitions[title], title }] : [];
  const inner = [...named, ...anyOf, ...oneOf, ...allOf, ...(items ? [items] : [])];
  return [own, ...inner.flatMap((schema) => alternatives({ title: own.title, ...schema }))];
}

/** @param {Schema} table @param {string} key */
const has = ({ properties = {} }, key) => Object.hasOwn(properties, key);

/** @param {Schema} table @param {string} key */
function child(table, key) {
  const schema = has(table, key) ? table.properties?.[key] : table.additionalProperties;
  return typeof schema === "object" ? [schema] : [];
}

/**
 * What the table at a path may be, given its keys. The nearest to complete comes first.
 * @param {string[]} path
 * @param {string[]} keys
 */
function tablesAt(path, keys) {
  let tables = alternatives(ROOT);
  for (const key of path) {
    tables = [...new Set(tables.flatMap((table) => child(table, key)))].flatMap(alternatives);
  }
  const known = keys.filter((key) => tables.some((table) => has(table, key)));
  const lacking = (/** @type {Schema} */ { required = [] }) =>
    required.filter((key) => !keys.includes(key)).length;
  return tables
    .filter((table) => known.every((key) => has(table, key)))
    .sort((a, b) => lacking(a) - lacking(b));
}

/** @param {string[]} path @param {string[]} keys @param {string} key */
const schemasOf = (path, keys, key) =>
  tablesAt(path, [...keys, key]).flatMap((table) => child(table, key).flatMap(alternatives));

/** @param {string[]} path @param {string[]} keys @param {string} key */
export const helpFor = (path, keys, key) =>
  tablesAt(path, [...keys, key]).find((table) => has(table, key))?.properties?.[key]?.description;

/**
 * The keys that a table can still take.
 * @param {string[]} path
 * @param {string[]} keys Those that it has.
 */
export function keysFor(path, keys) {
  const tables = tablesAt(path, keys);
  const all = new Set(tables.flatMap((table) => Object.keys(table.properties ?? {})));
  return [...all]
    .filter((key) => !keys.includes(key))
    .map((key) => {
      const owners = tables.filter((table) => has(table, key));
      const isOld = (/** @type {Schema} */ { title, required = [] }) =>
        [key, ...required].every((key) => FORMAT_1.get(title)?.split(" ").includes(key) ?? true);
      const types = schemasOf(path, keys, key).map(({ type }) => type);
      return {
        key,
        help: helpFor(path, keys, key),
        isRequired: owners.some(({ required }) => required?.includes(key)),
        needsFormat2: !owners.some(isOld),
        isTable: types.includes("object"),
      };
    });
}

/**
 * The values that the schema names for a key.
 * @param {string[]} path
 * @param {string[]} keys
 * @param {string} key
 */
export function valuesFor(path, keys, key) {
  return schemasOf(path, keys, key).flatMap((schema) => {
    const truths = [schema.type].flat().includes("boolean") ? [true, false] : [];
    const values = [schema.const, ...(schema.enum ?? []), ...(schema.examples ?? []), ...truths];
    const help = schema.const === undefined ? undefined : schema.description;
    return values.filter((value) => value != null).map((value) => ({ value, help }));
  });
}

/** Whether a stage may have this key at its top. @param {string} key */
export const isStageKey = (key) => has(ROOT, key);
