// @ts-check
// The editor is a plain text area with invisible letters, over a coloured copy of its text.
// So selecting, undoing, input methods and screen readers are all the browser's own.

import { el, having } from "../dom.js";
import { highlight, marked } from "./highlight.js";

/** @import { Library, Mistake, Place } from "./protocol.js" */

export class Editor {
  /**
   * @param {Library | undefined} words
   * @param {(text: string) => void} onEdit
   */
  constructor(words, onEdit) {
    this.words = words;
    this.area = having(el("textarea"), { "aria-label": "The model", spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    this.copy = having(el("div.copy"), { "aria-hidden": true });
    this.element = el("div.editor", el("div.sheet", this.copy, this.area));
    /** @type {string[]} what each line of the copy was drawn from */
    this.drawn = [];
    this.area.addEventListener("input", () => onEdit(this.area.value));
    this.area.addEventListener("keydown", (event) => this.indent(event));
  }

  /** @type {(text: string, mistakes: Mistake[]) => void} */
  show(text, mistakes) {
    if (this.area.value !== text) {
      const { selectionStart, selectionEnd } = this.area;
      this.area.value = text;
      this.area.setSelectionRange(selectionStart, selectionEnd);
    }
    const lines = highlight(this.area.value, this.words);
    const faulty = new Set();
    for (const { span: [from, to] = [] } of mistakes) {
      const i = Math.min(from?.line, lines.length) - 1;
      if (!lines[i]) continue;
      lines[i] = marked(lines[i], from.column - 1, to.line === from.line ? to.column - 1 : Infinity);
      faulty.add(i);
    }
    this.redraw(lines.map((line, i) => JSON.stringify([line, faulty.has(i)])),
      (i) => el(faulty.has(i) ? "div.faulty" : "div", lines[i].map(([piece, kind]) => (kind ? el(`span.${kind}`, piece) : piece))));
  }

  /**
   * redraw replaces only the lines between those that are the same at the start and at the end.
   * @type {(wanted: string[], draw: (line: number) => HTMLElement) => void}
   */
  redraw(wanted, draw) {
    const { drawn, copy } = this;
    const most = Math.min(drawn.length, wanted.length);
    let [start, end] = [0, 0];
    while (start < most && drawn[start] === wanted[start]) start++;
    while (start + end < most && drawn.at(-1 - end) === wanted.at(-1 - end)) end++;
    for (const line of [...copy.children].slice(start, drawn.length - end)) line.remove();
    const fresh = document.createDocumentFragment();
    for (let i = start; i < wanted.length - end; i++) fresh.append(draw(i));
    copy.insertBefore(fresh, copy.children[start] ?? null);
    this.drawn = wanted;
  }

  /**
   * A new line starts where the last did. Only execCommand lets the browser undo that.
   * @param {KeyboardEvent} event
   */
  indent(event) {
    if (event.key !== "Enter" || event.ctrlKey || event.metaKey || event.isComposing) return;
    const before = this.area.value.slice(0, this.area.selectionStart);
    const margin = /^ +/.exec(before.slice(before.lastIndexOf("\n") + 1));
    if (margin && document.execCommand("insertText", false, `\n${margin[0]}`)) event.preventDefault();
  }

  /** @param {Place} place */
  goTo({ line, column }) {
    const lines = this.area.value.split("\n");
    const offset = [...lines.slice(0, line - 1), [...(lines[line - 1] ?? "")].slice(0, column - 1).join("")].join("\n").length;
    this.area.focus({ preventScroll: true });
    this.area.setSelectionRange(offset, offset);
    this.copy.children[line - 1]?.scrollIntoView({ block: "center" });
  }
}
