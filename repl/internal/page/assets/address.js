// @ts-check
// The part of the page's address after "#", which holds the reader's place as names and values.

/** @typedef {{ follow: () => void, reveal: () => void }} Follower */

/** @type {WeakMap<Element, Follower>} */
const followers = new WeakMap();

/** @param {string} name */
export function addressed(name) {
  return new URLSearchParams(location.hash.slice(1)).get(name);
}

/**
 * setAddress changes some values, and takes away those that are null.
 * @param {Record<string, string | null>} changes
 * @param {boolean} isJump whether Back should return to the address before
 */
export function setAddress(changes, isJump = false) {
  const values = new URLSearchParams(location.hash.slice(1));
  for (const [name, value] of Object.entries(changes)) {
    values.delete(name);
    if (value !== null) values.append(name, value);
  }
  const hash = `#${values}`;
  if (hash === (location.hash || "#")) return;
  try {
    history[isJump ? "pushState" : "replaceState"](null, "", hash);
  } catch {
    // Some browsers refuse changes that come as fast as a slider makes them. The next one catches up.
  }
}

/**
 * followAddress has an element follow Back, Forward and typed addresses, for as long as it is in the page.
 * @param {HTMLElement} element
 * @param {string} name of its place in the address
 * @param {Follower} follower
 */
export function followAddress(element, name, follower) {
  element.dataset.place = name;
  followers.set(element, follower);
}

/** showAddressed scrolls to the place that was set last, and reports whether there is one. */
export function showAddressed() {
  const last = [...new URLSearchParams(location.hash.slice(1)).keys()].at(-1) ?? "";
  const element = document.querySelector(`[data-place="${CSS.escape(last)}"]`);
  if (element) followers.get(element)?.reveal();
  return Boolean(element);
}

addEventListener("popstate", () => {
  for (const element of document.querySelectorAll("[data-place]")) followers.get(element)?.follow();
});
