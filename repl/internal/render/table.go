package render

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// table writes rows of texts under the headings in the first row.
func (p *printer) table(rows [][]string) { p.columns(rows, true) }

// flushTable is table without the indent, for one that no sentence leads in.
func (p *printer) flushTable(rows [][]string) {
	var picture result.Picture
	for i, row := range rows {
		squares := make([]*result.Square, len(row))
		for k, text := range row {
			squares[k] = &result.Square{Text: text, Heading: i == 0}
		}
		picture.Rows = append(picture.Rows, squares)
	}
	for i, line := range newLayout(picture).lines(palette{}) {
		p.Line(toneOfRow(i, true), line)
	}
}

// columns lines up rows, numbers to the right. Without headings, a row's last cell
// takes no part in that, so that it may run on.
func (p *printer) columns(rows [][]string, headed bool) {
	var widths []int
	var textual []bool
	for r, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths, textual = append(widths, 0), append(textual, false)
			}
			if width := runewidth.StringWidth(cell); (headed || i < len(row)-1) && width <= widestColumn {
				widths[i] = max(widths[i], width)
			}
			isLabel := headed && r == 0 || !headed && len(row) == 1
			textual[i] = textual[i] || !isLabel && strings.Trim(cell, "-0123456789.,%e⋮") != ""
		}
	}
	for r, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if cells[i] = runewidth.FillLeft(prose.Printable(cell), widths[i]); textual[i] || !headed && len(row) == 1 {
				cells[i] = runewidth.FillRight(prose.Printable(cell), widths[i])
			}
		}
		p.Line(toneOfRow(r, headed), strings.TrimRight("  "+strings.Join(cells, "  "), " "))
	}
}

func toneOfRow(row int, headed bool) result.Tone {
	if headed && row == 0 {
		return result.Strong
	}
	return result.Plain
}
