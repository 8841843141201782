// @ts-check
// The screen for writing a model.

import { button, download, el, fill, having } from "../dom.js";
import { withCommands } from "../results.js";
import { FILE, isChanged } from "./documents.js";
import { Editor } from "./editor.js";
import { pack } from "./link.js";
import { dataTools } from "./picked.js";

/** @import { Mistake } from "./protocol.js" */

export class Write {
  /** @param {import("./workbench.js").Workbench} bench */
  constructor(bench) {
    this.bench = bench;
    const isEnglish = /\.txt$/i.test(bench.draft?.model.name ?? "");
    this.editor = new Editor(isEnglish ? undefined : bench.library, (text) => {
      if (bench.draft) bench.update({ ...bench.draft, model: { ...bench.draft.model, text } });
    });
    this.verdict = having(el("div.verdict"), { role: "status" });
    this.shared = el("div.shared");
    this.data = el("span.tools");
    this.save = button("plain.save", () => bench.file.save());
    this.element = el("div.screen.write",
      el("div.tools",
        having(button("action.run", () => bench.run(), "Run"), { title: "Run the model (Ctrl+Enter)" }),
        bench.draft?.id === FILE ? this.save : button("plain", () => bench.draft && download(bench.draft.model.name, bench.draft.model.text), "Download"),
        button("plain.share", () => this.share(), "Share"), this.data),
      this.shared, this.editor.element, this.verdict);
    this.show();
  }

  show() {
    const { draft, checker: { mistakes, isCurrent } } = this.bench;
    if (!draft) return;
    this.editor.show(draft.model.text, isCurrent ? mistakes : []);
    fill(this.shared);
    fill(this.data, draft.id !== FILE && dataTools(this.bench));
    fill(this.save, isChanged(draft) ? "Save" : "Saved");
    having(this.verdict, { "aria-busy": !isCurrent });
    if (mistakes.length > 0) fill(this.verdict, mistakes.map((mistake) => this.mistake(mistake)));
    else fill(this.verdict, isCurrent ? el("p.good", "✓ No mistakes found.") : el("p.faint", "Checking…"));
  }

  /** @param {Mistake} mistake */
  mistake({ message, text, span }) {
    if (!span) return el("pre.mistake", text);
    return button("mistake", () => this.editor.goTo(span[0]), el("strong", `✕ Line ${span[0].line}: `), withCommands(message));
  }

  // The address of `thus web` holds its secret, and is of no use to anyone else, so it is left out.
  async share() {
    const { draft, workspace } = this.bench;
    if (!draft) return;
    const link = `${workspace.served ? "" : location.origin + location.pathname}#model=${await pack(draft.model)}`;
    const field = having(el("input"), { readonly: "", value: link, "aria-label": "The link" });
    const advice = workspace.served ? "Paste it under Open in any workbench, or put it after the address of a static one." : "Whoever opens it gets a copy.";
    fill(this.shared, field, el("p.faint", `This link holds the model, but no file that the model reads. ${advice}`));
    field.focus();
    field.select();
  }
}
