// @ts-check
// What the browser keeps: in `kept` for good, and in `held` for as long as this tab lives.

const PREFIX = "thus:";

/** @param {() => Storage} area a function, since a browser that forbids storage throws at the mere mention */
function shelf(area) {
  return {
    /** @type {<T>(key: string, otherwise: T) => T} */
    get(key, otherwise) {
      try {
        return JSON.parse(area().getItem(PREFIX + key) ?? "null") ?? otherwise;
      } catch {
        return otherwise;
      }
    },
    /**
     * set reports whether there was room. Null takes the key away.
     * @type {(key: string, value: unknown) => boolean}
     */
    set(key, value) {
      try {
        if (value === null) area().removeItem(PREFIX + key);
        else area().setItem(PREFIX + key, JSON.stringify(value));
        return true;
      } catch {
        return false;
      }
    },
    /** @param {string} start */
    keys(start) {
      try {
        return Object.keys(area()).filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length)).sort();
      } catch {
        return [];
      }
    },
  };
}

export const kept = shelf(() => localStorage);
export const held = shelf(() => sessionStorage);

/**
 * onKept hears what another tab changes.
 * @param {(key: string) => void} listener
 */
export function onKept(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
