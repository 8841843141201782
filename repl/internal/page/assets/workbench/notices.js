// @ts-check
// What the person has to know whatever screen they are on, and why a request came to nothing.

import { button, el, fill, having } from "../dom.js";
import { withCommands } from "../results.js";

/** @import { Reply } from "./protocol.js" */

export class Notices {
  constructor() {
    this.element = having(el("div.notices"), { role: "alert" });
    /** @type {Map<string, { text: string, element: HTMLElement }>} */
    this.shown = new Map();
  }

  /**
   * show replaces any notice on the same topic. One that offers nothing to do can be closed.
   * @type {(topic: string, text: string, ...actions: HTMLElement[]) => void}
   */
  show(topic, text, ...actions) {
    if (this.shown.get(topic)?.text === text) return;
    this.clear(topic);
    const element = el("div.notice-bar");
    fill(element, el("p", withCommands(text)), actions.length > 0 ? actions : button("plain", () => element.remove(), "Close"));
    this.shown.set(topic, { text, element });
    this.element.append(element);
  }

  /** @param {string} topic */
  clear(topic) {
    this.shown.get(topic)?.element.remove();
    this.shown.delete(topic);
  }
}

/**
 * @param {Reply} reply
 * @param {() => unknown} [retry] for a request that the screen cannot do without
 */
export function failure({ mistakes = [], stopped }, retry) {
  return [
    stopped && el("p.notice.stopped", "Stopped."),
    mistakes.map(({ text }) => el("pre.mistake", text)),
    retry && button("plain", retry, "Try again"),
  ];
}
