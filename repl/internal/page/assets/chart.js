// @ts-check
// A chart is drawn to scale: lanes of bars over an axis, or nodes with arrows between them.

import { el, having, shape } from "./dom.js";

/** @import { Bar, Chart, ChartNode, Lane } from "./data.js" */

const GROUP_HUES = [215, 38, 145, 300, 185, 5, 260, 80, 330, 25];
const OPEN_ENDED = ["onwards", "until"];
// The side of the square that nodes lie in, and the width of a letter there.
const PLANE_SIZE = 560;
const PLANE_LETTER = 7.5;

/** @type {(title: string | undefined, chart: Chart) => HTMLElement} */
export function chartFigure(title, chart) {
  const key = chart.key && el("p.chart-key", chart.key.map((name, i) => el("span", inGroup(el("i"), i + 1), name)));
  const hasMoved = chart.lanes?.some(({ bars }) => bars?.some(({ role }) => role === "former"));
  return el("figure.chart", title && el("figcaption", title), chart.lanes && timeline(chart.lanes, chart), chart.nodes && plane(chart.nodes, chart), key,
    hasMoved && el("p.faint", "The bars with a dark frame have moved, and the thin lines show where they were."));
}

/** @type {<E extends HTMLElement | SVGElement>(element: E, group: number) => E} */
function inGroup(element, group) {
  element.style.setProperty("--hue", String(GROUP_HUES[Math.max(0, group - 1) % GROUP_HUES.length]));
  return element;
}

/** @type {(lanes: Lane[], chart: Chart) => HTMLElement} */
function timeline(lanes, { ticks, end, stretches = [] }) {
  /** @param {number} span */
  const share = (span) => `${(100 * span) / (end - ticks[0])}%`;
  /** @type {(element: HTMLElement, from: number, to?: number) => HTMLElement} */
  const placed = (element, from, to) => {
    element.style.left = share(from - ticks[0]);
    if (to !== undefined) element.style.width = share(to - from);
    return element;
  };
  /** @param {Bar} bar */
  const bar = ({ text, group, from, to, role = "" }) => {
    const element = el(`span.chart-bar.${role}`, role !== "former" && el("span", text));
    element.title = OPEN_ENDED.includes(role) ? text : `${text ? `${text}: ` : ""}${role === "former" ? "was " : ""}${from} to ${to}`;
    return inGroup(placed(element, role === "until" ? ticks[0] : from, role === "onwards" ? end : to), group);
  };
  /** @param {Bar} stretch */
  const band = ({ from, to, role = "" }) => placed(el(`span.chart-stretch.${role}`), from, to);
  // A name keeps to the side of its stretch that has room.
  /** @param {Bar} stretch */
  const named = ({ text, from, to, role = "" }) => {
    const isLate = from + to > ticks[0] + end;
    return [el("span"), el("div.chart-caption", placed(el(`span.${role}.${isLate ? "late" : ""}`, text), isLate ? to : from))];
  };
  const clear = ticks.filter((tick) => end - tick > (end - ticks[0]) / 11);
  return el("div.chart-lanes",
    stretches.map(named),
    lanes.map(({ heading, bars }) => [
      having(el("span.chart-heading", heading), { title: heading }),
      el("div.chart-lane", ticks.map((tick) => placed(el("i"), tick)), stretches.map(band), bars?.map(bar))]),
    el("span"),
    el("div.chart-axis", [...clear, end].map((tick) => placed(el("span", Number(tick.toFixed(2))), tick))));
}

/** @type {(nodes: ChartNode[], chart: Chart) => SVGElement} */
function plane(nodes, { arrows = [] }) {
  /** @param {(node: ChartNode) => number} measure */
  const most = (measure) => nodes.reduce((greatest, node) => Math.max(greatest, measure(node)), 0);
  const top = most((node) => node.y);
  const places = nodes.map(({ x, y }) => ({ x: x * PLANE_SIZE, y: (top - y) * PLANE_SIZE, pullX: 0, pullY: 0 }));
  const lines = arrows.map(({ from, to, text, group }) => {
    const [a, b] = [places[from], places[to]];
    const angle = Math.atan2(b.y - a.y, b.x - a.x);
    for (const { place, sign } of [{ place: a, sign: 1 }, { place: b, sign: -1 }]) {
      place.pullX += sign * Math.cos(angle);
      place.pullY += sign * Math.sin(angle);
    }
    const [x, y] = [(a.x + b.x) / 2, (a.y + b.y) / 2];
    return inGroup(shape("g", {},
      shape("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y }),
      shape("path", { d: "M6 0L-5 4.5V-4.5Z", transform: `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})` }),
      shape("text", { x: x + 8, y: y - 8 }, text)), group);
  });
  // A label lies on the side that the node's arrows leave free.
  const dots = nodes.map(({ text, group }, i) => {
    const { x, y, pullX, pullY } = places[i];
    const away = Math.atan2(-pullY, -pullX || 1e-9);
    const anchor = ["end", "middle", "start"][Math.round(Math.cos(away) * 1.4) + 1];
    return inGroup(shape("g", {},
      shape("circle", { cx: x, cy: y, r: 5 }),
      shape("text", { x: x + 11 * Math.cos(away), y: y + 15 * Math.sin(away), "text-anchor": anchor }, text)), group);
  });
  const [side, above] = [16 + PLANE_LETTER * most((node) => node.text.length), 30];
  const [width, height] = [most((node) => node.x) * PLANE_SIZE + 2 * side, top * PLANE_SIZE + 2 * above];
  return shape("svg", { viewBox: `${-side} ${-above} ${width} ${height}`, width }, lines, dots);
}
