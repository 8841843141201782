// An explanation, step by step: it keeps the present moment, and the board, the
// card and the lists in agreement with it.

class Walkthrough {
  constructor(data) {
    this.element = fromTemplate("walkthrough");
    this.timeline = new Timeline(data);
    this.board = new Board(this.timeline, (square) => this.pick(square));
    this.card = new Card(this.part(".card"), this);
    this.placePictures();
    this.placeControls();
    this.listClues();
    this.part(".outline").addEventListener("toggle", () => this.listSteps());
    players.set(this.element, (key) => this.press(key));
    const [start, first] = this.timeline.top;
    first.isOpen = data.opened && first.inner.length > 0;
    this.go(data.whole ? start : first);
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
    this.part(".outline").hidden = this.timeline.byNumber.size === 1;
  }

  // A click on a clue goes to the next step that uses it.
  listClues() {
    const { top, data } = this.timeline;
    const users = data.statements.map(() => []);
    for (const step of top) step.cites.forEach(({ statement }) => users[statement].push(step));
    this.clues = data.statements.slice(0, data.clues).map(({ text }, i) => {
      const next = () => users[i].find((step) => step.position > this.present.position) ?? users[i][0];
      return el("li", users[i].length > 0 ? button("clue", () => this.go(next()), text) : el("span.faint", text));
    });
    fill(this.part(".clues ol"), this.clues);
    this.part(".clues").hidden = this.clues.length === 0;
  }

  listSteps() {
    if (!this.part(".outline").open) return;
    const list = this.part(".outline ol");
    const moments = this.timeline.inOrder().filter((moment) => moment.number || moment.parent);
    fill(list, moments.map((moment) => {
      const item = el("li", this.line(moment));
      item.style.setProperty("--depth", this.timeline.ancestors(moment).length);
      return item;
    }));
    reveal(list, list.querySelector("[aria-current]"));
  }

  // line is a moment in brief, as a link to it.
  line(moment) {
    const link = button(`line.${moment.kind}.${moment.routine ? "routine" : ""}`, () => this.go(moment),
      moment.number && el("span.number", moment.number),
      el("span.text", moment.contradiction ? "a contradiction." : moment.words ?? moment.gist),
      moment.technique && !moment.routine && el("span.tag", moment.technique),
      moment.inner.length > 0 && el("span.tag", moment.isOpen ? "open" : "opens"));
    link.classList.toggle("unfolded", Boolean(moment.isOpen));
    if (moment === this.present) link.setAttribute("aria-current", "step");
    return link;
  }

  // reference is a step's number, as a link if the step is in this explanation.
  reference(number) {
    const step = this.timeline.byNumber.get(number);
    const link = step ? button("reference", () => this.go(step), number) : el("span.reference", number);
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
    this.go(step.isOpen ? step.inner[0] : step);
  }

  press(key) {
    const { present } = this;
    const enclosing = present.isOpen ? present : present.parent;
    if (key.toLowerCase() === "o" && present.inner.length > 0) this.toggle(present);
    else if (key === "Escape" && this.picked !== undefined) this.unpick();
    else if (key === "Escape" && enclosing) this.toggle(enclosing);
    else return this.stepper.press(key);
    return true;
  }

  pick(square) {
    const blank = this.board.blank[square];
    const story = this.timeline.about(square, blank, this.present);
    this.go(story.settled?.kind === "step" ? story.settled : this.present, square);
    fill(this.part(".why"), whyPanel(this, story, blank));
  }

  unpick() {
    this.go(this.present);
  }

  go(moment, picked) {
    const hadFocus = this.element.contains(document.activeElement);
    this.present = moment;
    this.picked = picked;
    for (const step of this.timeline.ancestors(moment)) step.isOpen = true;
    this.element.classList.toggle("supposing", Boolean(moment.parent));
    this.part(".why").hidden = picked === undefined;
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
    fill(this.part(".position"), label);
    this.stepper.show(position, label, { atStart: !this.neighbour(-1), atEnd: !this.neighbour(1) });
  }

  markClues() {
    const inUse = new Set(this.present.cites.map(({ statement }) => statement));
    this.clues.forEach((item, i) => item.classList.toggle("cited", inUse.has(i)));
    reveal(this.part(".clues ol"), this.part(".clues .cited"));
  }

  // A board that is too large for the window follows the step.
  followStep() {
    const square = this.part(".board td.picked") ?? this.part(".board td.derived") ?? this.part(".board td:is(.used, .supposed)");
    reveal(square?.closest("figure"), square);
    reveal(this.part(".board"), square);
  }
}
