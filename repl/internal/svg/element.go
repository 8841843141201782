// Package svg draws pictures as vector graphics: whole, for print, and their figures alone, for a page to lay over its tables.
package svg

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/repl/internal/prose"
)

// Unit is the side of a square in a drawing, whose origin is the top left corner of the grid.
const Unit = 40

// Element is an SVG element with no others in it.
type Element struct {
	Tag        string     `json:"tag"`
	Attributes attributes `json:"attributes"`
	Text       string     `json:"text,omitempty"`
}

type attributes = map[string]string

func (e Element) with(more attributes) Element {
	maps.Copy(e.Attributes, more)
	return e
}

func (e Element) write(out *bytes.Buffer) {
	out.WriteString("<" + e.Tag)
	for _, name := range slices.Sorted(maps.Keys(e.Attributes)) {
		fmt.Fprintf(out, ` %s="%s"`, name, e.Attributes[name]) // only Text comes from a model
	}
	out.WriteString(">")
	_ = xml.EscapeText(out, []byte(e.Text)) // a Buffer takes all
	out.WriteString("</" + e.Tag + ">\n")
}

// length writes a number of squares.
func length(squares float64) string {
	return strconv.FormatFloat(math.Round(squares*Unit*100)/100, 'f', -1, 64)
}

func x(p figure.Point) string { return length(p.Column - 0.5) }
func y(p figure.Point) string { return length(p.Row - 0.5) }

func paint(colour string) string {
	if colour == "" {
		return "none"
	}
	return figure.Colours[colour]
}

// path strokes some runs of points.
func path(colour string, width float64, runs ...[]figure.Point) Element {
	var d strings.Builder
	for _, run := range runs {
		d.WriteString("M" + x(run[0]) + " " + y(run[0]))
		for _, p := range run[min(1, len(run)-1):] {
			d.WriteString("L" + x(p) + " " + y(p))
		}
	}
	return Element{Tag: "path", Attributes: attributes{
		"d": d.String(), "fill": "none", "stroke": paint(colour), "stroke-width": length(width), "stroke-linecap": "round", "stroke-linejoin": "round",
	}}
}

func box(middle figure.Point, width, height float64, fill string) Element {
	corner := middle.Plus(-0.5, figure.Point{Row: height, Column: width})
	return Element{Tag: "rect", Attributes: attributes{"x": x(corner), "y": y(corner), "width": length(width), "height": length(height), "fill": paint(fill)}}
}

// breadth is about how wide a text is, in letters of size 1.
func breadth(words string) float64 { return 0.58 * float64(runewidth.StringWidth(words)) }

// text sets words around a point, at a size or else as large as fits the room.
func text(words string, middle figure.Point, size, room float64, colour string) Element {
	const drop = 0.35 // from the middle of a digit to its baseline
	size = min(size, room/breadth(words))
	middle.Row += drop * size
	return Element{Tag: "text", Text: prose.Printable(words), Attributes: attributes{
		"x": x(middle), "y": y(middle), "font-size": length(size), "text-anchor": "middle", "fill": paint(colour),
	}}
}

// inkOn is the colour of what is written on a fill.
func inkOn(fill string) string {
	if fill == "black" || fill == "dark grey" {
		return "white"
	}
	return "black"
}
