// The pictures of an explanation, drawn at one moment of it.

class Board {
  // onPick is called with the number of a square that is clicked, or chosen by keyboard.
  constructor(timeline, onPick) {
    this.timeline = timeline;
    this.data = timeline.data;
    this.squares = [];
    const texts = this.textsToCome();
    this.pictures = this.data.pictures.map((data) => {
      const picture = new Picture(data, (n) => texts[this.squares.length + n]);
      this.squares = this.squares.concat(picture.squares);
      return picture;
    });
    this.blank = this.squares.map((square) => square.look);
    this.squares.forEach((square, number) => {
      square.number = number;
      square.element.classList.toggle("fixed", !square.look.open);
      square.candidates = this.candidatesOf(number);
    });
    for (const picture of this.pictures) this.makePickable(picture, onPick);
    this.arrows = new Arrows(this.pictures.map((picture) => picture.element));
  }

  candidatesOf(square) {
    return this.data.candidates[this.data.candidatesOf[square]] ?? [];
  }

  textsToCome() {
    const texts = this.data.candidatesOf.map((_, square) => new Set(this.candidatesOf(square)));
    for (const { square, text } of this.timeline.all.flatMap((moment) => moment.changes)) {
      if (text) texts[square].add(text);
    }
    return texts;
  }

  // One square of a picture takes the Tab key, and the arrows move that on.
  makePickable(picture, onPick) {
    const pickable = picture.squares.filter((square) => square.look.open || !square.look.heading);
    picture.table.setAttribute("role", "grid");
    for (const square of pickable) {
      const { element } = square;
      element.tabIndex = square === pickable[0] ? 0 : -1;
      // A click leaves the focus alone, so that the arrows go on stepping.
      element.addEventListener("mousedown", (event) => event.preventDefault());
      element.addEventListener("click", () => onPick(square.number));
      element.addEventListener("keydown", (event) => {
        const heading = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
        if (heading) this.moveFocus(picture, square, heading);
        else if (event.key === "Enter" || event.key === " ") onPick(square.number);
        else return;
        event.preventDefault();
      });
    }
  }

  moveFocus(picture, from, [down, right]) {
    const distance = (square) => (square.row - from.row) * down + (square.column - from.column) * right;
    const inLine = (square) => (down ? square.column === from.column : square.row === from.row);
    const [to] = picture.squares
      .filter((square) => inLine(square) && distance(square) > 0 && square.element.hasAttribute("tabindex"))
      .sort((a, b) => distance(a) - distance(b));
    if (!to) return;
    from.element.tabIndex = -1;
    to.element.tabIndex = 0;
    to.element.focus();
  }

  draw(moment, picked) {
    const looks = [...this.blank];
    const markings = this.squares.map(() => ({ roles: [], candidateRoles: {} }));
    const history = this.timeline.history(moment);
    for (const past of history) {
      for (const change of past.changes) {
        looks[change.square] = change;
        markings[change.square].roles = [past.kind === "start" ? "given" : past.parent ? "tentative" : "found"];
      }
    }
    for (const past of history) {
      if (past.kind === "supposition") this.markFacts(markings, past.learns, "supposed");
    }
    if (moment.kind === "step") this.markStep(markings, moment);
    markings[picked]?.roles.push("picked");
    this.squares.forEach((square, number) => square.draw(looks[number], markings[number]));
    for (const picture of this.pictures) picture.drawBorders();
    this.arrows.show(moment.arrows.map(({ from, to }) => ({ from: this.endOf(from), to: this.endOf(to) })).filter(({ from, to }) => from && to));
  }

  // endOf gives where an arrow meets a fact: at its pencil mark, or else at its square.
  endOf(index) {
    const { spots = [], denies } = this.data.facts[index];
    const { square, candidate } = spots.at(-1) ?? {};
    const element = this.squares[square]?.element;
    return element && { element: element.querySelector(".pencil")?.children[candidate] ?? element, denies };
  }

  // A pattern is made of what is still possible, so it stands in for the facts that rule the rest out.
  markStep(markings, step) {
    const pattern = [...step.pattern, ...step.arrows.flatMap(({ from, to }) => [from, to])];
    if (step.arrows.length === 0) {
      for (const square of step.cites.flatMap(({ squares = [] }) => squares)) markings[square].roles.push("cited");
    }
    if (pattern.length > 0) this.markFacts(markings, pattern, "pattern");
    else this.markFacts(markings, step.facts, "used");
    this.markFacts(markings, step.learns, "derived");
    for (const { square } of step.changes) markings[square].roles.push("derived");
  }

  markFacts(markings, facts, role) {
    for (const { spots = [], denies } of facts.map((index) => this.data.facts[index])) {
      for (const { square, candidate } of spots) {
        markings[square].roles.push(role);
        if (candidate >= 0) markings[square].candidateRoles[candidate] = denies ? `${role}.struck` : role;
      }
    }
  }
}
