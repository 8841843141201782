// @ts-check
// Cutting a model's text into coloured pieces, line by line. The engine says which words belong to the language.

/** @typedef {[text: string, kind: string]} Piece */

const TOKEN = /(?<comment>#.*)|(?<text>"""[\s\S]*?(?:"{3,}|$)|"(?:\\.|\{\{|\{[^}\n]*\}|[^"\n])*"?)|(?<number>\d+(?:\.\d+)?)|(?<word>[\p{L}_][\p{L}\p{N}_]*)|\s+|./gu;

// These belong to the language only in the middle of a statement, and before something that is no operator.
const CLAUSES = new Set(["says", "when", "cost", "weight", "using", "after", "idea", "look", "by", "from", "so", "as"]);

/**
 * @param {string} text
 * @param {import("./protocol.js").Library | undefined} words without them, the text is English
 * @returns {Piece[][]}
 */
export function highlight(text, words) {
  if (!words) return text.split("\n").map((line) => [[line, ""]]);
  const [keywords, openers] = [new Set(words.keywords), new Set(words.queries)];
  /** @type {Piece[][]} */
  const lines = [[]];
  let startsLine = true;
  for (const { 0: token, groups = {}, index } of text.matchAll(TOKEN)) {
    let kind = ["comment", "text", "number"].find((name) => groups[name]) ?? "";
    if (groups.word) {
      const following = text.slice(index + token.length, index + token.length + 3);
      if (keywords.has(token) || (CLAUSES.has(token) && /^ [\p{L}\p{N}"([]/u.test(following))) kind = "keyword";
      else if (startsLine && openers.has(token) && !/^(\(| :=)/.test(following)) kind = "query";
    }
    startsLine = token.trim() === "" && (startsLine || token.includes("\n"));
    for (const [i, part] of token.split("\n").entries()) {
      if (i > 0) lines.push([]);
      addPiece(lines[lines.length - 1], part, kind);
    }
  }
  return lines;
}

/** @type {(line: Piece[], text: string, kind: string) => void} */
function addPiece(line, text, kind) {
  const last = line.at(-1);
  if (last?.[1] === kind) last[0] += text;
  else if (text) line.push([text, kind]);
}

/**
 * marked adds the kind "wrong" to some characters of a line, counted from 0. It always marks at least one.
 * @type {(line: Piece[], from: number, to: number) => Piece[]}
 */
export function marked(line, from, to) {
  const letters = line.flatMap(([text, kind]) => [...text].map((letter) => ({ letter, kind })));
  const start = Math.max(0, Math.min(from, letters.length - 1));
  /** @type {Piece[]} */
  const pieces = [];
  for (const [i, { letter, kind }] of letters.entries()) addPiece(pieces, letter, i >= start && i < Math.max(to, start + 1) ? `${kind}.wrong` : kind);
  return pieces;
}
