// An explanation, step by step: it keeps the present moment, and the board, the
// card and the lists in agreement with it.

import { addressed, followAddress, setAddress } from "./address.js";
import { Board } from "./board.js";
import { Card } from "./card.js";
import { button, el, fill, reveal } from "./dom.js";
import { walkthroughFrame } from "./frame.js";
import { players, Stepper } from "./stepper.js";
import { isSupposed, Timeline } from "./timeline.js";
import { whyPanel } from "./why.js";

export class Walkthrough {
  // name is what the page's address calls its place. A live page has workOut, which puts a question about it to the engine.
  constructor(data, name, workOut) {
    this.workOut = workOut;
    this.name = name;
    this.element = walkthroughFrame();
    this.timeline = new Timeline(data);
    this.board = new Board(this.timeline, (square) => this.pick(square));
    this.card = new Card(this.part(".card"), this);
    this.placePictures();
    this.placeControls();
    this.listClues();
    this.part(".outline").addEventListener("toggle", () => this.listSteps());
    players.set(this.element, (key) => this.press(key));
    this.part(".leave").addEventListener("click", () => this.toggle(this.present.parent));
    followAddress(this.element, name, { follow: () => this.follow(), reveal: () => this.keepInSight() });
    this.follow();
  }

  // follow goes to the place in the page's address.
  follow() {
    const { top, all, data } = this.timeline;
    const [address, square] = (addressed(this.name) ?? "").split("-square-");
    const moment = all.find((candidate) => candidate.address === address) ?? (data.whole ? top[0] : top.slice(1).find((step) => !this.skips(step)));
    const picked = /^\d+$/.test(square) && this.board.squares[square] ? Number(square) : undefined;
    if (moment === this.present && picked === this.picked) return;
    for (const step of all) step.isOpen = false;
    top[1].isOpen = data.opened && top[1].inner.length > 0;
    this.show(moment, picked);
    if (this.element.checkVisibility()) this.keepInSight();
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  // Where there are grids, tables of words only sum them up, and stand aside.
  placePictures() {
    const { pictures } = this.board;
    const hasGrid = pictures.some((picture) => picture.compact);
    for (const picture of pictures) this.part(hasGrid && !picture.compact ? ".aside" : ".board").append(picture.element);
  }

  placeControls() {
    const { top, data } = this.timeline;
    this.stepper = new Stepper(this, top.length - 1);
    this.stepper.drawProfile(top.map(({ cost = 0 }) => cost));
    this.part(".controls").prepend(this.stepper.element);
    const canSkip = data.steps.some((step) => step.routine) && data.steps.some((step) => !step.routine);
    this.part(".skip").hidden = !canSkip;
    this.skip = this.part(".skip input");
    this.skip.checked = canSkip && data.folds;
    this.skip.addEventListener("change", () => this.go(this.present));
    this.part(".legend .nested").hidden = data.steps.every((step) => step.cases.length === 0);
    this.part(".legend .patterned").hidden = data.steps.every((step) => !step.pattern && !step.arrows);
    this.part(".outline").hidden = this.timeline.byNumber.size === 1 || (data.argued && data.steps.length === 1);
    this.element.classList.toggle("argued", data.argued);
  }

  // A click on a clue goes to the next step that uses it.
  listClues() {
    const { top, data } = this.timeline;
    const users = data.statements.map(() => []);
    for (const step of top) {
      for (const { statement } of step.cites) users[statement].push(step);
    }
    this.clues = data.statements.slice(0, data.clues).map(({ text }, i) => {
      const next = () => users[i].find((step) => step.position > this.present.position) ?? users[i][0];
      return el("li", users[i].length > 0 ? button("clue", () => this.jump(next()), text) : el("span.faint", text));
    });
    fill(this.part(".clues ol"), this.clues);
    this.part(".clues").hidden = this.clues.length === 0;
  }

  listSteps() {
    if (!this.part(".outline").open) return;
    const list = this.part(".outline ol");
    const moments = this.timeline.inOrder().filter((moment) => moment.number || moment.kind === "supposition");
    fill(list, moments.map((moment) => {
      const item = el("li", this.line(moment));
      item.style.setProperty("--depth", this.timeline.ancestors(moment).length);
      return item;
    }));
    reveal(list, list.querySelector("[aria-current]"));
  }

  // line is a moment in brief, as a link to it.
  line(moment) {
    const link = button(`line.${moment.kind}.${moment.routine ? "routine" : ""}`, () => this.jump(moment),
      moment.number && el("span.number", moment.number),
      el("span.text", moment.contradiction ? moment.gist || "a contradiction." : moment.words ?? moment.gist ?? `The end of step ${moment.parent.number}`),
      moment.technique && !moment.routine && el("span.tag", moment.technique),
      (moment.inner.length > 0 || (moment.deeper && this.workOut)) && el("span.tag", moment.isOpen ? "open" : "opens"));
    link.classList.toggle("unfolded", Boolean(moment.isOpen));
    if (moment === this.present) link.setAttribute("aria-current", "step");
    return link;
  }

  // reference is a step's number, as a link if the step is in this explanation.
  reference(number) {
    const step = this.timeline.byNumber.get(number);
    const link = step ? button("reference", () => this.jump(step), number) : el("span.reference", number);
    link.title = `Step ${number}`;
    return link;
  }

  // The last step of an answer is the answer, however routine.
  skips(moment) {
    return this.skip.checked && moment.routine && !moment.parent && moment !== this.timeline.top.at(-1);
  }

  // skippedBefore lists the routine steps that are passed over on the way to a moment.
  skippedBefore(moment) {
    const skipped = [];
    if (moment.parent || this.skips(moment)) return skipped;
    for (let past = moment.before; past && this.skips(past); past = past.before) skipped.unshift(past);
    return skipped;
  }

  seek(position) {
    this.go(this.timeline.top[position]);
  }

  move(direction) {
    const next = this.neighbour(direction);
    if (next) this.go(next);
  }

  neighbour(direction) {
    const stops = this.timeline.inOrder().filter((moment) => moment === this.present || !this.skips(moment));
    return stops[stops.indexOf(this.present) + direction];
  }

  toggle(step) {
    step.isOpen = !step.isOpen;
    this.jump(step.isOpen ? step.inner[0] : step);
  }

  press(key) {
    const { present } = this;
    const enclosing = present.isOpen ? present : present.parent;
    if (key.toLowerCase() === "o" && present.inner.length > 0) this.toggle(present);
    else if (key.toLowerCase() === "o" && present.deeper && this.workOut) this.workOut(`why step ${present.number}`);
    else if (key === "Escape" && this.picked !== undefined) this.unpick();
    else if (key === "Escape" && enclosing) this.toggle(enclosing);
    else return this.stepper.press(key);
    return true;
  }

  storyOf(square) {
    return this.timeline.about(square, this.board.blank[square], this.present);
  }

  pick(square) {
    const { settled } = this.storyOf(square);
    this.jump(settled?.kind === "step" ? settled : this.present, square);
  }

  unpick() {
    this.go(this.present);
  }

  // The browser's Back undoes a jump, but does not retrace each step along the way.
  jump(moment, picked) {
    this.go(moment, picked, true);
  }

  go(moment, picked, isJump = false) {
    this.show(moment, picked);
    setAddress({ [this.name]: picked === undefined ? moment.address : `${moment.address}-square-${picked}` }, isJump);
    this.keepInSight();
  }

  // In one column, the board, the buttons and the card are made to fit the window together.
  keepInSight() {
    const board = this.part(".board");
    if (getComputedStyle(this.element).display === "flex") (board.checkVisibility() ? board : this.part(".controls")).scrollIntoView();
    this.part(".card").scrollIntoView({ block: "nearest" });
  }

  show(moment, picked) {
    const hadFocus = this.element.contains(document.activeElement);
    this.present = moment;
    this.picked = picked;
    for (const step of this.timeline.ancestors(moment)) step.isOpen = true;
    this.element.classList.toggle("supposing", isSupposed(moment));
    this.part(".why").hidden = picked === undefined;
    if (picked !== undefined) fill(this.part(".why"), whyPanel(this, this.storyOf(picked), this.board.blank[picked]));
    this.board.draw(moment, picked);
    this.card.show(moment);
    this.showPosition();
    this.markClues();
    this.followStep();
    this.listSteps();
    // The button that led here may be gone.
    if (hadFocus && !document.activeElement.closest(".player :not(.why, .why *)")) this.part(".card").focus({ preventScroll: true });
  }

  showPosition() {
    const { top, data } = this.timeline;
    const { kind, position, number } = top[this.present.position];
    const count = data.opened ? "" : ` of ${data.steps.length}`;
    const label = { start: "Start", end: "End", step: `Step ${number}${count}` }[kind];
    const { parent } = this.present;
    fill(this.part(".position"), label);
    fill(this.part(".leave"), parent && `↑ Back to step ${parent.number}`).hidden = !parent;
    this.stepper.show(position, label, { atStart: !this.neighbour(-1), atEnd: !this.neighbour(1) });
  }

  markClues() {
    const inUse = new Set(this.present.cites.map(({ statement }) => statement));
    for (const [i, item] of this.clues.entries()) item.classList.toggle("cited", inUse.has(i));
    reveal(this.part(".clues ol"), this.part(".clues .cited"));
  }

  // A board that is too large for the window follows the step.
  followStep() {
    const square = this.part(".board td.picked") ?? this.part(".board td.derived") ?? this.part(".board td:is(.used, .supposed)");
    reveal(square?.closest("figure"), square);
    reveal(this.part(".board"), square);
  }
}
