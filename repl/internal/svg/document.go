package svg

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Start is how every document begins, by which one is known again.
const Start = `<svg xmlns="http://www.w3.org/2000/svg" data-generator="Thus"`

// Measures, in squares.
const (
	margin      = 0.3
	gridLine    = 0.02
	borderLine  = 0.07
	squareText  = 0.6
	wordText    = 0.42
	shortLabels = 3 // letters that are set in a square of the usual size
)

// Document draws pictures one under another, for print. It leaves out charts, and is nil if that is all of them.
func Document(pictures []result.Picture) []byte {
	var body bytes.Buffer
	width, height := 0.0, margin
	for _, picture := range pictures {
		if len(picture.Rows) == 0 {
			continue
		}
		d := draw(picture)
		fmt.Fprintf(&body, "<g transform=\"translate(%s %s)\">\n", length(margin+0.5-d.least.Column), length(height+0.5-d.least.Row))
		for _, element := range d.elements {
			element.write(&body)
		}
		body.WriteString("</g>\n")
		width, height = max(width, d.most.Column-d.least.Column+2*margin), height+d.most.Row-d.least.Row+margin
	}
	if body.Len() == 0 {
		return nil
	}
	const frame = ` width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" font-family="Helvetica, Arial, sans-serif">
<rect width="%[1]s" height="%[2]s" fill="#ffffff"></rect>
%[3]s</svg>
`
	return fmt.Appendf([]byte(Start), frame, length(width), length(height), body.Bytes())
}

// drawing is one picture, in the coordinates of its figures.
type drawing struct {
	result.Picture
	// tops and lefts have where each row and column starts, and where the last ends.
	tops, lefts []float64
	// wordy is true of a table, whose columns are as wide as their texts.
	wordy bool
	// shade is lighter where borders have to show through it.
	shade       string
	least, most figure.Point
	elements    []Element
}

func draw(picture result.Picture) *drawing {
	d := &drawing{Picture: picture}
	d.measure()
	d.eachSquare(d.background)
	d.lines()
	for _, square := range d.Figures {
		d.add(Figure(square)...)
	}
	d.eachSquare(d.content)
	key, end := Key(d.Figures, figure.Point{Row: d.most.Row, Column: 0.5})
	d.add(key...)
	d.most = figure.Point{Row: end.Row, Column: max(d.most.Column, end.Column)}
	if d.Title != "" {
		d.least.Row -= 2 * wordText
		title, end := caption(d.Title, d.least.Plus(wordText, down))
		d.add(title.with(attributes{"font-weight": "bold"}))
		d.most.Column = max(d.most.Column, end)
	}
	return d
}

func (d *drawing) add(elements ...Element) { d.elements = append(d.elements, elements...) }

func (d *drawing) eachSquare(visit func(square *result.Square, row, column int)) {
	for row, squares := range d.Rows {
		for column, square := range squares {
			if square != nil {
				visit(square, row, column)
			}
		}
	}
}

func isLong(square *result.Square) bool { return len([]rune(square.Text)) > shortLabels }

// isUpright reports whether a heading is too long for the narrow column under it.
func (d *drawing) isUpright(square *result.Square, row, column int) bool {
	below := d.At(row+1, column)
	return !d.wordy && square.Heading && isLong(square) && below != nil && !below.Heading
}

func (d *drawing) measure() {
	areas := map[string]bool{}
	d.eachSquare(func(square *result.Square, _, _ int) { areas[square.Area] = true })
	delete(areas, "")
	d.wordy = len(d.Figures)+len(areas) == 0 && slices.ContainsFunc(d.Squares(), isLong)
	if d.shade = "black"; len(areas) > 1 {
		d.shade = "dark grey"
	}
	heights := slices.Repeat([]float64{1}, len(d.Rows))
	widths := slices.Repeat([]float64{1}, len(slices.MaxFunc(d.Rows, func(a, b []*result.Square) int { return len(a) - len(b) })))
	d.eachSquare(func(square *result.Square, row, column int) {
		switch room := (breadth(square.Text) + 1) * wordText; {
		case d.isUpright(square, row, column):
			heights[row] = max(heights[row], room)
		case d.wordy || square.Heading && isLong(square):
			widths[column] = max(widths[column], room)
		}
	})
	rows, columns := d.Grid()
	d.tops, d.lefts = starts(heights, rows.First), starts(widths, columns.First)
	out := Overhang(d.Picture)
	d.least = figure.Point{Row: min(d.tops[0], 0.5-out[0]), Column: min(d.lefts[0], 0.5-out[3])}
	d.most = figure.Point{
		Row:    max(d.tops[len(heights)], float64(rows.Count)+0.5+out[2]),
		Column: max(d.lefts[len(widths)], float64(columns.Count)+0.5+out[1]),
	}
}

// starts lays sizes end to end, so that the first of the grid starts at a half.
func starts(sizes []float64, first int) []float64 {
	at := []float64{0.5}
	for _, size := range sizes[:first] {
		at[0] -= size
	}
	for i, size := range sizes {
		at = append(at, at[i]+size)
	}
	return at
}

func (d *drawing) cell(row, column int) (middle figure.Point, width, height float64) {
	width, height = d.lefts[column+1]-d.lefts[column], d.tops[row+1]-d.tops[row]
	return figure.Point{Row: d.tops[row] + height/2, Column: d.lefts[column] + width/2}, width, height
}

func (d *drawing) background(square *result.Square, row, column int) {
	if middle, width, height := d.cell(row, column); square.Shaded {
		d.add(box(middle, width, height, d.shade))
	} else if square.Tinted {
		d.add(box(middle, width, height, "grey").with(attributes{"opacity": "0.4"}))
	}
}

func (d *drawing) lines() {
	isRuled := func(s *result.Square) bool { return s != nil && !s.Heading && !s.Bare }
	var thin, thick [][]figure.Point
	edge := func(a, b *result.Square, ends ...figure.Point) {
		if result.Parted(a, b) {
			thick = append(thick, ends)
		} else if isRuled(a) || isRuled(b) {
			thin = append(thin, ends)
		}
	}
	for row, top := range d.tops {
		for column, left := range d.lefts {
			start := figure.Point{Row: top, Column: left}
			if column+1 < len(d.lefts) {
				edge(d.At(row-1, column), d.At(row, column), start, figure.Point{Row: top, Column: d.lefts[column+1]})
			}
			if row+1 < len(d.tops) {
				edge(d.At(row, column-1), d.At(row, column), start, figure.Point{Row: d.tops[row+1], Column: left})
			}
		}
	}
	d.add(path("dark grey", gridLine, thin...), path("black", borderLine, thick...).with(attributes{"stroke-linecap": "square"}))
}

func (d *drawing) content(square *result.Square, row, column int) {
	middle, width, height := d.cell(row, column)
	ink := "black"
	if square.Shaded {
		ink = "white"
	}
	d.add(written(square.Note, corner(middle, square.Note), smallText, math.Inf(1), ink)...)
	switch {
	case square.Text == "" || square.Text == result.FalseMark || square.Shaded && square.Truth: // on paper, these are blank
	case square.Text == result.TrueMark || square.Text == "○": // which most fonts make too small
		fill := map[string]string{result.TrueMark: ink}[square.Text]
		d.add(token(&figure.Figure{Shape: figure.Circle, Points: []figure.Point{middle}, Size: squareText, Colour: ink, Fill: fill}))
	case d.isUpright(square, row, column):
		foot := middle.Plus(height/2-wordText/2, down)
		d.add(text(square.Text, foot, wordText, height, ink).with(attributes{"text-anchor": "start", "transform": "rotate(-90 " + x(foot) + " " + y(foot) + ")"}))
	case d.wordy || square.Heading && isLong(square):
		d.add(text(square.Text, middle, wordText, width, ink))
	default:
		d.add(text(square.Text, middle, squareText, 0.8, ink))
	}
}
