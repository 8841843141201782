// @ts-check
// Results: a section for each, made of blocks.

import { showAddressed } from "./address.js";
import { button, download, el, fill, having } from "./dom.js";
import { Film } from "./film.js";
import { howToOpen } from "./frame.js";
import { stillPictures } from "./picture.js";
import { passKeyToPlayer } from "./stepper.js";
import { Walkthrough } from "./walkthrough.js";

/** @import { About, Block, Live, Offer, Section, Sentence } from "./data.js" */

/**
 * showRecording fills a page that was written as a file.
 * @param {About} about
 */
export function showRecording(about) {
  /** @type {Section[]} */
  const sections = JSON.parse(document.getElementById("results")?.textContent ?? "[]");
  const drawn = sections.map((section, i) => resultSection(section, `step${i + 1}`));
  const main = fill(document.querySelector("main"), drawn.length > 0 ? drawn : el("p.faint", "There are no results."));
  main.before(introduction(about));
  document.addEventListener("keydown", passKeyToPlayer);
  history.scrollRestoration = location.hash ? "manual" : "auto";
  showAddressed();
}

/** @param {About} about */
export function introduction({ story = [], rules = [] }) {
  return el("div.about",
    story.map((paragraph) => el("p", withCommands(paragraph))),
    rules.length > 0 && having(el("details.rules", el("summary", "Rules"), el("ul", rules.map((rule) => el("li", withCommands(rule))))), { open: "" }));
}

/**
 * @param {Section} section
 * @param {string} name what the address calls the reader's place in it
 * @param {Live} [live]
 */
export function resultSection({ query, added = [], removed = [], blocks }, name, live) {
  /** @type {(verb: string, texts: string[]) => false | HTMLElement} */
  const change = (verb, texts) => texts.length > 0 && el("p", el("strong", `${verb} since the last answer: `), texts.join("; "));
  return el("section",
    query && el("h2.question", query),
    added.length + removed.length > 0 && el("div.changes", change("Taken back", removed), change("Added", added)),
    resultBlocks(blocks, name, live));
}

/** @type {(blocks: Block[], name?: string, live?: Live) => HTMLElement[]} */
export function resultBlocks(blocks, name = "step", live = {}) {
  return blocks.map(({ lines, sentence, pictures, walkthrough, film, aside, offers, download: file }) => {
    if (sentence) return sentenceBlock(sentence);
    if (pictures) return stillPictures(pictures);
    if (walkthrough) return new Walkthrough(walkthrough, name, live.open).element;
    if (film) return new Film(film).element;
    if (aside) return el("details.unfolding", el("summary", aside.caption), stillPictures(aside.pictures));
    if (offers) return el("div.offers", offers.map((offer) => offered(offer, live)));
    if (file) return downloadBlock(file);
    return el("pre", lines?.join("\n"));
  });
}

/** @type {(offer: Offer, live: Live) => HTMLElement | undefined} */
function offered(offer, { open, ask }) {
  if (!offer.opens) return ask && button("plain", () => ask(offer), offer.label);
  return open ? button("plain", () => open(offer.text), offer.label) : howToOpen(offer.text);
}

/** @param {{ name: string, content: string }} file */
function downloadBlock({ name, content }) {
  return el("div.offers",
    button("plain.download", () => download(name, content), `Download ${name}`),
    el("span.faint", "No file is written from here."));
}

/** @param {Sentence} sentence */
function sentenceBlock({ margin, tone = "", text, at, apart }) {
  return el(`p.sentence${apart ? ".apart" : ""}.${tone}`,
    margin && el("span.margin", margin),
    el("span.text", at ? text : withCommands(text)),
    at && el("span.at", at));
}

/**
 * withCommands sets a `command` in the type of code.
 * @param {string} text
 */
export function withCommands(text) {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? el("code", part) : part));
}
