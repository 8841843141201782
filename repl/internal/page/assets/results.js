// The page: a section for each result, made of blocks.

function showResults() {
  const sections = JSON.parse(document.getElementById("results").textContent);
  fill(document.querySelector("main"), sections.length > 0 ? sections.map(resultSection) : el("p.faint", "There are no results."));
  document.addEventListener("keydown", passKeyToPlayer);
}

function resultSection({ query, blocks }) {
  return el("section", query && el("h2", query), blocks.map(resultBlock));
}

function resultBlock({ lines, sentence, pictures, walkthrough, film }) {
  if (lines) return el("pre", lines.join("\n"));
  if (pictures) return el("div.pictures.still", pictures.map((picture) => new Picture(picture).element));
  if (walkthrough) return new Walkthrough(walkthrough).element;
  if (film) return new Film(film).element;
  return sentenceBlock(sentence);
}

function sentenceBlock({ margin, tone = "", text, at }) {
  return el(`p.sentence.${tone}`,
    margin && el("span.margin", margin),
    el("span.text", at ? text : withCommands(text)),
    at && el("span.at", at));
}

// withCommands sets a `command` in the type of code.
function withCommands(text) {
  return text.split(/`([a-z:][\w .]*)`/).map((part, i) => (i % 2 ? el("code", part) : part));
}
