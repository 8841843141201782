// @ts-check
// The files that a person picks for a model which has no folder of theirs, such as a staff list.

import { button, el, having } from "../dom.js";
import { base64 } from "./link.js";

/** @import { PickedFile } from "./protocol.js" */

// In bytes. A browser keeps about five million characters in all.
const LARGEST_FILE = 2_000_000;

/**
 * dataTools has a button that adds files, and a tag for each that takes it away.
 * @param {import("./workbench.js").Workbench} bench
 */
export function dataTools(bench) {
  /** @type {(name: string, ...added: PickedFile[]) => void} */
  const replace = (name, ...added) => {
    const { draft } = bench;
    const others = draft?.model.files?.filter((file) => file.name !== name) ?? [];
    if (draft) bench.update({ ...draft, model: { ...draft.model, files: [...others, ...added] } });
  };
  const picker = having(el("input"), { type: "file", multiple: "", hidden: "" });
  picker.addEventListener("change", async () => {
    bench.notices.clear("data");
    for (const file of [...(picker.files ?? [])]) {
      if (file.size > LARGEST_FILE) bench.notices.show("data", `${file.name} is larger than the limit of 2 MB. \`thus web FILE\` reads larger files from the model's folder.`);
      else replace(file.name, { name: file.name, content: base64(new Uint8Array(await file.arrayBuffer())), picked: Date.now() });
    }
  });
  return [
    picker,
    having(button("plain.add-data", () => picker.click(), "Add data"), { title: "Pick a file for the model to read. It stays in this browser." }),
    bench.draft?.model.files?.map(({ name }) =>
      el("span.tag.picked-file", name, having(button("unpick", () => replace(name), "×"), { "aria-label": `Remove ${name}` }))),
  ];
}
