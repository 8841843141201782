// A picture is a table of squares. A compact one, whose texts are all short,
// has square cells that scale with the room there is.

import { chartFigure } from "./chart.js";
import { el, fill } from "./dom.js";
import { Layer } from "./layer.js";

const SHORT_TEXT = 3;
// A square with borders belongs to a board, where a longer text is set smaller.
const SHORT_TEXT_ON_BOARD = 6;

/** @param {import("./data.js").PictureData[]} pictures */
export function stillPictures(pictures) {
  return el("div.pictures.still", pictures.map((picture) => new Picture(picture).element));
}

export class Picture {
  /**
   * @param {import("./data.js").PictureData} data
   * @param {(square: number) => Iterable<string>} textsOf the texts that the nth square may come to show
   */
  constructor({ title, rows, chart, layer, rowLabels, columnLabels }, textsOf = () => []) {
    this.squares = [];
    this.cells = [];
    if (chart) {
      this.element = chartFigure(title, chart);
      return;
    }
    this.grid = rows.map((row, r) => row.map((look, c) => {
      const square = look && new Square(look, r, c, textsOf(this.squares.length));
      if (square) this.squares.push(square);
      return square;
    }));
    this.compact = Boolean(layer) || this.squares.every(({ look, width }) => look.heading || width <= (look.area ? SHORT_TEXT_ON_BOARD : SHORT_TEXT));
    this.table = el("table", el("tbody", this.grid.map((row) => el("tr", row.map((square) => square?.element ?? el("td.gap"))))));
    this.element = el("figure", title && el("figcaption", title), this.table);
    this.element.classList.add(this.compact ? "compact" : "wordy");
    if (this.compact) this.fitSquares();
    if (this.compact && rowLabels) this.label(rowLabels, columnLabels);
    this.cells = this.squares;
    this.drawBorders();
    if (layer) this.squares = this.cells.concat(new Layer(layer, this.element, this.table, this.cells).figures);
  }

  at(row, column) {
    return this.grid[row]?.[column];
  }

  // fitSquares tells the style sheet how much has to fit, and turns long column headings upright.
  fitSquares() {
    const inner = this.squares.filter((square) => !square.look.heading);
    const [rows, columns] = ["row", "column"].map((axis) => new Set(inner.map((square) => square[axis])));
    const margins = new Map();
    for (const { look, element, column, width } of this.squares) {
      if (!look.heading) continue;
      const above = columns.has(column);
      element.classList.add(above ? "above" : "beside");
      element.classList.toggle("upright", above && width > SHORT_TEXT);
      if (!above) margins.set(column, Math.max(margins.get(column) ?? 0, width + 1));
    }
    this.table.style.setProperty("--rows", String(rows.size || 1));
    this.table.style.setProperty("--columns", String(columns.size || 1));
    this.table.style.setProperty("--margin", [...margins.values()].reduce((a, b) => a + b, 0));
  }

  // Beside clues, a bare number would be taken for one.
  label(rowLabels, columnLabels) {
    const hasClues = this.squares.some(({ look }) => look.heading);
    const named = (letter, text) => (text && hasClues ? letter + text : text);
    for (const row of this.table.tBodies[0].rows) row.prepend(el("th.label.beside", named("r", rowLabels[row.sectionRowIndex])));
    this.table.prepend(el("thead", el("tr", el("th"), columnLabels.map((text) => el("th.label.above", named("c", text))))));
    this.table.style.setProperty("--labels", hasClues ? "4" : "3");
  }

  // A thick border runs between squares of different areas. One with no area yet borders only on those that count as whole.
  drawBorders(whole = new Set()) {
    for (const square of this.cells) square.drawEdges(square.look.area && !square.look.bare ? this.edgesOf(square, whole) : "");
  }

  edgesOf({ row, column, look }, whole) {
    const neighbours = { top: [row - 1, column], bottom: [row + 1, column], left: [row, column - 1], right: [row, column + 1] };
    return Object.keys(neighbours).filter((side) => {
      const other = this.at(...neighbours[side])?.look;
      return other?.area !== look.area && (!other?.unplaced || whole.has(look.area));
    }).join(" ");
  }
}

class Square {
  constructor(look, row, column, texts) {
    this.row = row;
    this.column = column;
    this.width = [look.text ?? "", look.was ?? "", ...texts].reduce((most, text) => Math.max(most, [...text].length), 0);
    this.candidates = [];
    this.edges = "";
    this.element = el(look.heading ? "th" : "td");
    // Room is kept for what is to come, so that columns stay put as they fill.
    if (this.width > 1) this.element.style.setProperty("--letters", this.width);
    this.draw(look);
  }

  // roles are the classes of the whole square, and candidateRoles those of single pencil marks.
  draw(look, { roles = [], candidateRoles = {} } = {}) {
    const marking = JSON.stringify([roles, candidateRoles]);
    if (look === this.look && marking === this.marking) return;
    this.look = look;
    this.marking = marking;
    this.element.classList.remove(...(this.classes ?? []));
    this.classes = [...roles, look.shaded && "shaded", look.tinted && "tinted", look.bare && "bare", look.open && "open", look.differs && "differs", look.cited && !look.differs && "cited", (look.differs || look.note || look.ruledOut || look.pencil) && "layered"].filter(Boolean);
    this.element.classList.add(...this.classes);
    fill(this.element, look.note && el("span.note", look.note), look.was && el("del.was", look.was), this.content() || this.pencilMarks(candidateRoles));
  }

  drawEdges(edges) {
    if (edges !== this.edges) this.element.dataset.edges = this.edges = edges;
  }

  content() {
    const { text, truth, shaded } = this.look;
    if (truth === undefined && (text || !shaded)) return text && el("span.value", text);
    const mark = el(shaded ? "span" : `span.value.truth.${truth ? "yes" : "no"}`);
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", shaded ? "shaded" : String(truth));
    return mark;
  }

  // A square gets its pencil marks once one of them is ruled out or in a pattern; until then they would say nothing.
  pencilMarks(roles) {
    const { open, pencil, ruledOut = [] } = this.look;
    if (pencil) return el("span.pencil.listed", pencil);
    const isMarked = open && Object.values(roles).some((role) => role.startsWith("pattern"));
    if ((ruledOut.length === 0 && !isMarked) || this.candidates.length === 0) return null;
    const marks = el("span.pencil", this.candidates.map((text, i) =>
      el(`span.${ruledOut.includes(i) ? "out" : ""}.${roles[i] ?? ""}`, text)));
    marks.style.setProperty("--across", String(Math.ceil(Math.sqrt(this.candidates.length))));
    return marks;
  }
}
