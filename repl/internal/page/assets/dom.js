// Helpers for building the document. Texts only ever become text nodes.

// el makes an element from "tag.class.class". Children that are null, undefined or false are left out.
function el(description, ...children) {
  const [tag, ...classes] = description.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, children);
}

// fill replaces an element's children.
function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) {
    if (child || child === 0) element.append(child);
  }
  return element;
}

function button(classes, onClick, ...children) {
  const element = el(`button.${classes}`, children);
  element.addEventListener("click", onClick);
  return element;
}

function fromTemplate(id) {
  return document.getElementById(id).content.firstElementChild.cloneNode(true);
}

function separated(items, separator) {
  return items.flatMap((item, i) => (i > 0 ? [separator, item] : [item]));
}

function plural(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

// reveal scrolls a container, and never the page, until an item in it shows.
function reveal(container, item) {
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

function shape(tag, attributes, ...children) {
  const element = document.createElementNS(fromTemplate("stepper").querySelector("svg").namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}
