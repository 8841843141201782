// @ts-check
// An explanation that takes the place of a board for a while. It is in the address, so Back returns to the board.

import { addressed, followAddress, setAddress } from "../address.js";
import { button, el, fill } from "../dom.js";
import { resultBlocks } from "../results.js";

/** @import { Child, Section } from "../data.js" */

export class Reason {
  /**
   * @param {HTMLElement} board what it hides
   * @param {string} way the words on the button that leads back
   */
  constructor(board, way) {
    this.board = board;
    this.back = button("plain.back", () => this.leave(), `← ${way}`);
    this.element = el("div.reason-view");
    this.element.hidden = true;
    /** @type {Element | null} */
    this.origin = null;
    followAddress(this.element, "reason", { follow: () => this.follow(), reveal: () => {} });
    // A reload brings the board back, but not the explanation.
    setAddress({ reason: null, step: null });
  }

  /** @type {(draw: () => Child, ...actions: Child[]) => void} */
  show(draw, ...actions) {
    this.origin = document.activeElement;
    setAddress({ reason: "open", step: null }, true);
    fill(this.element, el("div.tools", this.back, actions), el("section", draw()));
    this.follow();
    this.back.focus();
  }

  leave() {
    setAddress({ reason: null, step: null }, true);
    this.follow();
  }

  follow() {
    const isOpen = addressed("reason") !== null && this.element.hasChildNodes();
    if (isOpen === this.board.hidden) return;
    this.board.hidden = isOpen;
    this.element.hidden = !isOpen;
    if (!isOpen && this.origin instanceof HTMLElement) this.origin.focus();
  }
}

/**
 * inWords draws what some sections say, without their pictures or their advice on what to type.
 * @param {Section[]} sections
 */
export function inWords(sections) {
  return sections.map(({ blocks }) => resultBlocks(blocks.filter(({ sentence, lines }) => lines || (sentence && sentence.tone !== "faint"))));
}
