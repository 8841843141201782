// @ts-check
// The screen for configuring: the model as a form, in which each choice shows what it forces and rules out.

import { button, el, fill, having, plural } from "../dom.js";
import { introduction } from "../results.js";
import { entryNumber } from "./engine.js";
import { FieldRow } from "./fields.js";
import { failure } from "./notices.js";
import { inWords } from "./reason.js";
import { openable } from "./steps.js";

/** @import { Child } from "../data.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Answer, Field, Option } from "./protocol.js" */

export class Configure {
  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    /** @type {FieldRow[]} */
    this.rows = [];
    /** @type {string[][]} the choices after each change, in source syntax */
    this.past = [[]];
    /** @type {Promise<unknown>} a click means what it does once the clicks before it have had their effect */
    this.turn = Promise.resolve();
    /** @type {Element | null} */
    this.origin = null;

    this.form = el("div.form");
    this.summary = having(el("p.summary"), { role: "status" });
    this.panel = having(el("aside.panel"), { "aria-live": "polite", tabindex: -1 });
    this.element = el("div.screen.configure",
      el("div.filling", el("h1", desk.outline.title), introduction({ ...desk.outline, rules: [] }),
        el("div.tools",
          button("action.complete", () => this.inTurn(() => this.complete()), desk.outline.objective ? "Best completion" : "Complete it"),
          button("plain.undo", () => this.inTurn(() => this.undo()), "Undo"),
          button("plain.restart", () => this.inTurn(() => this.choose([])), "Start again")),
        this.summary, this.form),
      this.panel);
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    this.inTurn(() => this.load());
  }

  get entries() {
    return this.past.at(-1) ?? [];
  }

  /** @param {() => Promise<unknown>} work */
  inTurn(work) {
    this.turn = this.turn.then(work);
  }

  /** @returns {Promise<unknown>} */
  async load() {
    const answer = await this.desk.call({ method: "form" });
    if (!answer.form) return fill(this.form, failure(answer, () => this.inTurn(() => this.load())));
    this.rows = answer.form.map((field) => new FieldRow(field, (row, option) => this.inTurn(() => this.pick(row, option))));
    const groups = Map.groupBy(this.rows, ({ field }) => groupOf(field));
    fill(this.form, [...groups].map(([name, rows]) => el("section", name && el("h2", name), rows.map(({ element }) => element))));
    const earlier = this.desk.recall("choices", /** @type {string[]} */ ([]));
    this.past = [earlier.filter((fact) => this.rows.some((row) => row.optionAmong([fact])))];
    await this.refresh();
  }

  /** @param {string[]} entries */
  choose(entries) {
    this.past.push(entries);
    return this.refresh();
  }

  undo() {
    if (this.past.length > 1) this.past.pop();
    return this.refresh();
  }

  async refresh() {
    const { entries, rows } = this;
    this.desk.keep("choices", entries);
    const answer = await this.desk.call({ method: "evaluate", entries, text: "show choices" });
    const { choices = [], satisfiable } = answer.record ?? {};
    const byUnknown = new Map(choices.map((choice) => [choice.unknown, choice]));
    for (const row of rows) row.update(byUnknown.get(row.field.unknown), entries);
    const changes = rows.filter(({ isChanged }) => isChanged).length;
    const [chosen, open] = [entries.length, rows.filter(({ choice }) => choice?.state === "open").length];
    fill(this.summary, satisfiable && [`${chosen} chosen, ${rows.length - chosen - open} forced, ${open} open.`, changes > 0 && ` That changed ${plural(changes, "other line")}, marked ▸.`]);
    if (satisfiable) this.close();
    else if (answer.record) this.tell("There is no solution", inWords((await this.consult("conflict")).sections), el("p.faint", "Under Ask, solve the model to see why, and what to change."));
    else this.tell("What follows is not worked out", failure(answer, () => this.inTurn(() => this.refresh())));
  }

  /** @type {(text: string, entries?: string[]) => Promise<Answer>} */
  consult(text, entries = this.entries) {
    return this.desk.call({ method: "consult", text, entries });
  }

  /** @type {(row: FieldRow, option: Option) => Promise<unknown>} */
  async pick(row, option) {
    const others = this.entries.filter((fact) => fact !== row.chosen?.fact);
    const standing = row.standing(option);
    if (standing === "chosen") return this.choose(others);
    if (standing === "forced") return this.explain(`${row.name}: why ${option.label}?`, option.fact, others);
    // Only the bounds of a wide number are known, and nothing of the values beside a chosen one or after a stop.
    const isSure = (standing === "open" || standing === "proposed") && row.choice?.values;
    const answer = isSure ? undefined : await this.desk.call({ method: "evaluate", entries: others, text: `repair keeping ${option.fact}` });
    if (answer && !answer.record) return this.tell(row.name, failure(answer));
    const { drop = [], hopeless } = answer?.record ?? {};
    if (drop.length === 0 && !hopeless) return this.choose([...others, option.fact]);
    row.draw();
    const numbers = drop.map(entryNumber);
    const offer = hopeless || numbers.includes(-1) ? el("p", "No change to your choices would allow it.") : this.offer(option, others, numbers.map((i) => others[i]));
    return this.explain(`${row.name}: ${option.label} is ruled out`, option.denial, others, offer);
  }

  /** @type {(option: Option, entries: string[], dropped: string[]) => HTMLElement} */
  offer(option, entries, dropped) {
    const swapped = [...entries.filter((fact) => !dropped.includes(fact)), option.fact];
    return el("div.offer", el("p", "To have it, you would have to give up:"),
      el("ul", this.rows.filter((row) => row.optionAmong(dropped)).map((row) => el("li", `${row.name}: ${row.chosen?.label}`))),
      button("action.give-up", () => this.inTurn(() => this.choose(swapped)), `Give that up, and choose ${option.label}`));
  }

  /** @type {(title: string, fact: string, entries: string[], offer?: Child) => Promise<void>} */
  async explain(title, fact, entries, offer) {
    const answer = await this.consult(`why ${fact}`, entries);
    const blocks = answer.sections.flatMap((section) => section.blocks);
    // Where there are steps, the title has said what they show.
    const steps = blocks.filter(({ walkthrough }) => walkthrough);
    this.tell(title, offer, openable(steps.length > 0 ? steps : blocks, (followUp) => this.consult(`why ${fact}; ${followUp}`, entries)), failure(answer));
  }

  async complete() {
    const answer = await this.consult(this.desk.outline.objective ?? "solve");
    const solution = answer.record?.solutions?.[0];
    const open = solution ? this.rows.filter(({ choice }) => choice?.state === "open") : [];
    for (const row of open) {
      row.proposed = row.optionFor(solution?.[row.field.unknown]);
      row.draw();
    }
    const facts = open.flatMap(({ field, proposed }) => (proposed && !field.derived ? [proposed.fact] : []));
    this.tell("A completion", inWords(answer.sections), failure(answer), facts.length > 0 && [
      el("p", "Its values are marked ★."),
      button("action.accept", () => this.inTurn(() => this.choose([...this.entries, ...facts])), "Choose them all")]);
  }

  /** @type {(title: string, ...content: Child[]) => void} */
  tell(title, ...content) {
    if (!this.panel.contains(document.activeElement)) this.origin = document.activeElement;
    fill(this.panel, el("div.panel-head", el("h2", title), having(button("plain.dismiss", () => this.close(), "×"), { "aria-label": "Close" })), content);
    this.element.classList.add("telling");
    this.origin?.scrollIntoView({ block: "nearest" });
    this.panel.focus();
  }

  close() {
    if (this.panel.contains(document.activeElement) && this.origin instanceof HTMLElement) this.origin.focus();
    this.element.classList.remove("telling");
    fill(this.panel, el("div.guide",
      el("p", "Choose a value, and the form shows what follows from it."),
      el("p", having(el("span.option", "⇒ forced"), { "data-standing": "forced" }), " Click it to see why."),
      el("p", having(el("span.option", "✕ ", el("span", "ruled out")), { "data-standing": "out" }), " Click it to see why, and what you would have to give up."),
      introduction({ ...this.desk.outline, story: [] })));
  }
}

/**
 * An unknown with arguments has a section of its own.
 * @param {Field} field
 */
function groupOf({ unknown, symbol }) {
  return unknown === symbol ? "" : symbol;
}
