// A sequence of pictures with captions.

import { el, fill } from "./dom.js";
import { Picture } from "./picture.js";
import { players, Stepper } from "./stepper.js";

export class Film {
  constructor({ title, frames }) {
    this.frames = frames;
    this.stepper = new Stepper(this, frames.length - 1);
    this.screen = el("div.pictures");
    this.caption = el("p.caption");
    this.caption.setAttribute("aria-live", "polite");
    this.element = el("div.film.player", title && el("h3", title), this.stepper.element, this.caption, this.screen);
    this.element.tabIndex = -1;
    players.set(this.element, (key) => this.stepper.press(key));
    this.seek(0);
  }

  move(direction) {
    if (this.frames[this.position + direction]) this.seek(this.position + direction);
  }

  seek(position) {
    this.position = position;
    const last = this.frames.length - 1;
    const { caption, pictures } = this.frames[position];
    const label = `${position} of ${last}`;
    this.stepper.show(position, label, { atStart: position === 0, atEnd: position === last });
    fill(this.caption, el("span.faint", label), " ", caption);
    fill(this.screen, pictures.map((data, i) => this.marked(new Picture(data), this.frames[position - 1]?.pictures[i]).element));
  }

  // marked shows which squares differ from the picture before.
  marked(picture, before) {
    for (const square of before ? picture.squares : []) {
      const same = JSON.stringify(square.look) === JSON.stringify(before.rows[square.row]?.[square.column]);
      if (!same) square.draw(square.look, { roles: ["derived"] });
    }
    return picture;
  }
}
