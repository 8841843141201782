// @ts-check
// The file that `thus web` was given: saving it, and noticing when another editor does.

import { button } from "../dom.js";
import { FILE, isChanged } from "./documents.js";
import { reach } from "./served.js";

/** @import { Workbench } from "./workbench.js" */

// In milliseconds.
const LOOK_INTERVAL = 1000;

export class WatchedFile {
  /** @param {Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    this.text = "";
    /** @type {Promise<void>} a look that overtook a save would take old text for a change */
    this.turn = Promise.resolve();
  }

  async watch() {
    if (!document.hidden || !this.bench.draft) await this.exchange();
    setTimeout(() => this.watch(), LOOK_INTERVAL);
  }

  save() {
    return this.exchange(true);
  }

  exchange(saving = false) {
    this.turn = this.turn.then(async () => {
      const draft = this.draft();
      const topic = saving ? "save" : "read";
      const sent = draft?.model.text;
      try {
        const response = await reach("file", saving ? { method: "PUT", body: JSON.stringify({ text: sent, base: draft?.base }) } : {});
        /** @type {{ text: string }} */
        const { text } = await response.json();
        this.text = text;
        this.bench.notices.clear(topic);
        if (saving && response.ok) this.adopt(this.draft()?.model.text === sent ? text : undefined);
        this.reconcile();
      } catch (failure) {
        this.bench.notices.show(topic, failure instanceof Error ? failure.message : "");
      }
    });
    return this.turn;
  }

  draft() {
    const { draft, documents } = this.bench;
    return draft?.id === FILE ? draft : documents.find(FILE, this.text);
  }

  // The file's new text takes the place of a draft with no changes. Otherwise the person chooses, and the other is kept too.
  reconcile() {
    const draft = this.draft();
    if (!draft || draft.base === this.text) {
      this.bench.notices.clear("clash");
    } else if (!isChanged(draft) || draft.model.text === this.text) {
      this.adopt(this.text);
    } else {
      this.bench.notices.show("clash", `${draft.model.name} was changed elsewhere while you had changes here. The version that you leave is kept under Open.`,
        button("plain.keep-mine", () => this.settle(true), "Keep mine"),
        button("plain.take-theirs", () => this.settle(false), "Take the file's"));
    }
  }

  /** @param {boolean} keepMine */
  settle(keepMine) {
    const model = this.draft()?.model;
    if (!model) return;
    const name = model.name.replace(/(\.\w+)?$/, ` (${keepMine ? "from the file" : "from the browser"})$1`);
    this.bench.documents.add({ ...model, name, text: keepMine ? this.text : model.text });
    this.adopt(keepMine ? undefined : this.text);
  }

  /**
   * adopt bases the draft on the file as it now is.
   * @param {string | undefined} text for the editor, if that is to change
   */
  adopt(text) {
    const draft = this.draft();
    if (draft) this.bench.update({ ...draft, model: { ...draft.model, text: text ?? draft.model.text }, base: this.text });
    this.bench.notices.clear("clash");
  }
}
