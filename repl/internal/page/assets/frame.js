// @ts-check
// The empty frames that a stepper and a walkthrough fill.

import { el, having, shape } from "./dom.js";

export const COST_MEANS = "A step's cost says how much it asks of you. A plain step adds up what it uses: as a rule 1 for a fact, " +
  "60 for a rule and 100 for a clue. A named technique has a cost of its own. The cheapest step always comes next.";
const DIFFICULTY_MEANS = "A puzzle's level is that of its hardest step, and says what you must know. Its rating says how long the work will take.";

export function stepperFrame() {
  /** @type {(name: string, label: string, key: string, d: string) => HTMLElement} */
  const arrow = (name, label, key, d) =>
    having(el(`button.${name}`, shape("svg", { viewBox: "0 0 16 16" }, shape("path", { d }))), { "aria-label": label, title: `${label} (${key})` });
  return el("div.stepper",
    arrow("first", "First", "Home", "M4 3v10M12 3 7 8l5 5"),
    arrow("previous", "Previous", "←", "M10.5 3 5.5 8l5 5"),
    el("div.track",
      shape("svg", { class: "profile", preserveAspectRatio: "none", "aria-hidden": true }, shape("path", {})),
      having(el("input"), { type: "range", min: 0, "aria-label": "Step" })),
    arrow("next", "Next", "→", "m5.5 3 5 5-5 5"),
    arrow("last", "Last", "End", "M12 3v10M4 3l5 5-5 5"));
}

export function walkthroughFrame() {
  /** @type {(name: string, summary: string) => HTMLElement} */
  const list = (name, summary) => having(el(`details.${name}`, el("summary", summary), el("ol")), { open: "" });
  /** @param {string} name */
  const key = (name) => el("kbd", name);
  return having(el("div.walkthrough.player",
    el("div.stage", el("div.pictures.board"), legend(), el("div.pictures.aside")),
    el("div.story",
      el("div.controls", el("div.status",
        el("span.position"), el("button.leave"),
        el("label.skip", having(el("input"), { type: "checkbox" }), " Skip routine steps"))),
      having(el("div.why"), { "aria-live": "polite" }),
      having(el("div.card"), { tabindex: -1, "aria-live": "polite" }),
      list("clues", "Clues"),
      list("outline", "All steps"),
      el("details.meanings", el("summary", "What cost and difficulty mean"), el("p", COST_MEANS), el("p", DIFFICULTY_MEANS)),
      el("p.keys.faint", key("←"), " ", key("→"), " step · ", key("O"), " open a step · ", key("Esc"), " close it",
        el("span.on-board", " · ", key("Tab"), " to the board, then arrows and ", key("Enter"), " ask why")))), { tabindex: -1 });
}

function legend() {
  return having(el("ul.legend",
    el("li", el("i.cited"), "clue or rule"),
    el("li", el("i.used"), "fact used"),
    el("li.patterned", el("i.pattern"), "pattern"),
    el("li", el("i.derived"), "fact derived"),
    el("li.nested", el("i.supposed"), "supposed")), { "aria-label": "Legend" });
}

/**
 * howToOpen stands where there is no engine to work something out.
 * @param {string} question
 */
export function howToOpen(question) {
  return el("p.faint.unopened", "To see its steps, put ", el("code", question), " right after this question and run the model again.");
}
