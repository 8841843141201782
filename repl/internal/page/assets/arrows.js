// @ts-check
// The links of a chain, drawn over the pictures. An arrow to a fact that rules something out is dashed.

import { shape } from "./dom.js";

/** @typedef {{ element: Element, denies?: boolean }} ArrowEnd */
/** @typedef {{ from: ArrowEnd, to: ArrowEnd }} Arrow */
/** @typedef {{ x: number, y: number }} Point */

// In pixels: how far an arrow stops short of the mark at each end, and the length of its head.
const ARROW_GAP = 8;
const ARROW_HEAD = 7;
// An arrow bends by this share of its length, so that those along one row stay apart.
const ARROW_BEND = 0.12;

export class Arrows {
  /** @param {Element[]} figures */
  constructor(figures) {
    /** @type {Arrow[]} */
    this.arrows = [];
    /** @type {Element[]} */
    this.layers = [];
    const observer = new ResizeObserver(() => this.show(this.arrows));
    for (const figure of figures) observer.observe(figure);
  }

  /** @param {Arrow[]} arrows */
  show(arrows) {
    this.arrows = arrows;
    for (const layer of this.layers) layer.remove();
    this.layers = arrows.flatMap(({ from, to }) => {
      const figure = from.element.closest("figure");
      // Within one square, the marks themselves say enough.
      if (!figure?.contains(to.element) || from.element.closest("td") === to.element.closest("td")) return [];
      return figure.appendChild(arrowLayer(centreIn(figure, from.element), centreIn(figure, to.element), Boolean(to.denies)));
    });
  }
}

/**
 * @param {Element} figure
 * @param {Element} element
 * @returns {Point}
 */
function centreIn(figure, element) {
  const frame = figure.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  return { x: box.left + box.width / 2 - frame.left + figure.scrollLeft, y: box.top + box.height / 2 - frame.top + figure.scrollTop };
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} dashed
 * @returns {Element}
 */
function arrowLayer(from, to, dashed) {
  const bend = { x: (from.x + to.x) / 2 + (to.y - from.y) * ARROW_BEND, y: (from.y + to.y) / 2 - (to.x - from.x) * ARROW_BEND };
  const [start, tip] = [from, to].map((end) => towards(end, bend, ARROW_GAP));
  const [left, right] = [0.5, -0.5].map((turn) => towards(tip, bend, ARROW_HEAD, turn));
  return shape("svg", { class: "arrows", "aria-hidden": true }, [
    shape("path", { class: dashed ? "denies" : "", d: `M${start.x} ${start.y}Q${bend.x} ${bend.y} ${tip.x} ${tip.y}` }),
    shape("path", { d: `M${left.x} ${left.y}L${tip.x} ${tip.y} ${right.x} ${right.y}` }),
  ]);
}

/**
 * @param {Point} from
 * @param {Point} goal
 * @param {number} distance
 * @param {number} turn in radians, off the straight way
 * @returns {Point}
 */
function towards(from, goal, distance, turn = 0) {
  const angle = Math.atan2(goal.y - from.y, goal.x - from.x) + turn;
  return { x: from.x + distance * Math.cos(angle), y: from.y + distance * Math.sin(angle) };
}
