// @ts-check
// Dragging out a block of squares, to put them all into one area.

/** @import { Square } from "../data.js" */

/**
 * onSweep hears of each block of more than one square, and of the square that it was begun at.
 * @type {(frame: HTMLElement, cells: Square[], hear: (block: Square[], start: Square) => void) => void}
 */
export function onSweep(frame, cells, hear) {
  /** @param {PointerEvent} event */
  const cellAt = ({ clientX, clientY }) => {
    const element = document.elementFromPoint(clientX, clientY)?.closest("td");
    return cells.find((cell) => cell.element === element);
  };
  /** @type {(n: number, a: number, b: number) => boolean} */
  const isBetween = (n, a, b) => (n - a) * (n - b) <= 0;
  frame.classList.add("placing");
  frame.addEventListener("pointerdown", (down) => {
    const start = cellAt(down);
    if (!start) return;
    const gesture = new AbortController();
    /** @type {Square[]} */
    let block = [];
    /** @param {Square[]} swept */
    const show = (swept) => {
      block = swept;
      for (const cell of cells) cell.element.classList.toggle("swept", block.includes(cell));
    };
    /** @param {PointerEvent} event */
    const end = ({ type }) => {
      if (type === "pointerup" && block.length > 1) hear(block, start);
      show([]);
      gesture.abort();
    };
    addEventListener("pointermove", (move) => {
      const far = cellAt(move);
      if (far) show(cells.filter(({ row, column }) => isBetween(row, start.row, far.row) && isBetween(column, start.column, far.column)));
    }, gesture);
    addEventListener("pointerup", end, gesture);
    addEventListener("pointercancel", end, gesture);
  });
}
