// @ts-check
// The screen for opening a model: the person's own, one that they paste, or an example.

import { button, el, fill, having } from "../dom.js";
import { withCommands } from "../results.js";
import { FILE, galleryId } from "./documents.js";
import { maker } from "./maker.js";
import { failure } from "./notices.js";
import { kept } from "./storage.js";

/** @import { Draft } from "./documents.js" */
/** @import { Workbench } from "./workbench.js" */

const NEW_MODEL = `# Say what is unknown, and what you know of it. Then ask.
find rain says "it rained"
find sprinkler says "the sprinkler was on" else "the sprinkler was off"
find wet says "the lawn is wet"

rule "Only rain or the sprinkler wets the lawn": wet <=> rain or sprinkler
given wet and not sprinkler

why rain
`;

/** @param {Workbench} bench */
export function gallery(bench) {
  const { documents, library, workspace } = bench;
  const own = [
    workspace.name && card(workspace.name, "The file that you opened.", () => bench.open(FILE, "write")),
    documents.drafts().map((draft) => draftCard(bench, draft)),
    card("+ New model", "Start from a few lines.", () => bench.open(documents.add({ name: "model.thus", text: NEW_MODEL }), "write")),
  ];
  return el("div.screen.gallery", el("div.column",
    el("div.welcome",
      el("div", el("h1", "Thus can say why"),
        el("p", "Write down a puzzle, a rota, a product or a game. Thus solves it, and explains the answer in the simplest steps there are. ",
          "Pick an example to play it or to read it, or bring your own.")),
      pasting(bench)),
    shelf("Your models", own),
    el("h2", "Make a puzzle"), maker(bench, library.makers),
    library.shelves.map(({ title, runs, exhibits }) =>
      shelf(title, exhibits.map(({ title, about, model }) => card(title, about, () => {
        bench.open(galleryId(model), runs ? "ask" : "play");
        if (runs && bench.screens.ask?.items.length === 0) bench.run();
      }))))));
}

/** @type {(title: string, cards: import("../data.js").Child) => HTMLElement[]} */
function shelf(title, cards) {
  return [el("h2", title), el("div.shelf", cards)];
}

/** @type {(title: string, about: string, open: () => void) => HTMLElement} */
function card(title, about, open) {
  return el("div.exhibit", having(button("open", open, el("strong", title), el("span.faint", withCommands(about))), { "data-title": title }));
}

/** @type {(bench: Workbench, draft: Draft) => HTMLElement} */
function draftCard(bench, { id, model, base }) {
  const element = card(model.name, base === null ? "Kept in this browser." : "An example, with your changes.", () => bench.open(id, "write"));
  const discard = () => {
    if (!confirm(`Discard ${base === null ? "" : "your changes to "}${model.name}?`)) return;
    bench.documents.discard(id);
    if (bench.draft?.id === id) bench.draft = undefined;
    bench.follow();
  };
  element.append(having(button("discard", discard, "×"), { "aria-label": `Discard ${model.name}`, title: "Discard" }));
  return element;
}

/** @param {Workbench} bench */
function pasting(bench) {
  const invitation = "Paste a puzzle's link, a sudoku, or a logic puzzle in English";
  const area = having(el("textarea"), { "aria-label": invitation, placeholder: invitation, rows: 3 });
  area.value = kept.get("pasted", "");
  area.addEventListener("input", () => kept.set("pasted", area.value));
  const outcome = having(el("div"), { role: "alert" });
  const open = async () => {
    const text = area.value.trim();
    if (!text) return area.focus();
    const packed = /^\S*[#&]model=([\w-]+)\S*$/.exec(text)?.[1];
    const answer = packed ? undefined : await bench.playing.call({ method: "import", text });
    if (answer && !answer.model) return fill(outcome, failure(answer));
    kept.set("pasted", null);
    if (answer?.model) bench.open(bench.documents.add(answer.model), "play");
    else location.hash = `model=${packed}`;
  };
  return el("div", el("div.paste", area, button("action", open, "Open it")), outcome);
}
