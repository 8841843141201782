// @ts-check
// The screen for asking: a prompt, and the answers so far.

import { setAddress, showAddressed } from "../address.js";
import { button, el, fill, having } from "../dom.js";
import { resultBlocks, resultSection } from "../results.js";
import { versionOf } from "./documents.js";
import { failure } from "./notices.js";
import { Prompt } from "./prompt.js";
import { held } from "./storage.js";

/** @import { Section } from "../data.js" */
/** @import { Asked, Model, Reply, Request } from "./protocol.js" */

/**
 * One thing in the transcript. An answer is stale once the model has changed, and is kept if the engine can come back to it.
 * @typedef {{ section?: Section, isStale?: boolean, isKept?: boolean, typed?: string, reply?: Reply, remark?: string }} Item
 */

/** @typedef {Asked & { firstItem: number }} Turn something that was run, and where it starts in the transcript */

export class Ask {
  /** @param {import("./workbench.js").Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const id = bench.draft?.id ?? "";
    this.stateKey = bench.documents.keyOf("asked", id);
    this.itemsKey = bench.documents.keyOf("answers", id);
    // What has been run, on which version of the model. The engine is sent all of it each time.
    this.state = held.get(this.stateKey, { version: "", ran: false, history: /** @type {Turn[]} */ ([]) });
    this.items = held.get(this.itemsKey, /** @type {Item[]} */ ([]));
    /** @type {Promise<void>} each question has to know whether the one before it failed */
    this.turn = Promise.resolve();

    this.answers = having(el("div.answers", this.items.map((item, i) => this.draw(item, i))), { role: "log" });
    this.draft = el("section.draft");
    this.suggestions = el("div.suggestions");
    this.prompt = new Prompt(bench.documents.keyOf("prompt", id), (text) => (text === ":undo" ? this.undo() : this.ask({ text })));
    this.element = el("div.screen.ask",
      el("div.transcript", el("div.column", this.answers, this.draft,
        el("p.invitation.faint", "Ask about the model, or tell it something new. What you tell it here does not change its text."), this.suggestions)),
      el("div.column.foot", this.prompt.element));
    this.suggest();
  }

  enter() {
    if (!showAddressed()) this.answers.lastElementChild?.scrollIntoView();
    if (!matchMedia("(pointer: coarse)").matches) this.prompt.area.focus();
  }

  suggest() {
    const { hasUnknowns, objective, games = [] } = this.bench.checker.outline ?? {};
    const queries = [objective ?? [], hasUnknowns ? ["solve", "explain", "hint", "count solutions", "show choices"] : [], games.map(({ subject }) => `best ${subject}`)].flat();
    fill(this.suggestions,
      button("plain.run", () => this.runModel(), "Run the model"),
      queries.map((query) => button("plain.suggestion", () => this.ask({ text: query }), el("code", query))),
      button("plain.take-back", () => this.undo(), "Undo"),
      button("plain.clear", () => this.clear(), "Start afresh"));
  }

  clear() {
    this.bench.asking.stop();
    this.inTurn(async (model) => this.reset(model));
  }

  // undo takes back what was run last, with all that the transcript has from there on.
  undo() {
    this.inTurn(async () => this.dropItems(this.state.history.pop()?.firstItem ?? this.items.length));
  }

  /** @param {number} first */
  dropItems(first) {
    setAddress(Object.fromEntries(this.items.splice(first).map((_, i) => [placeName(first + i), null])));
    for (const element of [...this.answers.children].slice(first)) element.remove();
  }

  /** @param {Model} model */
  reset(model) {
    this.state = { version: versionOf(model), ran: false, history: [] };
    this.dropItems(0);
  }

  runModel() {
    this.bench.asking.stop();
    this.inTurn(async (model) => {
      this.reset(model);
      const reply = await this.send({ method: "run", model });
      this.state.ran = !reply.mistakes && !reply.stopped;
      if (!this.state.ran) this.add({ reply });
      else if (this.items.length === 0) this.add({ remark: "The model has run, and asks nothing." });
    });
  }

  /** @type {(asked: Asked, title?: string) => void} */
  ask(asked, title) {
    this.inTurn((model) => this.put(model, asked, title));
  }

  /** @type {(model: Model, asked: Asked, title?: string) => Promise<void>} */
  async put(model, asked, title = asked.text) {
    this.noteChange(model);
    const { ran, history } = this.state;
    const before = this.items.length;
    const reply = await this.send({ method: "ask", model, ran, history, ...asked });
    if (!reply.mistakes && !reply.stopped) history.push({ ...asked, firstItem: before });
    if (reply.mistakes?.[0].unfinished && !this.prompt.typing) this.prompt.type(`${asked.text}\n`);
    else if (reply.mistakes || reply.stopped || this.items.length === before) this.add({ typed: title, reply }).scrollIntoView({ block: "nearest" });
  }

  /** @param {Model} model */
  noteChange(model) {
    if (versionOf(model) === this.state.version) return;
    for (const item of this.items) item.isStale = true;
    fill(this.answers, this.items.map((item, i) => this.draw(item, i)));
    if (this.items.length > 0) this.add({ remark: "The model has changed. What was told above no longer holds." });
    this.state = { version: versionOf(model), ran: false, history: [] };
  }

  /** @param {(model: Model) => Promise<void>} work */
  inTurn(work) {
    const model = this.bench.draft?.model;
    if (!model) return;
    this.turn = this.turn.then(() => work(model)).then(() => {
      held.set(this.stateKey, this.state);
      if (!held.set(this.itemsKey, this.items)) held.set(this.itemsKey, null);
    });
  }

  /** @type {(request: Request) => Promise<Reply>} */
  async send(request) {
    const before = this.items.length;
    /** @param {Section} section */
    const onSection = (section) => {
      fill(this.draft);
      section.query ??= request.text;
      const drawn = this.add({ section });
      if (this.items.length === before + 1) drawn.scrollIntoView();
    };
    /** @type {Section | undefined} */
    let latest;
    const { mistakes, stopped } = await this.bench.asking.call(request, onSection, (draft) => {
      const isFirst = !this.draft.hasChildNodes();
      latest = draft;
      fill(this.draft, resultBlocks(draft.blocks));
      if (isFirst) this.draft.scrollIntoView({ block: "nearest" });
    });
    // An engine that was ended has sent no more than its draft.
    if (latest && stopped && this.draft.hasChildNodes()) onSection(latest);
    fill(this.draft);
    for (const item of this.items.slice(before)) item.isKept = !mistakes && !stopped;
    return { mistakes, stopped };
  }

  /** @param {Item} item */
  add(item) {
    return this.answers.appendChild(this.draw(item, this.items.push(item) - 1));
  }

  /** @type {(item: Item, index: number) => HTMLElement} */
  draw(item, index) {
    const { section, isStale, typed, reply = {}, remark } = item;
    if (section) return resultSection(section, placeName(index), isStale ? {} : this.live(item));
    if (remark) return el("p.remark.faint", remark);
    return el("section.said", typed && el("h2.question", typed), failure(reply));
  }

  /** @type {(item: Item) => import("../data.js").Live} */
  live(item) {
    /** @type {(work: (model: Model) => Promise<unknown>) => void} */
    const unlessChanged = (work) => this.inTurn(async (model) => {
      if (versionOf(model) === this.state.version) await work(model);
      else this.noteChange(model);
    });
    return {
      ask: ({ text, label }) => unlessChanged((model) => this.put(model, { text }, label)),
      open: (text) => unlessChanged(async (model) => {
        if (item.isKept) await this.put(model, { text, about: item.section?.number });
        else this.add({ remark: "That run did not get to its end, so its answers cannot be opened. Ask the question again." }).scrollIntoView();
      }),
    };
  }
}

/** @param {number} index */
function placeName(index) {
  return `step${index + 1}`;
}
