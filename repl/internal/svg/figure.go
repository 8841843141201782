package svg

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Measures, in squares.
const (
	outline   = 0.035
	strandGap = 0.13 // between lines that run side by side
	arrowHead = 0.2
	cageInset = 0.1
	smallText = 0.26
	splitText = 0.36
)

var (
	down  = figure.Point{Row: 1}
	right = figure.Point{Column: 1}
)

func sideways(step figure.Point) figure.Point {
	return figure.Point{Row: step.Column, Column: -step.Row}
}

// Figure draws a figure as far as it is known.
func Figure(square *result.Square) []Element {
	f := square.Figure
	if square.Times == 0 {
		return nil
	}
	switch f.Shape {
	case figure.Line:
		return []Element{strands(square)}
	case figure.Arrow:
		return []Element{arrow(f)}
	case figure.Label:
		return written(square.Text, f.Points[0], f.Size, math.Inf(1), f.Colour)
	case figure.Cage:
		return cage(f, square.Text)
	case figure.Split:
		return split(square)
	}
	return append([]Element{token(f)}, written(square.Text, f.Points[0], 0.7*f.Size, 0.85*f.Size, inkOn(f.Fill))...)
}

// written is a text, or nothing for an empty one.
func written(words string, middle figure.Point, size, room float64, colour string) []Element {
	if words == "" {
		return nil
	}
	return []Element{text(words, middle, size, room, colour)}
}

// strands is a line, dashed while it is not known how many there are.
func strands(square *result.Square) Element {
	f := square.Figure
	step, _ := f.Points[0].Towards(f.Points[len(f.Points)-1])
	runs := make([][]figure.Point, square.Times)
	for i := range runs {
		shift := (float64(i) - float64(square.Times-1)/2) * (f.Size + strandGap)
		runs[i] = lists.Map(f.Points, func(p figure.Point) figure.Point { return p.Plus(shift, sideways(step)) })
	}
	line := path(f.Colour, f.Size, runs...)
	if square.Open {
		line.Attributes["stroke-dasharray"] = length(f.Size + strandGap)
	}
	return line
}

func arrow(f *figure.Figure) Element {
	tip := f.Points[len(f.Points)-1]
	back, distance := tip.Towards(f.Points[max(len(f.Points)-2, 0)])
	size := min(arrowHead, distance/2)
	barb := func(side float64) figure.Point { return tip.Plus(size, back).Plus(side*size*0.7, sideways(back)) }
	return path(f.Colour, f.Size, f.Points, []figure.Point{barb(-1), tip, barb(1)})
}

// token is a circle, a square or a diamond.
func token(f *figure.Figure) Element {
	at, half := f.Points[0], f.Size/2
	shape := Element{Tag: "circle", Attributes: attributes{"cx": x(at), "cy": y(at), "r": length(half)}}
	switch f.Shape {
	case figure.Square:
		shape = box(at, f.Size, f.Size, "")
	case figure.Diamond:
		shape = path("", 0, []figure.Point{at.Plus(-half, down), at.Plus(half, right), at.Plus(half, down), at.Plus(-half, right), at.Plus(-half, down)})
	}
	return shape.with(attributes{"fill": paint(f.Fill), "stroke": paint(f.Colour), "stroke-width": length(outline)})
}

// cage is a dashed outline just inside some squares, with its text in the first of them.
func cage(f *figure.Figure, words string) []Element {
	inside := map[figure.Point]bool{}
	for _, p := range f.Points {
		inside[p] = true
	}
	var runs [][]figure.Point
	for _, p := range f.Points {
		for _, out := range []figure.Point{{Row: -1}, right, down, {Column: -1}} {
			if inside[p.Plus(1, out)] {
				continue
			}
			end := func(way float64) figure.Point {
				next, reach := p.Plus(way, sideways(out)), 0.5
				if !inside[next] {
					reach -= cageInset
				} else if inside[next.Plus(1, out)] {
					reach += cageInset
				}
				return p.Plus(0.5-cageInset, out).Plus(way*reach, sideways(out))
			}
			runs = append(runs, []figure.Point{end(-1), end(1)})
		}
	}
	elements := []Element{path(f.Colour, outline*0.7, runs...).with(attributes{"stroke-dasharray": length(0.08) + " " + length(0.07)})}
	if words == "" {
		return elements
	}
	first := slices.MinFunc(f.Points, func(p, q figure.Point) int { return cmp.Or(cmp.Compare(p.Row, q.Row), cmp.Compare(p.Column, q.Column)) })
	at := corner(first, words)
	return append(elements, box(at, breadth(words)*smallText+outline, smallText, "white"), text(words, at, smallText, math.Inf(1), "black"))
}

// corner is the middle of small print in the top left corner of a square.
func corner(square figure.Point, words string) figure.Point {
	const margin = 0.055
	return square.Plus(margin+smallText/2-0.5, down).Plus(margin+breadth(words)*smallText/2-0.5, right)
}

// split is a square cut along its falling diagonal, with a text in each half.
func split(square *result.Square) []Element {
	f, falling, rising := square.Figure, down.Plus(1, right), right.Plus(-1, down)
	at, ink := f.Points[0], inkOn(f.Colour)
	return slices.Concat(
		[]Element{box(at, 1-outline, 1-outline, f.Colour), path(ink, outline, []figure.Point{at.Plus(-0.47, falling), at.Plus(0.47, falling)})},
		written(square.Text, at.Plus(0.22, rising), splitText, 0.5, ink),
		written(square.Note, at.Plus(-0.22, rising), splitText, 0.5, ink),
	)
}

// Overhang gives how many squares a picture's figures reach out of its grid: above, to the right, below and to the left.
func Overhang(picture result.Picture) (most [4]float64) {
	rows, columns := picture.Grid()
	for _, square := range picture.Figures {
		tall := square.Figure.Size / 2
		wide := tall
		if square.Figure.Shape == figure.Label {
			wide *= max(1, breadth(square.Text))
		}
		for _, p := range square.Figure.Points {
			for side, out := range []float64{
				0.5 - p.Row + tall, p.Column + wide - 0.5 - float64(columns.Count), p.Row + tall - 0.5 - float64(rows.Count), 0.5 - p.Column + wide,
			} {
				most[side] = max(most[side], out)
			}
		}
	}
	return most
}
