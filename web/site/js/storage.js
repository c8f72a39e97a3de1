// The browser's storage, which may be blocked or full. What it refuses lasts until the page goes.

/** @type {Map<string, string | null>} */
const refused = new Map();

/** @param {string} key */
export function read(key) {
  try {
    return refused.has(key) ? (refused.get(key) ?? null) : localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string | null} value `null` removes it.
 * @returns Whether it will outlast the page.
 */
export function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    refused.delete(key);
    return true;
  } catch {
    refused.set(key, value);
    return false;
  }
}

/** @param {string} key */
export function isAtRisk(key) {
  return typeof refused.get(key) === "string";
}

/** The keys that begin so, in order. @param {string} prefix */
export function keysFrom(prefix) {
  const keys = new Set(refused.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // Blocked storage has none.
  }
  return [...keys].filter((key) => key.startsWith(prefix) && read(key) !== null).sort();
}
