// @ts-check
// An engine as the screens see it, wherever it runs.

/** @import { Section } from "../data.js" */
/** @import { Answer, Progress, Request, Transport } from "./protocol.js" */

export class Engine {
  /**
   * @param {Transport} transport
   * @param {() => void} onChange hears when it starts, gets on or ends
   */
  constructor(transport, onChange = () => {}) {
    this.transport = transport;
    this.onChange = onChange;
    /** @type {Promise<unknown>} */
    this.queue = Promise.resolve();
    this.waiting = 0;
    this.stops = 0;
    /** @type {Progress | undefined} */
    this.progress = undefined;
  }

  /**
   * call waits for the requests before it. It never fails: whatever went wrong is in the answer's mistakes.
   * @param {Request} request
   * @param {(section: Section) => void} onSection
   * @param {(draft: Section) => void} onDraft
   * @returns {Promise<Answer>}
   */
  call(request, onSection = () => {}, onDraft = () => {}) {
    const stops = this.stops;
    this.waiting++;
    this.onChange();
    const answer = this.queue.then(() => (stops === this.stops ? this.exchange(request, onSection, onDraft) : { sections: [], stopped: true }));
    this.queue = answer.then(() => {
      this.waiting--;
      this.progress = undefined;
      this.onChange();
    });
    return answer;
  }

  /** stop ends the request that is running, and drops those that wait. */
  stop() {
    if (this.waiting === 0) return;
    this.stops++;
    this.transport.stop();
  }

  /** @type {(request: Request, onSection: (section: Section) => void, onDraft: (draft: Section) => void) => Promise<Answer>} */
  async exchange(request, onSection, onDraft) {
    /** @type {Answer} */
    const answer = { sections: [] };
    try {
      await this.transport.exchange(request, ({ progress, draft, section, reply }) => {
        if (draft) return onDraft(draft);
        if (section) {
          answer.sections.push(section);
          onSection(section);
        }
        Object.assign(answer, reply);
        this.progress = progress;
        this.onChange();
      });
    } catch (failure) {
      const text = failure instanceof Error ? failure.message : String(failure);
      answer.mistakes = [{ message: text, text }];
    }
    return answer;
  }
}

/**
 * entryNumber gives the index of the entry that an answer cites, or -1 if it cites something else.
 * @param {{ at: string }} use
 */
export function entryNumber({ at }) {
  return Number(/^entry:(\d+)$/.exec(at)?.[1] ?? 0) - 1;
}
