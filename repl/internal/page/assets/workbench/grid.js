// @ts-check
// The board of a puzzle that is being solved by hand. It draws, and says which square is selected.

import { el } from "../dom.js";
import { makePickable } from "../picking.js";
import { Picture } from "../picture.js";

/** @import { Change, Square } from "../data.js" */
/** @import { Sheet } from "./protocol.js" */

/** @type {(look: import("../data.js").Look) => boolean} */
const isUnsettled = ({ open, unplaced }) => Boolean(open || unplaced);

export class Grid {
  /**
   * @param {Sheet} sheet
   * @param {{ onSelect: () => void, onPress: () => void }} listeners
   */
  constructor(sheet, { onSelect, onPress }) {
    this.slots = sheet.slots;
    /** @type {Square[]} */
    this.squares = [];
    /** @param {number} square */
    const marksOf = (square) => this.slots[square]?.entries.map(({ mark }) => mark) ?? [];
    this.pictures = sheet.pictures.map((data) => {
      const picture = new Picture(data, (n) => marksOf(this.squares.length + n));
      this.squares = this.squares.concat(picture.squares);
      return picture;
    });
    this.blank = this.squares.map(({ look }) => look);
    this.looks = this.blank;
    this.selected = this.slots.findIndex(Boolean);
    for (const [number, square] of this.squares.entries()) {
      square.candidates = marksOf(number);
      square.element.classList.toggle("fixed", !isUnsettled(square.look));
      square.element.addEventListener("focus", () => {
        this.selected = number;
        onSelect();
      });
    }
    const playable = this.pictures.filter(({ squares }) => squares.some((/** @type {Square} */ square) => this.slotOf(square)));
    for (const picture of playable) {
      makePickable(picture, picture.squares.filter((/** @type {Square} */ square) => (square.isFigure ? this.slotOf(square) : !square.look.heading)), (square) => {
        square.element.focus();
        onPress();
      });
    }
    this.element = el("div.pictures.board", playable.map(({ element }) => element));
    this.aside = el("div.pictures.aside", this.pictures.filter((picture) => !playable.includes(picture)).map(({ element }) => element));
  }

  /** @param {Square} square */
  slotOf(square) {
    return this.slots[this.squares.indexOf(square)];
  }

  /** @param {Change[]} known */
  learn(known) {
    this.looks = [...this.blank];
    for (const change of known) this.looks[change.square] = change;
  }

  get openSlots() {
    return this.slots.flatMap((slot, square) => (slot && isUnsettled(this.looks[square]) ? [slot] : []));
  }

  /**
   * @param {Record<number, number[]>} marks the entries that are pencilled into each square
   * @param {number[]} wrong squares
   */
  draw(marks, wrong) {
    for (const [number, square] of this.squares.entries()) {
      const roles = [this.slots[number] ? "fillable" : "given"];
      if (wrong.includes(number)) roles.push("wrong");
      if (number === this.selected) roles.push("picked");
      square.draw(this.pencilled(number, marks[number] ?? []), { roles });
    }
    const entered = new Set(this.looks.filter((_, square) => this.slots[square]?.ofAreas).map(({ area }) => area));
    for (const picture of this.pictures) picture.drawBorders(entered);
  }

  /** @type {(square: number, marks: number[]) => import("../data.js").Look} */
  pencilled(square, marks) {
    const look = this.looks[square];
    if (!look.open || marks.length === 0) return look;
    const unmarked = [...this.squares[square].candidates.keys()].filter((i) => !marks.includes(i));
    // Nothing is pencilled in unless something is ruled out, so there is always a candidate that is not there.
    return { ...look, ruledOut: [-1, ...unmarked, ...(look.ruledOut ?? [])] };
  }
}
