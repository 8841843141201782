package svg

import (
	"math"

	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Measures, in squares.
const (
	keyLine     = 0.55
	sampleSize  = 0.4
	captionText = 0.36
)

// Key says what the named figures stand for, with a sample of each. It fills the room from one corner to the other.
func Key(figures []*result.Square, start figure.Point) (elements []Element, end figure.Point) {
	named, end := map[string]bool{}, start
	for _, square := range figures {
		sample := *square.Figure
		if square.Times == 0 || sample.Name == "" || named[sample.Name] {
			continue
		}
		named[sample.Name] = true
		end.Row += keyLine
		at := figure.Point{Row: end.Row - sampleSize/2, Column: start.Column + sampleSize}
		switch sample.Shape {
		case figure.Line, figure.Arrow:
			sample.Points, sample.Size = []figure.Point{at.Plus(-sampleSize/2, right), at.Plus(sampleSize/2, right)}, min(sample.Size, sampleSize/2)
		case figure.Cage, figure.Split: // which fill a whole square
			sample.Shape = figure.Square
			fallthrough
		default:
			sample.Points, sample.Size = []figure.Point{at}, sampleSize
		}
		words, reach := caption(sample.Name, at.Plus(keyLine, right))
		elements = append(append(elements, Figure(&result.Square{Figure: &sample, Times: 1, Text: square.Text})...), words)
		end.Column = max(end.Column, reach)
	}
	return elements, end
}

// caption writes words from a point on, and gives the column at which they end.
func caption(words string, start figure.Point) (Element, float64) {
	return text(words, start, captionText, math.Inf(1), "black").with(attributes{"text-anchor": "start"}), start.Column + breadth(words)*captionText
}
