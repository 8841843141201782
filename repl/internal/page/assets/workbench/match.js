// @ts-check
// The screen for playing a game against the program.

import { button, el, fill, having } from "../dom.js";
import { makePickable } from "../picking.js";
import { Picture } from "../picture.js";
import { introduction, resultBlocks } from "../results.js";
import { failure } from "./notices.js";
import { inWords, Reason } from "./reason.js";

/** @import { Section, Square } from "../data.js" */
/** @import { Desk } from "./desk.js" */
/** @import { Answer, LegalMove, Request, Table } from "./protocol.js" */

/**
 * A line of the score sheet. Only the person's own moves have a `move`.
 * @typedef {{ before: number, told: Section, move?: string, chance?: boolean }} Turn
 */

export class Match {
  /** @param {Desk} desk */
  constructor(desk) {
    this.desk = desk;
    this.games = desk.outline.games ?? [];
    const fresh = { model: desk.model.text, game: 0, seed: 0, person: /** @type {number | null} */ (null), actions: /** @type {string[]} */ ([]), turns: /** @type {Turn[]} */ ([]) };
    const earlier = desk.recall("match", fresh);
    this.state = earlier.model === fresh.model ? earlier : fresh;
    /** @type {Table | undefined} */
    this.table = undefined;
    this.isBusy = false;

    this.board = el("div.pictures.board");
    this.status = having(el("div.turn"), { role: "status" });
    this.moves = having(el("div.moves"), { role: "group", "aria-label": "Your moves", tabindex: -1 });
    this.advice = having(el("div.advice"), { role: "status" });
    this.sheet = el("ol.turns");
    const table = el("div.table", el("div.stage", this.board),
      el("div.side", el("h1", desk.outline.title), this.status, this.moves,
        el("div.tools",
          button("action.hint", () => this.hint(), "Hint"),
          button("plain.undo", () => this.undo(), "Undo"),
          button("plain.swap", () => this.restart({ person: 1 - (this.state.person ?? 0) }), "Swap sides"),
          button("plain.restart", () => this.restart({ seed: this.state.seed + 1, actions: [], turns: [] }), "New game"),
          this.games.length > 1 && this.chooser()),
        this.advice, this.sheet, introduction({ ...desk.outline, story: [] })));
    this.reason = new Reason(table, "Back to the game");
    this.element = el("div.screen.match", el("div.column", table, this.reason.element));
    this.proceed("look");
  }

  chooser() {
    const select = having(el("select", this.games.map(({ subject }) => el("option", subject))), { "aria-label": "The game" });
    select.selectedIndex = this.state.game;
    select.addEventListener("change", () => this.restart({ game: select.selectedIndex, person: null, actions: [], turns: [] }));
    return select;
  }

  /** @type {(method: Request["method"], text?: string, actions?: string[]) => Promise<Answer>} */
  call(method, text, actions = this.state.actions) {
    return this.desk.call({ method, text, seed: this.state.seed, match: { game: this.games[this.state.game], actions, person: this.state.person } });
  }

  /**
   * proceed does one thing, and then lets chance and the program move until it is the person's turn.
   * @type {(method: Request["method"], move?: LegalMove) => Promise<void>}
   */
  async proceed(method, move) {
    if (this.isBusy) return;
    this.isBusy = true;
    fill(this.advice);
    const answer = await this.call(method, move?.action);
    this.isBusy = false;
    const { table } = answer;
    if (!table) {
      fill(this.advice, failure(answer, () => this.proceed("look")));
      return;
    }
    const { state } = this;
    const before = state.actions.length;
    if (move) state.turns.push({ before, move: move.action, told: { blocks: [{ sentence: { text: `You: ${move.says}` } }] } });
    if (table.told) state.turns.push({ before, told: table.told, chance: table.chance });
    Object.assign(state, { actions: table.actions, person: table.person });
    this.desk.keep("match", state);
    this.draw(table);
    if (!table.over && !table.moves) await this.proceed("advance");
  }

  /** @param {Partial<Match["state"]>} changes */
  restart(changes) {
    if (this.isBusy) return;
    Object.assign(this.state, changes);
    this.table = undefined;
    this.proceed("look");
  }

  undo() {
    const { turns, actions } = this.state;
    const last = turns.findLastIndex(({ move }) => move);
    if (last >= 0) this.restart({ turns: turns.slice(0, last), actions: actions.slice(0, turns[last].before) });
  }

  async hint() {
    if (!this.table?.moves) return;
    const answer = await this.call("advise");
    fill(this.advice, inWords(answer.sections), failure(answer));
  }

  /** @param {Turn} turn */
  async why({ before, move }) {
    const answer = await this.call("justify", move, this.state.actions.slice(0, before));
    if (answer.sections.length > 0) this.reason.show(() => resultBlocks(answer.sections[0].blocks));
    else fill(this.advice, failure(answer));
  }

  /** @param {Table} table */
  draw(table) {
    const { scene, players, person, over, moves = [] } = table;
    const hadFocus = this.board.contains(document.activeElement) || this.moves.contains(document.activeElement);
    const squares = this.drawBoard(table);
    fill(this.status, inWords([scene]), !over && el("p", `You are ${players[person]}. `, el("strong", moves.length > 0 ? "Your move." : "Thinking…")));
    fill(this.moves, moves.map((move) => {
      const key = button("plain.move", () => this.proceed("move", move), move.says);
      for (const [event, isAimed] of Object.entries({ pointerenter: true, focus: true, pointerleave: false, blur: false })) {
        key.addEventListener(event, () => {
          for (const square of move.squares ?? []) squares[square].element.classList.toggle("aimed", isAimed);
        });
      }
      return key;
    }));
    fill(this.sheet, this.state.turns.map((turn) =>
      el("li", el("div", inWords([turn.told])), !turn.chance && button("reference.why-move", () => this.why(turn), "Why that move?"))).reverse());
    if (hadFocus) this.moves.focus({ preventScroll: true });
    this.table = table;
  }

  /**
   * drawBoard marks what the last move changed, and lets the squares that stand for a move be picked.
   * @param {Table} table
   */
  drawBoard({ scene, moves = [] }) {
    /** @param {Section | undefined} section */
    const drawnIn = (section) => section?.blocks.flatMap(({ pictures = [] }) => pictures) ?? [];
    const before = drawnIn(this.table?.scene).flatMap(({ rows }) => rows.flat().filter(Boolean));
    const pictures = drawnIn(scene).map((data) => new Picture(data));
    /** @type {Square[]} */
    const squares = pictures.flatMap((picture) => picture.squares);
    const meanings = new Map(moves.flatMap((move) => (move.squares ?? []).map((square) => [squares[square], move])));
    for (const [i, square] of squares.entries()) {
      const roles = before[i] && before[i].text !== square.look.text && !square.look.heading ? ["derived"] : [];
      const move = meanings.get(square);
      if (move) having(square.element, { title: move.says, "aria-label": move.says });
      square.draw(square.look, { roles: move ? [...roles, "playable"] : roles });
    }
    for (const picture of pictures) {
      makePickable(picture, picture.squares.filter((/** @type {Square} */ square) => meanings.has(square)), (square) => this.proceed("move", meanings.get(square)));
    }
    fill(this.board, pictures.map(({ element }) => element));
    return squares;
  }
}
