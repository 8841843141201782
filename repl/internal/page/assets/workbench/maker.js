// @ts-check
// The controls that make a new puzzle.

import { button, el, fill, having } from "../dom.js";
import { failure } from "./notices.js";
import { kept } from "./storage.js";

const SEEDS = 100_000;

/**
 * maker gives nothing unless there is a kind of puzzle that can be made.
 * @param {import("./workbench.js").Workbench} bench
 * @param {string[]} kinds standard modules
 */
export function maker(bench, kinds) {
  const known = kinds.filter((kind) => bench.library.makers.includes(kind));
  if (known.length === 0) return undefined;
  const [kind, level] = [chooser("Kind of puzzle", known, "sudoku"), chooser("Level", bench.library.levels, "easy")];
  const outcome = having(el("div"), { role: "alert" });
  const make = async () => {
    bench.playing.stop();
    fill(outcome);
    const answer = await bench.playing.call({ method: "generate", text: kind.value, level: level.value, seed: Math.floor(Math.random() * SEEDS) });
    if (answer.model) bench.open(bench.documents.add(answer.model), "play");
    else fill(outcome, failure(answer));
  };
  return el("div.maker", el("div.tools", known.length > 1 && kind, level, button("plain.generate", make, "New puzzle")), outcome);
}

/** @type {(label: string, values: string[], usual: string) => HTMLSelectElement} */
function chooser(label, values, usual) {
  const select = having(el("select", values.map((value) => having(el("option", value.replaceAll("_", " ")), { value }))), { "aria-label": label });
  select.selectedIndex = Math.max(0, values.indexOf(kept.get(label, usual)));
  select.addEventListener("change", () => kept.set(label, select.value));
  return select;
}
