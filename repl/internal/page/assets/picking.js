// @ts-check
// Choosing a square of a picture, by pointer or by keyboard.

/** @import { Square } from "./data.js" */

/** @type {Record<string, [down: number, right: number] | undefined>} */
const HEADINGS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * makePickable lets one of some squares take the Tab key, and the arrows move that on.
 * @param {{ table?: HTMLElement }} picture
 * @param {Square[]} squares
 * @param {(square: Square) => void} onPick
 */
export function makePickable(picture, squares, onPick) {
  picture.table?.setAttribute("role", "grid");
  for (const square of squares) {
    const { element } = square;
    element.tabIndex = square === squares[0] ? 0 : -1;
    // A click leaves the focus alone, so that the arrows go on stepping.
    element.addEventListener("mousedown", (event) => event.preventDefault());
    element.addEventListener("click", () => onPick(square));
    element.addEventListener("focus", () => {
      for (const other of squares) other.element.tabIndex = other === square ? 0 : -1;
    });
    element.addEventListener("keydown", (event) => {
      const heading = HEADINGS[event.key];
      if (heading) nextSquare(squares, square, heading)?.element.focus();
      else if (event.key === "Enter" || event.key === " ") onPick(square);
      else return;
      event.preventDefault();
    });
  }
}

/**
 * nextSquare finds the nearest square that way, and prefers one in the same line.
 * @param {Square[]} squares
 * @param {Square} from
 * @param {[number, number]} heading
 * @returns {Square | undefined}
 */
function nextSquare(squares, from, [down, right]) {
  /** @param {Square} square */
  const ahead = (square) => (square.row - from.row) * down + (square.column - from.column) * right;
  /** @param {Square} square */
  const aside = (square) => Math.abs(down ? square.column - from.column : square.row - from.row);
  return squares.filter((square) => ahead(square) > 0).sort((a, b) => aside(a) - aside(b) || ahead(a) - ahead(b))[0];
}
