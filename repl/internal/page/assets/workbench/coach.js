// @ts-check
// Help with a puzzle: checking the entries, hints in three grades, and why an entry is wrong.

import { button, el, fill, having, plural } from "../dom.js";
import { isAbout, isDenial } from "./attempt.js";
import { entryNumber } from "./engine.js";
import { failure } from "./notices.js";
import { inWords, Reason } from "./reason.js";
import { openable } from "./steps.js";

/** @import { Answer } from "./protocol.js" */

const GRADES = [
  { query: "hint where", label: "Hint" },
  { query: "hint how", label: "Tell me more" },
  { query: "hint", label: "Show the step" },
];

// The marks which say that nothing stands in a place.
const BLANK_MARKS = ["×", "□", "·"];

export class Coach {
  /**
   * @param {import("./puzzle.js").Solving} solving
   * @param {HTMLElement} table
   */
  constructor(solving, table) {
    this.solving = solving;
    this.reason = new Reason(table, "Back to the puzzle");
    this.hintButton = button("action.hint", () => this.hint());
    this.words = having(el("div.advice"), { role: "status" });
    this.element = el("div.coach", el("div.tools", button("plain.check", () => this.check(), "Check"), this.hintButton), this.words);
    this.grade = 0;
    /** @type {string[]} */
    this.wrong = [];
  }

  // What was said of one position is not true of the next.
  forget() {
    this.wrong = [];
    this.setGrade(0);
    this.say();
  }

  /** @param {number} grade */
  setGrade(grade) {
    this.grade = grade;
    fill(this.hintButton, GRADES[grade].label);
  }

  /** @param {...import("../data.js").Child} words */
  say(...words) {
    fill(this.words, words);
    if (words.length > 0) this.words.scrollIntoView({ block: "nearest" });
  }

  wrongSquares() {
    return this.solving.grid.slots.flatMap((slot, square) => (slot && this.wrong.some((fact) => isAbout(slot, fact)) ? [square] : []));
  }

  /**
   * ask gives nothing if the answer failed, or the position has changed meanwhile.
   * @type {(method: "consult" | "evaluate", text: string, entries?: string[]) => Promise<Answer | undefined>}
   */
  async ask(method, text, entries = this.solving.attempt.work.entries) {
    const before = this.solving.attempt.work.entries;
    const answer = await this.solving.desk.call({ method, text, entries });
    if (before !== this.solving.attempt.work.entries) return undefined;
    if (!answer.record) this.say(failure(answer));
    return answer.record && answer;
  }

  async check() {
    const answer = await this.ask("evaluate", "repair");
    if (!answer || this.blame(answer)) return;
    const { attempt, grid: { openSlots } } = this.solving;
    // Whoever has drawn a whole loop need not cross out every other line.
    const blanks = openSlots.flatMap(({ entries }) => entries.find(({ mark }) => BLANK_MARKS.includes(mark))?.fact ?? []);
    let isSolved = openSlots.length === 0;
    if (!isSolved && blanks.length === openSlots.length) {
      const completed = await this.ask("evaluate", "solve", [...attempt.work.entries, ...blanks]);
      if (!completed) return;
      isSolved = completed.record?.status === "sat";
    }
    this.say(isSolved ? el("p.good.solved", "✓ Solved. Well done!") : el("p.good", `✓ No mistakes so far, with ${plural(openSlots.length, "place")} still open.`));
  }

  /**
   * blame points out the entries that an answer would drop, and reports whether there was anything wrong.
   * @param {Answer} answer
   */
  blame({ record: { drop = [], hopeless } = {} }) {
    const { entries } = this.solving.attempt.work;
    if (hopeless || drop.some((use) => entryNumber(use) < 0)) {
      this.say(el("p.bad", "This puzzle has no solution, whatever you enter. Ask can show why."));
      return true;
    }
    this.wrong = [...new Set(drop.map((use) => entries[entryNumber(use)]))];
    if (this.wrong.length === 0) return false;
    this.solving.draw();
    this.say(el("p.bad", `✕ ${this.wrong.length === 1 ? "One entry" : `${this.wrong.length} entries`}, marked with “!”, cannot stand.`),
      el("div.tools",
        button("plain.why-wrong", () => this.whyWrong(), "Why is this wrong?"),
        button("plain.take-back", () => this.solving.act(() => this.solving.attempt.change({ entries: this.rightEntries() })), "Take back")));
    return true;
  }

  rightEntries() {
    return this.solving.attempt.work.entries.filter((fact) => !this.wrong.includes(fact));
  }

  // It is about the selected square if that is wrong, and otherwise about the first that is.
  async whyWrong() {
    const { slot } = this.solving;
    const fact = this.wrong.find((entry) => slot && isAbout(slot, entry)) ?? this.wrong[0];
    const entries = [...this.rightEntries(), fact];
    const answer = await this.ask("consult", "hint", entries);
    if (answer) this.showHint(answer, entries);
  }

  /** @type {(answer: Answer, entries: string[], action?: import("../data.js").Child) => void} */
  showHint({ sections }, entries, action) {
    /** @param {string} followUp */
    const consult = (followUp) => this.solving.desk.call({ method: "consult", entries, text: `hint; ${followUp}` });
    this.reason.show(() => openable(sections.flatMap(({ blocks }) => blocks), consult), action);
  }

  async hint() {
    const { grade } = this;
    const answer = await this.ask("consult", GRADES[grade].query);
    if (!answer || this.blame(answer)) return;
    this.setGrade(Math.min(grade + 1, GRADES.length - 1));
    const steps = answer.record?.steps ?? [];
    if (steps.length === 0) return this.say(inWords(answer.sections));
    const canTake = !steps.at(-1)?.derives.includes("false");
    this.showHint(answer, this.solving.attempt.work.entries, canTake && button("action.take", () => this.take(steps), "Take this step"));
  }

  /**
   * A step that only rules values out comes with the bookkeeping before it, or its pencil marks would mislead.
   * @param {{ derives: string[] }[]} steps
   */
  take(steps) {
    const { attempt, grid } = this.solving;
    const last = steps.at(-1)?.derives ?? [];
    const rulesOut = last.every((fact) => grid.slots.some((slot) => slot && isDenial(slot, fact)));
    const facts = rulesOut ? steps.flatMap(({ derives }) => derives) : last;
    this.reason.leave();
    this.solving.act(() => attempt.change({ entries: [...new Set([...attempt.work.entries, ...facts])] }));
  }
}
