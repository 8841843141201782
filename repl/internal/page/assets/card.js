// The words of the present moment. Of an open step, only the moment being read
// is told in full; the others are a line each, so that it all stays near the board.

import { button, el, fill, having, plural, reveal, separated } from "./dom.js";
import { COST_MEANS, howToOpen } from "./frame.js";
import { stillPictures } from "./picture.js";

export class Card {
  constructor(element, walkthrough) {
    this.element = element;
    this.walkthrough = walkthrough;
    this.timeline = walkthrough.timeline;
    this.data = walkthrough.timeline.data;
  }

  show(present) {
    this.present = present;
    this.path = new Set(this.timeline.history(present));
    fill(this.element, this.skipped(this.walkthrough.skippedBefore(present)), this.branch(this.timeline.top[present.position]));
    reveal(this.element, this.element.querySelector(".present"));
  }

  // skipped accounts for what has appeared on the board since the last step that was shown.
  skipped(steps) {
    const ends = [...new Set([steps[0], steps.at(-1)])];
    return steps.length > 0 && el("p.skipped.faint", `After routine step${steps.length > 1 ? "s" : ""} `,
      separated(ends.map((step) => this.walkthrough.reference(step.number)), " to "), ":");
  }

  branch(moment) {
    return [
      moment === this.present ? el(`div.present.${moment.kind}`, this.inFull(moment)) : this.inBrief(moment),
      moment.isOpen && el("div.inner", moment.inner.map((inner) => this.branch(inner))),
    ];
  }

  // A phone has room only for the suppositions that are in force.
  inBrief(moment) {
    const line = this.walkthrough.line(moment);
    line.classList.toggle("in-force", moment.kind === "supposition" && this.path.has(moment));
    return line;
  }

  inFull(moment) {
    switch (moment.kind) {
      case "start":
        return this.start(moment);
      case "end":
        return [el("h3", "The end"), el("p", "This is what the steps come to. ", this.invitation())];
      case "supposition":
        return el("p.claim.supposed", moment.words);
      case "ending":
        return this.ending(moment.parent);
      default:
        return this.step(moment);
    }
  }

  start({ learns }) {
    const known = learns.length === 0 ? "Nothing is known yet" : `We start from ${plural(learns.length, "fact")}`;
    return [
      el("h3", "The start"),
      el("p", `${known}, with ${plural(this.data.steps.length, "step")} to go. `, this.invitation()),
      button("action", () => this.walkthrough.move(1), "Begin"),
    ];
  }

  invitation() {
    return this.data.pictures.length > 0 && "Pick any square to see why it turns out as it does.";
  }

  step(step) {
    return [
      el("h3", `Step ${step.number}`,
        having(el("span.tag.cost", `cost ${step.cost}`), { title: COST_MEANS }),
        step.routine && el("span.tag", "routine"),
        step.unproved && el("span.tag.notice", "not proved the simplest")),
      step.lines.map((line) => this.line(line, step)),
      step.charts && stillPictures(step.charts),
      step.idea && el("p.idea.faint", step.idea),
      this.opener(step),
    ];
  }

  line({ role, text, kind, at, from = [] }, step) {
    const tone = role === "conclusion" ? (step.contradiction ? "contradiction" : "derived") : "";
    return el(`p.claim.${role}.${tone}.${kind ? `kind-${kind}` : ""}`,
      kind && el("span.at", at ? `${kind} · ${at}` : kind), el("span.text", text),
      from.map((number) => [" ", this.walkthrough.reference(number)]));
  }

  ending(step) {
    return [
      el("h3", `The end of step ${step.number}`),
      el(`p.claim.conclusion.${step.contradiction ? "contradiction" : "derived"}`, step.outcome ?? step.gist),
      button("action.return", () => this.walkthrough.toggle(step), `Back to step ${step.number}`),
    ];
  }

  opener(step) {
    const { workOut } = this.walkthrough;
    const more = step.deeper && (workOut
      ? button("action.deeper", () => workOut(`why step ${step.number}`), step.inner.length > 0 ? "Work out the rest" : "Open this step")
      : howToOpen(`why step ${step.number}`));
    if (step.inner.length === 0) return more;
    const toggle = button("action.opener", () => this.walkthrough.toggle(step), step.isOpen ? "Close this step" : "Open this step");
    toggle.setAttribute("aria-expanded", String(Boolean(step.isOpen)));
    return [toggle, " ", more];
  }
}
