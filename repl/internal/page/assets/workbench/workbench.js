// @ts-check
// The workbench: the open model, the bar at the top, and the screen that the address names.

import { addressed, setAddress } from "../address.js";
import { button, el, fill, having } from "../dom.js";
import { passKeyToPlayer } from "../stepper.js";
import { Activity } from "./activity.js";
import { Ask } from "./ask.js";
import { Checker } from "./checker.js";
import { Configure } from "./configure.js";
import { Documents, FILE, isChanged, versionOf } from "./documents.js";
import { WatchedFile } from "./file.js";
import { gallery } from "./gallery.js";
import { unpack } from "./link.js";
import { maker } from "./maker.js";
import { Match } from "./match.js";
import { Notices } from "./notices.js";
import { Puzzle } from "./puzzle.js";
import { kept, onKept } from "./storage.js";
import { Write } from "./write.js";

/** @import { Draft } from "./documents.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Library, Outline, Transport, Workspace } from "./protocol.js" */
/** @typedef {{ element: HTMLElement, enter?: () => void }} Screen */

const TITLES = { write: "Write", ask: "Ask", play: "Play", configure: "Configure" };

export class Workbench {
  /**
   * @param {Workspace} workspace
   * @param {Library} library
   * @param {Engine} checking
   * @param {(name: string) => Transport} transport
   */
  constructor(workspace, library, checking, transport) {
    this.workspace = workspace;
    this.library = library;
    this.documents = new Documents(workspace, library);
    this.notices = new Notices();
    this.file = new WatchedFile(this);
    this.checker = new Checker(checking, () => this.checked());
    // Each has an engine of its own, so that a long question holds up neither the editor nor the board.
    this.activity = new Activity();
    this.asking = this.activity.engine(transport("ask"));
    this.playing = this.activity.engine(transport("play"));

    /** @type {Draft | undefined} */
    this.draft = undefined;
    /** @type {{ write?: Write, ask?: Ask, play?: Screen, configure?: Screen }} those that have been made for this draft */
    this.screens = {};
    this.opener = having(button("home", () => this.go({ view: "open" }), el("span.logo", "∴"), el("span", "Open")), { title: "Open a model" });
    this.name = el("span.document");
    this.tabs = Object.entries(TITLES).map(([view, title]) => having(button("tab", () => this.go({ view }), title), { "data-view": view }));
    this.main = el("main");
  }

  async start() {
    if (this.workspace.path) await this.file.watch();
    fill(document.body, el("header.bar", this.opener, this.name, el("nav", this.tabs)), this.notices.element, this.main, this.activity.element);
    addEventListener("popstate", () => this.follow());
    addEventListener("beforeunload", (event) => this.documents.unkept.size > 0 && event.preventDefault());
    document.addEventListener("keydown", (event) => this.press(event));
    onKept((key) => {
      const { draft } = this;
      if (draft && key === this.documents.keyOf("draft", draft.id)) this.take(this.documents.find(draft.id, this.file.text) ?? draft);
    });
    await this.follow();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const withControl = event.ctrlKey || event.metaKey;
    if (event.key === "Escape" && this.activity.isShown) this.activity.stop();
    else if (withControl && event.key === "s" && this.draft?.id === FILE) this.file.save();
    else if (withControl && event.key === "Enter" && this.draft) this.run();
    else return passKeyToPlayer(event);
    event.preventDefault();
  }

  /** @param {Record<string, string | null>} changes to the address */
  go(changes) {
    setAddress({ reason: null, step: null, ...changes }, true);
    this.follow();
  }

  /**
   * @param {string} id
   * @param {string} view a model that cannot be played opens as a form, or else in the editor
   */
  open(id, view) {
    history.pushState(null, "", `#${new URLSearchParams({ open: id, view })}`);
    this.follow();
  }

  run() {
    this.go({ view: "ask" });
    this.screens.ask?.runModel();
  }

  async follow() {
    if (addressed("model") !== null) await this.openLink();
    const id = addressed("open") ?? FILE;
    if (id !== this.draft?.id) {
      this.activity.stop();
      this.screens = {};
      this.draft = undefined;
      const draft = this.documents.find(id, this.file.text);
      if (draft) this.take(draft);
    }
    this.show();
  }

  async openLink() {
    try {
      setAddress({ model: null, open: this.documents.add(await unpack(addressed("model") ?? "")), view: addressed("view") ?? "play" });
    } catch (failure) {
      this.notices.show("link", failure instanceof Error ? failure.message : "");
      setAddress({ model: null, view: "open" });
    }
  }

  /**
   * update keeps a change to any draft.
   * @param {Draft} draft
   */
  update(draft) {
    this.documents.keep(draft);
    if (this.documents.unkept.size === 0) this.notices.clear("storage");
    else this.notices.show("storage", "This browser has no room to keep your changes. Save or download them before you leave.");
    if (draft.id === this.draft?.id) this.take(draft);
  }

  /** @param {Draft} draft becomes the open one */
  take(draft) {
    const before = this.draft;
    this.draft = draft;
    if (!before || versionOf(before.model) !== versionOf(draft.model)) {
      this.screens.play = this.screens.configure = undefined;
      this.checker.check(draft.model, before !== undefined);
    }
    this.screens.write?.show();
    this.showBar();
  }

  checked() {
    this.screens.write?.show();
    this.screens.ask?.suggest();
    if (addressed("view") === "open") this.showBar();
    else this.show();
  }

  /**
   * offers reports whether a view can show the model, as far as is known.
   * @param {string} view
   */
  offers(view) {
    const { outline } = this.checker;
    if (view === "play") return Boolean(outline?.games || outline?.isPuzzle);
    return view === "configure" ? Boolean(outline?.hasUnknowns) : view in TITLES;
  }

  // The address may name a view that has to wait for the check, or that the check rules out.
  currentView() {
    const view = this.draft ? addressed("view") ?? "write" : "open";
    if (view === "open" || view === "write" || view === "ask") return view;
    if (!this.checker.isCurrent) return "waiting";
    const chosen = this.checker.mistakes.length === 0 && [view, "configure"].find((choice) => this.offers(choice)) || "write";
    setAddress({ view: chosen });
    return chosen;
  }

  show() {
    const screen = this.screenFor(this.currentView());
    this.showBar();
    if (screen.element.isConnected) return;
    fill(this.main, screen.element);
    screen.enter?.();
  }

  /** @type {(view: string) => Screen} */
  screenFor(view) {
    const { screens, draft, checker: { outline } } = this;
    if (view === "open" || !draft) return { element: gallery(this) };
    if (view === "write") screens.write ??= new Write(this);
    else if (view === "ask") screens.ask ??= new Ask(this);
    else if (view === "play" && outline) screens.play ??= new (outline.games ? Match : Puzzle)(this.desk(draft, outline));
    else if (view === "configure" && outline) screens.configure ??= new Configure(this.desk(draft, outline));
    return screens[/** @type {keyof typeof TITLES} */ (view)] ?? { element: el("div.screen", el("p.waiting.faint", "Reading the model…")) };
  }

  /** @type {(draft: Draft, outline: Outline) => import("./desk.js").Desk} */
  desk({ id, model }, outline) {
    return {
      model,
      outline,
      call: (request) => this.playing.call({ ...request, model }),
      recall: (what, otherwise) => kept.get(this.documents.keyOf(what, id), otherwise),
      keep: (what, value) => kept.set(this.documents.keyOf(what, id), value),
      maker: () => maker(this, outline.modules ?? []),
    };
  }

  showBar() {
    const { draft } = this;
    const view = draft ? addressed("view") ?? "write" : "open";
    const name = draft?.model.name.split("/").at(-1);
    document.title = name ? `${name} ∴ Thus` : "Thus";
    fill(this.name, name, draft?.id === FILE && isChanged(draft) && el("span.tag", "not saved"));
    having(this.opener, { "aria-current": view === "open" && "page" });
    for (const tab of this.tabs) {
      tab.hidden = !draft || !this.offers(tab.dataset.view ?? "");
      having(tab, { "aria-current": tab.dataset.view === view && "page" });
    }
  }
}
