package render

import (
	"bufio"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (t *text) Pictures(pictures []result.Picture) {
	for _, picture := range pictures {
		t.Skip()
		if picture.Title != "" {
			t.say(result.Strong, picture.Title)
		}
		if picture.Chart != nil {
			t.chart(picture.Chart)
			continue
		}
		if len(picture.Figures) > 0 {
			t.lattice(picture)
			continue
		}
		for i, part := range fitted(picture, t.width()) {
			if i > 0 {
				t.Skip()
			}
			for _, line := range part.lines(t.palette) {
				t.line(line)
			}
		}
	}
}

// fitted lays a picture out within a width if it can. A table is cut into blocks
// of columns. A picture with borders must stay whole, so its headings are turned on end.
func fitted(picture result.Picture, width int) []layout {
	whole := newLayout(picture)
	switch {
	case whole.width() <= width || !hasTopHeadings(picture):
		return []layout{whole}
	case slices.Contains(whole.ruled, true):
		if upright := newLayout(withUprightHeadings(picture)); upright.width() < whole.width() {
			return []layout{upright}
		}
		return []layout{whole}
	}
	var blocks []layout
	for first := 1; first < len(whole.widths); {
		end, used := first, whole.widths[0]
		for ; end < len(whole.widths) && (end == first || used+len(whole.spacing)+whole.widths[end] <= width); end++ {
			used += len(whole.spacing) + whole.widths[end]
		}
		blocks, first = append(blocks, newLayout(block(picture, first, end))), end
	}
	if len(blocks) == 0 {
		return []layout{whole}
	}
	return blocks
}

// block is the first column of a picture, and those from first up to end.
func block(picture result.Picture, first, end int) result.Picture {
	var block result.Picture
	for row := range picture.Rows {
		squares := []*result.Square{picture.At(row, 0)}
		for column := first; column < end; column++ {
			squares = append(squares, picture.At(row, column))
		}
		block.Rows = append(block.Rows, squares)
	}
	return block
}

// withUprightHeadings spells the top headings downwards, one letter a row.
func withUprightHeadings(picture result.Picture) result.Picture {
	headings, height := picture.Rows[0], 0
	for _, square := range headings {
		if square != nil {
			height = max(height, len([]rune(square.Text)))
		}
	}
	rows := make([][]*result.Square, height)
	for row := range rows {
		rows[row] = make([]*result.Square, len(headings))
	}
	for column, square := range headings {
		if square != nil {
			letters := []rune(square.Text)
			for i, letter := range letters {
				rows[height-len(letters)+i][column] = &result.Square{Text: string(letter), Heading: true}
			}
		}
	}
	picture.Rows = append(rows, picture.Rows[1:]...)
	return picture
}

// hasTopHeadings reports whether the first row only labels the columns.
func hasTopHeadings(picture result.Picture) bool {
	return len(picture.Rows) > 1 &&
		!slices.ContainsFunc(picture.Rows[0], func(square *result.Square) bool { return square != nil && !square.Heading })
}

func (t *text) Films(func() []Film)                              {}
func (t *text) Illustrate(string, result.Lazy[[]result.Picture]) {}
func (t *text) Offer(...Offer)                                   {}

func (t *text) Strip(caption string, frames []Frame, mostLines int) bool {
	lines := t.sideBySide(frames)
	if len(lines) > mostLines {
		return false
	}
	if t.Skip(); caption != "" {
		t.say(result.Plain, caption)
	}
	for _, line := range lines {
		t.line(line)
	}
	return true
}

// sideBySide lays frames side by side under their captions, in as many rows as the screen needs.
func (t *text) sideBySide(frames []Frame) (lines []string) {
	panels, width := make([][]string, len(frames)), 0
	for i, frame := range frames {
		var drawn strings.Builder
		panel := &text{out: bufio.NewWriter(&drawn), screen: t.screen}
		panel.Pictures(frame.Pictures)
		_ = panel.flush() // a Builder takes all
		panels[i] = append([]string{prose.Printable(frame.Caption)}, strings.Split(strings.TrimSuffix(drawn.String(), "\n"), "\n")...)
		width = max(width, slices.Max(lists.Map(panels[i], runewidth.StringWidth))+frameGap)
	}
	for row := range slices.Chunk(panels, max((t.width()+frameGap)/width, 1)) {
		if lines != nil {
			lines = append(lines, "")
		}
		for i := range slices.Max(lists.Map(row, func(panel []string) int { return len(panel) })) {
			cells := lists.Map(row, func(panel []string) string {
				if i >= len(panel) {
					return strings.Repeat(" ", width)
				}
				return runewidth.FillRight(panel[i], width)
			})
			lines = append(lines, strings.TrimRight(strings.Join(cells, ""), " "))
		}
	}
	return lines
}
