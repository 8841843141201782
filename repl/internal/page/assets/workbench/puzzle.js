// @ts-check
// The screen for solving a puzzle by hand: entries, pencil marks and undo. The coach does the rest.

import { button, el, fill, having } from "../dom.js";
import { introduction } from "../results.js";
import { Attempt, NO_WORK } from "./attempt.js";
import { Coach } from "./coach.js";
import { Grid } from "./grid.js";
import { failure } from "./notices.js";
import { onSweep } from "./sweep.js";

/** @import { Square } from "../data.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Sheet, Slot } from "./protocol.js" */

export class Puzzle {
  /** @param {Desk} desk */
  constructor(desk) {
    this.element = el("div.screen.puzzle");
    this.load(desk);
  }

  /** @param {Desk} desk */
  async load(desk) {
    const answer = await desk.call({ method: "sheet" });
    const { sheet } = answer;
    if (!sheet) fill(this.element, el("div.column", failure(answer, () => this.load(desk))));
    else if (sheet.slots.some(Boolean)) fill(this.element, new Solving(desk, sheet).element);
    else fill(this.element, el("div.column", el("p", "No square of this model's pictures is left to fill in. Try Configure.")));
  }
}

export class Solving {
  /**
   * @param {Desk} desk
   * @param {Sheet} sheet
   */
  constructor(desk, sheet) {
    this.desk = desk;
    // Work is kept over changes to the model, unless they make it another puzzle.
    this.puzzle = JSON.stringify([sheet.pictures, sheet.known]);
    const earlier = desk.recall("puzzle", { puzzle: "", past: [NO_WORK] });
    this.attempt = new Attempt(earlier.puzzle === this.puzzle ? earlier.past : [NO_WORK]);
    this.isPencil = false;
    /** @type {string[] | undefined} the entries that the engine was last told */
    this.told = undefined;
    /** @type {Slot | undefined} the one that the pad was drawn for */
    this.padded = undefined;

    this.grid = new Grid(sheet, { onSelect: () => this.draw(), onPress: () => this.cycle() });
    this.grid.learn(sheet.known);
    const hasAreas = sheet.slots.some((slot) => slot?.ofAreas);
    if (hasAreas) onSweep(this.grid.element, this.grid.squares.filter(({ isFigure }) => !isFigure), (block, start) => this.place(block, start));
    this.pad = having(el("div.pad"), { role: "group", "aria-label": "Entries" });
    this.pencil = tool("pencil-mode", "Pencil", "P", () => this.togglePencil());
    const table = el("div.table");
    this.coach = new Coach(this, table);
    fill(table,
      el("div.stage", this.grid.element),
      el("div.side", el("h1", desk.outline.title),
        hasAreas && el("p.faint", "Drag from corner to corner to put squares into the area of the clue among them."), this.pad,
        el("div.tools", this.pencil,
          tool("erase", "Erase", "Delete", () => this.erase()),
          tool("undo", "Undo", "Ctrl+Z", () => this.act(() => this.attempt.undo())),
          tool("redo", "Redo", "Ctrl+Y", () => this.act(() => this.attempt.redo()))),
        this.coach.element, clueList(desk.outline.clues), this.grid.aside, introduction(desk.outline),
        el("div.tools", button("plain.restart", () => this.act(() => this.attempt.change(NO_WORK)), "Start again")),
        desk.maker(),
        el("p.keys.faint", "Arrows move, and typing enters. ", el("kbd", "Shift"), " pencils a digit in, and ", el("kbd", "Space"), " steps through a square's marks.")));
    table.addEventListener("keydown", (event) => this.press(event));
    this.element = el("div.column", table, this.coach.reason.element);
    this.act(() => {});
  }

  get slot() {
    return this.grid.slots[this.grid.selected];
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.altKey || (event.target instanceof Element && event.target.matches("select, [type=number]"))) return;
    const key = event.key.toLowerCase();
    // Some keyboards need Shift for every digit, so it pencils only where it makes something else of the key.
    const shifted = event.shiftKey && !/\d/.test(key) ? /^Digit(\d)$/.exec(event.code)?.[1] : undefined;
    const candidate = this.slot?.entries.findIndex(({ mark, barred }) => !barred && mark.toLowerCase() === (shifted ?? key)) ?? -1;
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      this.act(() => (key === "y" || event.shiftKey ? this.attempt.redo() : this.attempt.undo()));
    } else if (candidate >= 0) this.choose(candidate, this.isPencil || shifted !== undefined);
    else if (key === "backspace" || key === "delete") this.erase();
    else if (key === "p") this.togglePencil();
    else return;
    event.preventDefault();
  }

  togglePencil() {
    this.isPencil = !this.isPencil;
    this.draw();
  }

  /** @type {(candidate: number, inPencil: boolean) => void} */
  choose(candidate, inPencil) {
    const { slot, attempt, grid: { selected, looks } } = this;
    if (!slot) return;
    const entry = slot.entries[candidate];
    const { ruledOut } = looks[selected];
    const left = ruledOut ? [...slot.entries.keys()].filter((i) => !ruledOut.includes(i) && !slot.entries[i].barred) : [];
    if (inPencil) this.act(() => attempt.toggleMark(selected, candidate, attempt.work.marks[selected] ?? left));
    else if (attempt.entryIn(slot) === entry) this.erase();
    else this.act(() => attempt.enter([slot, entry.fact]));
  }

  // A square with two or three marks steps through them and back to blank. One with more waits for the pad.
  cycle() {
    const { slot } = this;
    if (!slot || this.isPencil || slot.entries.length === 0 || slot.entries.length > 3) return;
    const entered = this.attempt.entryIn(slot);
    const next = entered ? slot.entries.indexOf(entered) + 1 : 0;
    if (next < slot.entries.length) this.choose(next, false);
    else this.erase();
  }

  /**
   * place puts a block into the area of the one given square in it, or else into that of the square where it was begun.
   * @type {(block: Square[], start: Square) => void}
   */
  place(block, start) {
    const givens = block.filter((square) => !this.grid.slotOf(square) && square.look.area);
    const { area } = (givens.length === 1 ? givens[0] : start).look;
    const facts = block.flatMap((square) => {
      const slot = this.grid.slotOf(square);
      const entry = slot?.entries.find(({ mark }) => slot.ofAreas && mark === area);
      return slot && entry ? [/** @type {[Slot, string]} */ ([slot, entry.fact])] : [];
    });
    if (facts.length > 0) this.act(() => this.attempt.enter(...facts));
  }

  erase() {
    const { slot } = this;
    if (slot) this.act(() => this.attempt.erase(this.grid.selected, slot));
  }

  /**
   * act changes the work, and then draws what the engine makes of it.
   * @param {() => void} change
   */
  async act(change) {
    const { attempt, grid, coach } = this;
    change();
    const { entries } = attempt.work;
    this.desk.keep("puzzle", { puzzle: this.puzzle, past: attempt.past.slice(-20) });
    if (entries === this.told) return this.draw();
    this.told = entries;
    coach.forget();
    this.draw();
    const answer = await this.desk.call({ method: "position", entries });
    if (entries !== this.told) return;
    if (answer.sheet) grid.learn(answer.sheet.known);
    else coach.say(failure(answer, () => this.act(() => attempt.change({ entries: [...entries] }))));
    this.draw();
    if (answer.sheet && grid.openSlots.length === 0) coach.check();
  }

  draw() {
    const { slot } = this;
    this.grid.draw(this.attempt.work.marks, this.coach.wrongSquares());
    having(this.pencil, { "aria-pressed": this.isPencil });
    this.pad.classList.toggle("pencilling", this.isPencil);
    // The pad keeps its buttons over a given square, so that the page stays still.
    if (slot && slot !== this.padded) fill(this.pad, slot.entries.length > 0 ? this.keysFor(slot) : this.fieldFor(slot));
    this.padded = slot ?? this.padded;
    for (const [i, key] of [...this.pad.querySelectorAll(".key")].entries()) {
      having(key, { "aria-disabled": !slot, "aria-pressed": Boolean(slot && this.attempt.entryIn(slot) === slot.entries[i]) });
    }
  }

  /** @param {Slot} slot */
  keysFor({ entries }) {
    return entries.map(({ mark, fact, barred }, i) =>
      Object.assign(button("plain.key", () => this.choose(i, this.isPencil), mark), { title: fact, hidden: Boolean(barred) }));
  }

  /** @param {Slot} slot */
  fieldFor(slot) {
    const field = having(el("input"), { type: "number", step: 1 });
    field.addEventListener("change", () => {
      if (Number.isSafeInteger(field.valueAsNumber)) this.act(() => this.attempt.enter([slot, `${slot.unknown} = ${field.valueAsNumber}`]));
    });
    return el("label", `${slot.unknown} = `, field);
  }
}

/** @type {(name: string, label: string, key: string, use: () => void) => HTMLElement} */
function tool(name, label, key, use) {
  return having(button(`plain.${name}`, use, label), { title: `${label} (${key})` });
}

/**
 * clueList has a box beside each clue, to tick when it is used up.
 * @param {string[] | undefined} clues
 */
function clueList(clues) {
  return clues && el("ol.ticks", clues.map((clue) => el("li", el("label", having(el("input"), { type: "checkbox" }), el("span", clue)))));
}
