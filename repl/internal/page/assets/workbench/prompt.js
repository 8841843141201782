// @ts-check
// The line that questions are typed on. It remembers them, and what was being typed.

import { button, el, having } from "../dom.js";
import { kept } from "./storage.js";

const MOST_REMEMBERED = 100;

export class Prompt {
  /**
   * @param {string} key under which it is kept
   * @param {(text: string) => void} onEnter
   */
  constructor(key, onEnter) {
    this.key = key;
    this.onEnter = onEnter;
    const { typing, earlier } = kept.get(key, { typing: "", earlier: /** @type {string[]} */ ([]) });
    this.typing = typing;
    this.earlier = earlier;
    this.back = 0;
    this.area = having(el("textarea"), {
      rows: 1, "aria-label": "A question or a statement", placeholder: "Ask, or tell",
      spellcheck: false, autocapitalize: "off", autocomplete: "off", enterkeyhint: "send",
    });
    this.element = el("div.prompt", this.area, button("action", () => this.submit(), "Ask"));
    this.area.addEventListener("input", () => this.type(this.area.value));
    this.area.addEventListener("keydown", (event) => this.press(event));
    this.put(typing);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { value, selectionStart } = this.area;
    if (event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Enter") this.submit();
    else if (event.key === "ArrowUp" && !value.slice(0, selectionStart).includes("\n")) this.recall(1);
    else if (event.key === "ArrowDown" && !value.slice(selectionStart).includes("\n")) this.recall(-1);
    else return;
    event.preventDefault();
  }

  submit() {
    const text = this.area.value.trim();
    if (!text) return;
    this.earlier = [text, ...this.earlier.filter((other) => other !== text)].slice(0, MOST_REMEMBERED);
    this.type("");
    this.onEnter(text);
  }

  /** @param {number} steps */
  recall(steps) {
    this.back = Math.max(0, Math.min(this.earlier.length, this.back + steps));
    this.put(this.earlier[this.back - 1] ?? this.typing);
  }

  /** @param {string} typing */
  type(typing) {
    this.typing = typing;
    this.back = 0;
    kept.set(this.key, { typing, earlier: this.earlier });
    this.put(typing);
  }

  /** @param {string} text */
  put(text) {
    if (this.area.value !== text) this.area.value = text;
    this.area.rows = Math.min(6, text.split("\n").length);
  }
}
