/** What this browser keeps between pages. It may be full or switched off, and pages work without. */

/** @typedef {"localStorage" | "sessionStorage"} Place for all tabs, or for this one */

/** @param {string} key @param {Place} place @returns {any} null when nothing is kept */
export function recall(key, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value null forgets it @param {Place} place @returns {boolean} whether that worked */
export function keep(key, value, place = "localStorage") {
  try {
    if (value === null) window[place].removeItem(key);
    else window[place].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix @returns {string[]} */
export function keysOf(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
