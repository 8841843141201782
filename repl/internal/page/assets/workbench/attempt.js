// @ts-check
// What a person has put into a puzzle, and the way back.

/** @import { Slot } from "./protocol.js" */

/**
 * Entries are facts, which the engine is told. Pencil marks are only notes, and count for nothing.
 * @typedef {{ entries: string[], marks: Record<number, number[]> }} Work
 */

/** @type {Work} */
export const NO_WORK = { entries: [], marks: {} };

const MOST_UNDONE = 200;

export class Attempt {
  /** @param {Work[]} past ends with the present */
  constructor(past) {
    this.past = past;
    /** @type {Work[]} */
    this.future = [];
  }

  get work() {
    return this.past.at(-1) ?? NO_WORK;
  }

  /** @param {Partial<Work>} changes */
  change(changes) {
    this.past = [...this.past.slice(-MOST_UNDONE), { ...this.work, ...changes }];
    this.future = [];
  }

  undo() {
    if (this.past.length > 1) this.future.push(...this.past.splice(-1));
  }

  redo() {
    this.past.push(...this.future.splice(-1));
  }

  /** @param {Slot} slot */
  entryIn({ entries }) {
    return entries.find(({ fact }) => this.work.entries.includes(fact));
  }

  /**
   * enter puts each fact in the place of its square's last, and of any other value for its unknown.
   * @param {...[Slot, string]} facts
   */
  enter(...facts) {
    let { entries } = this.work;
    for (const [slot, fact] of facts) {
      const others = entries.filter((other) => !(isAbout(slot, other) && !isDenial(slot, other)) && !(isValue(slot, fact) && isValue(slot, other)));
      const denial = slot.entries.find((entry) => entry.fact === fact)?.denial;
      entries = [...others.filter((other) => other !== denial), fact];
    }
    this.change({ entries });
  }

  /**
   * erase takes a square's entry away or, if it has none, its pencil marks.
   * @type {(square: number, slot: Slot) => void}
   */
  erase(square, slot) {
    const { entries, marks } = this.work;
    const rest = entries.filter((fact) => !isAbout(slot, fact) || isDenial(slot, fact));
    if (rest.length < entries.length) this.change({ entries: rest });
    else this.change({ entries: entries.filter((fact) => !isAbout(slot, fact)), marks: { ...marks, [square]: [] } });
  }

  /** @type {(square: number, candidate: number, shown: number[]) => void} */
  toggleMark(square, candidate, shown) {
    const marks = shown.includes(candidate) ? shown.filter((other) => other !== candidate) : [...shown, candidate];
    this.change({ marks: { ...this.work.marks, [square]: marks } });
  }
}

/** @type {(slot: Slot, fact: string) => boolean} */
export function isAbout(slot, fact) {
  return slot.entries.length === 0 ? isValue(slot, fact) : slot.entries.some((entry) => entry.fact === fact || entry.denial === fact);
}

/** @type {(slot: Slot, fact: string) => boolean} */
function isValue({ unknown }, fact) {
  return fact.startsWith(`${unknown} = `);
}

/**
 * isDenial reports whether a fact only rules out one of several entries, as a hint may.
 * @type {(slot: Slot, fact: string) => boolean}
 */
export function isDenial({ entries }, fact) {
  return entries.length > 2 && entries.some(({ denial }) => denial === fact);
}
