// @ts-check
// The sign that an engine is at work, with the button that stops it.

import { button, el, fill, having } from "../dom.js";
import { Engine } from "./engine.js";

// In milliseconds. Work that is quicker than this shows no sign, so that clicks do not make the page flicker.
const NOTICEABLE = 250;

export class Activity {
  constructor() {
    /** @type {Engine[]} */
    this.engines = [];
    this.task = el("span.task");
    this.bar = having(el("progress"), { "aria-label": "Progress" });
    this.element = having(el("div.activity", this.bar, this.task, button("action.stop", () => this.stop(), "Stop ", el("kbd", "Esc"))), { hidden: "" });
    this.timer = 0;
  }

  get isShown() {
    return !this.element.hidden;
  }

  /** @param {import("./protocol.js").Transport} transport */
  engine(transport) {
    const engine = new Engine(transport, () => this.show());
    this.engines.push(engine);
    return engine;
  }

  stop() {
    for (const engine of this.engines) engine.stop();
  }

  show() {
    const busy = this.engines.find(({ waiting }) => waiting > 0);
    having(document.body, { "aria-busy": Boolean(busy) });
    if (!busy) {
      clearTimeout(this.timer);
      this.timer = 0;
      this.element.hidden = true;
      return;
    }
    this.timer ||= setTimeout(() => this.element.removeAttribute("hidden"), NOTICEABLE);
    const { task = "working", done = 0, total = 0 } = busy.progress ?? {};
    fill(this.task, `${task}…`);
    if (total > 0) this.bar.value = done / total;
    else this.bar.removeAttribute("value");
  }
}
