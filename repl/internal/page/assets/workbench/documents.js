// @ts-check
// The models that can be open: the file, the gallery's, and the person's own.
// Every change is kept in the browser at once, as a draft. Only a save touches the file.

import { kept } from "./storage.js";

/** @import { Library, Model, Workspace } from "./protocol.js" */

/**
 * @typedef {object} Draft
 * @property {string} id "file", "own-…", or the name of a model in the gallery
 * @property {Model} model
 * @property {string | null} base the text that it was changed from; null for one of the person's own
 */

export const FILE = "file";

export class Documents {
  /**
   * @param {Workspace} workspace
   * @param {Library} library
   */
  constructor(workspace, library) {
    this.workspace = workspace;
    this.gallery = new Map(library.shelves.flatMap(({ exhibits }) => exhibits.map(({ model }) => [galleryId(model), model])));
    /** @type {Map<string, Draft>} those for which the browser had no room */
    this.unkept = new Map();
  }

  /**
   * keyOf names what is kept about a document. Another day, this port may serve another file.
   * @type {(what: string, id: string) => string}
   */
  keyOf(what, id) {
    return `${what}:${id === FILE ? this.workspace.path : id}`;
  }

  /**
   * @param {string} id
   * @param {string} saved the file's text
   * @returns {Draft | undefined}
   */
  find(id, saved) {
    const { name } = this.workspace;
    /** @type {Model | undefined} */
    const model = id === FILE && name ? { name, text: saved, home: "folder" } : this.gallery.get(id);
    return this.unkept.get(id) ?? kept.get(this.keyOf("draft", id), model && { id, model, base: model.text });
  }

  /** @param {Draft} draft */
  keep(draft) {
    const hadRoom = kept.set(this.keyOf("draft", draft.id), isChanged(draft) ? draft : null);
    if (hadRoom || !isChanged(draft)) this.unkept.delete(draft.id);
    else this.unkept.set(draft.id, draft);
  }

  /**
   * add makes a model one of the person's own, unless it is already.
   * @param {Model} model
   */
  add(model) {
    const same = this.drafts().find((draft) => draft.base === null && JSON.stringify(draft.model) === JSON.stringify(model));
    const draft = same ?? { id: `own-${Date.now().toString(36)}`, model, base: null };
    this.keep(draft);
    return draft.id;
  }

  /** drafts lists the person's own models, and those of the gallery that they have changed. */
  drafts() {
    const all = kept.keys("draft:").flatMap((key) => kept.get(key, /** @type {Draft | never[]} */ ([])));
    return [...all.filter(({ id }) => !this.unkept.has(id)), ...this.unkept.values()].filter(({ id }) => id !== FILE);
  }

  /** @param {string} id */
  discard(id) {
    this.unkept.delete(id);
    for (const what of ["draft", "puzzle", "match", "choices", "prompt"]) kept.set(this.keyOf(what, id), null);
  }
}

/** @param {Model} model */
export function galleryId({ name, home }) {
  return (home ? "example-" : "module-") + name.replace("/", "-");
}

/** @param {Draft} draft */
export function isChanged({ model, base }) {
  return model.text !== base || Boolean(model.files?.length);
}

/**
 * versionOf is the same for two models of one draft if they give the same answers.
 * @param {Model} model
 */
export function versionOf({ text, files = [] }) {
  return text + files.map(({ picked }) => `\0${picked}`).join("");
}
