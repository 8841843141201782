// The pictures of an explanation, drawn at one moment of it.

import { Arrows } from "./arrows.js";
import { makePickable } from "./picking.js";
import { Picture } from "./picture.js";
import { isSupposed } from "./timeline.js";

export class Board {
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
      square.element.classList.toggle("fixed", !square.look.open);
      square.candidates = this.candidatesOf(number);
    });
    for (const picture of this.pictures) {
      makePickable(picture, picture.squares.filter(({ look, isFigure }) => look.open || !(look.heading || isFigure)), (square) => onPick(this.squares.indexOf(square)));
    }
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

  draw(moment, picked) {
    const looks = [...this.blank];
    const markings = this.squares.map(() => ({ roles: [], candidateRoles: {} }));
    const history = this.timeline.history(moment);
    for (const past of history) {
      for (const change of past.changes) {
        looks[change.square] = change;
        markings[change.square].roles = [past.kind === "start" ? "given" : isSupposed(past) ? "tentative" : "found"];
      }
    }
    for (const past of history) {
      if (past.kind === "supposition") this.markFacts(markings, past.learns, "supposed");
    }
    if (moment.kind === "step" || moment.kind === "ending") this.markStep(markings, moment);
    markings[picked]?.roles.push("picked");
    for (const [number, square] of this.squares.entries()) square.draw(looks[number], markings[number]);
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
