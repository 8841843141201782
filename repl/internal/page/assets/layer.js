// @ts-check
// The figures of a picture. Their shapes come ready made; this lays them over the table.

import { el, fill, shape } from "./dom.js";

/** @import { FigureData, LayerData, Look, Shape, Square } from "./data.js" */

// The width of the spot at which a figure is picked, in squares.
const HANDLE = 0.42;

export class Layer {
  /**
   * @param {LayerData} data
   * @param {HTMLElement} frame the element that holds the table
   * @param {HTMLElement} table
   * @param {Square[]} cells
   */
  constructor(data, frame, table, cells) {
    const { rows, columns, overhang, unit, key, keySize: [width, height] } = data;
    this.figures = data.figures.map((figure) => new Figure(figure, data));
    const view = { viewBox: `0 0 ${columns.Count * unit} ${rows.Count * unit}`, preserveAspectRatio: "none" };
    const element = el("div.layer", shape("svg", view, this.figures.map(({ group }) => group)), this.figures.map((figure) => figure.element));
    frame.classList.add("drawn");
    frame.append(element);
    if (key) frame.append(shape("svg", { width, height }, traced(key)));
    for (const [side, squares] of overhang.entries()) table.style.setProperty(`--over-${side}`, String(squares));
    const [above = 0, right = 0, below = 0, left = 0] = overhang;
    table.style.setProperty("--rows", String(rows.Count + above + below));
    table.style.setProperty("--columns", String(columns.Count + left + right + 2 * HANDLE));
    const grid = cells.filter(({ look }) => !look.heading).map((cell) => cell.element);
    const watcher = new ResizeObserver(() => cover(element, frame, grid));
    for (const watched of [frame, table]) watcher.observe(watched);
  }
}

/** @param {Shape[]} shapes */
function traced(shapes = []) {
  return shapes.map(({ tag, attributes, text }) => shape(tag, attributes, text));
}

/** @type {(element: HTMLElement, frame: HTMLElement, cells: HTMLElement[]) => void} */
function cover(element, frame, cells) {
  const boxes = cells.map((cell) => cell.getBoundingClientRect());
  const origin = frame.getBoundingClientRect();
  const left = Math.min(...boxes.map((box) => box.left));
  const top = Math.min(...boxes.map((box) => box.top));
  element.style.left = `${left - origin.left + frame.scrollLeft}px`;
  element.style.top = `${top - origin.top + frame.scrollTop}px`;
  element.style.width = `${Math.max(...boxes.map((box) => box.right)) - left}px`;
  element.style.height = `${Math.max(...boxes.map((box) => box.bottom)) - top}px`;
}

// A figure is drawn and picked as a square is. One that starts out open is crossed once it is known not to be there.
class Figure {
  /**
   * @param {FigureData} figure
   * @param {LayerData} layer
   */
  constructor({ row, column, look }, { rows, columns }) {
    this.isFigure = true;
    this.row = rows.First + row - 1;
    this.column = columns.First + column - 1;
    this.look = look;
    this.marking = "";
    this.wasOpen = Boolean(look.open);
    /** @type {string[]} */
    this.candidates = [];
    this.group = shape("g", { class: look.differs ? "derived" : "" }, traced(look.shapes));
    this.element = el("span.handle");
    this.element.hidden = !this.wasOpen;
    Object.assign(this.element.style, {
      left: `${(100 * (column - 0.5)) / columns.Count}%`,
      top: `${(100 * (row - 0.5)) / rows.Count}%`,
      width: `${(100 * HANDLE) / columns.Count}%`,
      height: `${(100 * HANDLE) / rows.Count}%`,
    });
  }

  /** @type {(look: Look, marking?: { roles: string[] }) => void} */
  draw(look, { roles } = { roles: [] }) {
    const marking = roles.join(" ");
    if (!this.wasOpen || (look === this.look && marking === this.marking)) return;
    this.look = look;
    this.marking = marking;
    fill(this.group, traced(look.shapes));
    this.group.setAttribute("class", marking);
    this.element.className = `handle ${marking} ${look.open || look.shapes ? "" : "absent"}`;
  }
}
