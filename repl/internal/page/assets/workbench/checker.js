// @ts-check
// Looking for mistakes in the model while it is typed.

/** @import { Engine } from "./engine.js" */
/** @import { Mistake, Model, Outline } from "./protocol.js" */

// In milliseconds: the pause in typing that starts a check, and how long one may take.
const PAUSE = 300;
const PATIENCE = 30_000;
const TOO_SLOW = "building this model took more than 30 seconds, so it was not checked to its end; Run has no such limit";

export class Checker {
  /**
   * @param {Engine} engine
   * @param {() => void} onChecked
   */
  constructor(engine, onChecked) {
    this.engine = engine;
    this.onChecked = onChecked;
    /** @type {Outline | undefined} of the last version that had no mistakes */
    this.outline = undefined;
    /** @type {Mistake[]} */
    this.mistakes = [];
    this.isCurrent = false;
    this.timer = 0;
    this.version = 0;
  }

  /**
   * @param {Model} model
   * @param {boolean} isEdit whether it is a new version of the last
   */
  check(model, isEdit) {
    const version = ++this.version;
    this.isCurrent = false;
    if (!isEdit) [this.outline, this.mistakes] = [undefined, []];
    clearTimeout(this.timer);
    this.timer = setTimeout(async () => {
      this.engine.stop();
      this.timer = setTimeout(() => this.engine.stop(), PATIENCE);
      const { outline, mistakes = [], stopped } = await this.engine.call({ method: "check", model });
      if (version !== this.version) return;
      clearTimeout(this.timer);
      this.outline = outline ?? this.outline;
      this.mistakes = stopped ? [{ message: TOO_SLOW, text: TOO_SLOW }] : mistakes;
      this.isCurrent = true;
      this.onChecked();
    }, isEdit ? PAUSE : 0);
  }
}
