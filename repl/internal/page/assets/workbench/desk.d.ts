import type { Answer, Model, Outline, Request } from "./protocol.js";

/** What a screen that plays or configures is given: one version of one model, which has no mistakes. */
export interface Desk {
  model: Model;
  outline: Outline;
  call(request: Request): Promise<Answer>;
  /** recall gives what was kept for this model on an earlier visit. */
  recall<T>(what: string, otherwise: T): T;
  keep(what: string, value: unknown): void;
  /** maker gives the controls for a new puzzle of the same kind, if one can be made. */
  maker(): HTMLElement | undefined;
}
