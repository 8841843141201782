// Helpers for building the document. Texts only ever become text nodes.

/**
 * el makes an element from "tag.class.class". Children that are null, undefined or false are left out.
 * @template {string} Description
 * @param {Description} description
 * @param {...import("./data.js").Child} children
 * @returns {import("./data.js").Described<Description>}
 */
export function el(description, ...children) {
  const [tag, ...classes] = description.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, children);
}

// fill replaces an element's children.
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

/** @type {(classes: string, onClick: () => unknown, ...children: import("./data.js").Child[]) => HTMLButtonElement} */
export function button(classes, onClick, ...children) {
  const element = el(`button.${classes}`, children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * having sets attributes, and gives the element.
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean>} attributes
 */
export function having(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function separated(items, separator) {
  return items.flatMap((item, i) => (i > 0 ? [separator, item] : [item]));
}

export function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

// reveal scrolls a container, and never the page, until an item in it shows.
export function reveal(container, item) {
  if (!item?.isConnected) return;
  const frame = container.getBoundingClientRect();
  const box = item.getBoundingClientRect();
  if (box.top < frame.top || box.bottom > frame.bottom) {
    container.scrollTop += box.top - frame.top - Math.max(0, frame.height - box.height) / 2;
  }
  if (box.left < frame.left || box.right > frame.right) {
    container.scrollLeft += box.left - frame.left - Math.max(0, frame.width - box.width) / 2;
  }
}

export function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return fill(having(element, attributes), children);
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  having(el("a"), { href, download: name.split("/").at(-1) ?? name }).click();
  URL.revokeObjectURL(href);
}
