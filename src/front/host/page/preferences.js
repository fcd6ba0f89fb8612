// What the browser remembers of a person from one table to the next. If it may not, they are asked again.

/** @param {"name" | "sound"} key */
export function recall(key) {
  try {
    return localStorage.getItem(`houserules ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {"name" | "sound"} key
 * @param {string} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`houserules ${key}`, value);
  } catch {
    // Some browsers refuse all storage.
  }
}
