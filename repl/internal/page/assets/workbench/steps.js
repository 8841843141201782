// @ts-check
// An explanation whose steps can be opened further. The inside of one takes its place, until the reader goes back.

import { addressed, setAddress } from "../address.js";
import { button, el, fill } from "../dom.js";
import { resultBlocks } from "../results.js";
import { failure } from "./notices.js";

/** @import { Block } from "../data.js" */
/** @import { Answer } from "./protocol.js" */

/**
 * @param {Block[]} blocks
 * @param {(followUp: string) => Promise<Answer>} consult asks for the explanation again, and then for more
 * @returns {HTMLElement}
 */
export function openable(blocks, consult) {
  const holder = el("div.steps");
  /** @type {(shown: Block[], ...before: import("../data.js").Child[]) => void} */
  const show = (shown, ...before) => {
    setAddress({ step: null });
    /** @param {string} question */
    const open = async (question) => {
      const answer = await consult(question);
      const [outside, place] = [[...holder.childNodes], addressed("step")];
      const back = button("plain.outwards", () => {
        setAddress({ step: place });
        fill(holder, outside).querySelector(".card").focus();
      }, `↑ Back to where ${question.replace("why ", "")} stands`);
      show(answer.record ? answer.sections.at(-1)?.blocks ?? [] : [], back, failure(answer));
      back.focus();
    };
    fill(holder, before, resultBlocks(shown, "step", { open }));
  };
  show(blocks);
  return holder;
}
