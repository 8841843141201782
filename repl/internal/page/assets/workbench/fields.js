// @ts-check
// One line of a form: an unknown, and where each of its values stands.

import { button, el, fill, having } from "../dom.js";

/** @import { Choice, Field, Option } from "./protocol.js" */
/** @typedef {"open" | "chosen" | "forced" | "out" | "other" | "proposed"} Standing */

// With more values than this, a field is a list to choose from.
const MOST_BUTTONS = 12;

/** Each standing has a sign as well as a colour, and words for those who see neither. */
const SIGNS = { open: "", other: "", chosen: "✓ ", forced: "⇒ ", out: "✕ ", proposed: "★ " };
const WORDS = { open: "", other: "", chosen: "chosen", forced: "forced", out: "ruled out", proposed: "proposed" };

export class FieldRow {
  /**
   * @param {Field} field
   * @param {(row: FieldRow, option: Option) => void} onPick
   */
  constructor(field, onPick) {
    this.field = field;
    this.name = field.words ?? field.unknown;
    /** @type {Choice | undefined} */
    this.choice = undefined;
    /** @type {Option | undefined} */
    this.chosen = undefined;
    /** @type {Option | undefined} */
    this.proposed = undefined;
    this.isChanged = false; // by the last choice
    this.drawn = "";

    /** @param {Option | undefined} option */
    const pick = (option) => option && onPick(this, option);
    const { options = [], bounds } = field;
    this.keys = options.length <= MOST_BUTTONS ? options.map((option) => button("option", () => pick(option))) : [];
    this.state = button("state", () => pick(this.chosen ?? this.forced));
    if (bounds) {
      const input = having(el("input"), { type: "number", min: bounds[0], max: bounds[1], "aria-label": this.name });
      input.addEventListener("change", () => input.reportValidity() && pick(input.value ? this.optionFor(input.valueAsNumber) : this.chosen));
      this.input = input;
    } else if (this.keys.length === 0) {
      const select = having(el("select"), { "aria-label": this.name });
      select.addEventListener("change", () => pick(options[select.selectedIndex - 1] ?? this.chosen));
      this.select = select;
    }
    this.element = having(el("div.field", el("span.name", this.name), el("span.options", this.keys, this.input, this.select), this.state),
      { role: "group", "aria-label": this.name, "data-unknown": field.unknown });
  }

  /** @type {(value: unknown) => Option | undefined} */
  optionFor(value) {
    const { unknown, options } = this.field;
    if (options) return options.find((option) => JSON.stringify(option.value) === JSON.stringify(value));
    return { value, source: `${value}`, label: `${value}`, fact: `${unknown} = ${value}`, denial: `${unknown} != ${value}` };
  }

  /** @param {string[]} entries */
  optionAmong(entries) {
    const { unknown, options } = this.field;
    if (options) return options.find(({ fact }) => entries.includes(fact));
    const typed = entries.find((fact) => fact.startsWith(`${unknown} = `));
    return typed === undefined ? undefined : this.optionFor(Number(typed.slice(`${unknown} = `.length)));
  }

  get forced() {
    const { choice, field } = this;
    if (!choice || choice.state === "open") return undefined;
    return field.options ? field.options.find((option) => this.isLeft(option)) : this.optionFor(choice.low);
  }

  /** @param {Option} option */
  isLeft({ source, value }) {
    const { values, low, high } = this.choice ?? {};
    if (values) return values.includes(source) || this.field.options?.length === 1;
    return Number(value) >= (low ?? -Infinity) && Number(value) <= (high ?? Infinity);
  }

  /** @type {(option: Option) => Standing} */
  standing(option) {
    if (this.chosen) return option.fact === this.chosen.fact ? "chosen" : "other";
    if (!this.isLeft(option)) return "out";
    if (this.forced) return "forced";
    return option.fact === this.proposed?.fact ? "proposed" : "open";
  }

  /** @type {(choice: Choice | undefined, entries: string[]) => void} */
  update(choice, entries) {
    const chosen = this.optionAmong(entries);
    /** @param {Choice | undefined} some */
    const left = (some) => String([some?.values, some?.low, some?.high]);
    this.isChanged = Boolean(this.choice && !chosen && !this.chosen) && left(choice) !== left(this.choice);
    Object.assign(this, { choice, chosen, proposed: undefined });
    this.draw();
  }

  draw() {
    const { field: { options = [] }, choice, chosen, forced, proposed, isChanged, input, select } = this;
    const picture = JSON.stringify([choice, chosen, proposed, isChanged]);
    if (picture === this.drawn && this.keys.length > 0) return;
    this.drawn = picture;
    this.element.classList.toggle("changed", isChanged);
    for (const [i, key] of this.keys.entries()) {
      const standing = this.standing(options[i]);
      fill(key, SIGNS[standing], el("span", options[i].label));
      having(key, { "data-standing": standing, "aria-label": `${options[i].label} ${WORDS[standing]}`.trim() });
    }
    const shown = chosen ?? forced ?? proposed;
    if (select) {
      fill(select, el("option", "—"), options.map((option) => el("option", SIGNS[this.standing(option)], option.label)));
      select.selectedIndex = shown ? options.indexOf(shown) + 1 : 0;
    }
    if (input) {
      input.value = shown?.label ?? "";
      input.placeholder = `${choice?.low ?? input.min} to ${choice?.high ?? input.max}`;
    }
    fill(this.state, chosen ? "take back" : forced && "forced · why?").hidden = !chosen && !forced;
  }
}
