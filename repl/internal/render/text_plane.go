package render

import (
	"math"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// A character holds 2 x 4 dots of Braille, which are then about as far apart each way.
const (
	dotsAcross, dotsDown = 2, 4
	blankBraille         = '\u2800'
)

var brailleDots = [dotsDown][dotsAcross]rune{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// dot is a place on a sheet, in dots from its top left.
type dot struct{ x, y float64 }

func (d dot) cell() (row, column int) { return int(d.y) / dotsDown, int(d.x) / dotsAcross }

func (d dot) towards(other dot, share float64) dot {
	return dot{d.x + share*(other.x-d.x), d.y + share*(other.y-d.y)}
}

// planeOf draws nodes, and arrows between them, to one scale in both directions.
func planeOf(chart *result.Chart, width int) sheet {
	if len(chart.Nodes) == 0 {
		return nil
	}
	right, top, margin := 0.0, 0.0, 0
	for _, node := range chart.Nodes {
		right, top = max(right, node.X), max(top, node.Y)
		margin = min(max(margin, runewidth.StringWidth(prose.Printable(node.Text))+1), width/6)
	}
	rows := min(8+len(chart.Nodes), 30) // a screenful at most
	scale := min(float64((width-2*margin-1)*dotsAcross)/right, float64(rows*dotsDown)/top, float64(width*dotsAcross))
	places := make([]dot, len(chart.Nodes))
	for i, node := range chart.Nodes {
		column, row := math.Floor(node.X*scale/dotsAcross), math.Floor((top-node.Y)*scale/dotsDown)
		places[i] = dot{(float64(margin)+column+0.5)*dotsAcross - 0.5, (row+0.5)*dotsDown - 0.5}
	}
	s := newSheet(int(top*scale/dotsDown)+1, width)
	for _, arrow := range chart.Arrows {
		s.stroke(places[arrow.From], places[arrow.To], arrow.Group)
	}
	for i, node := range chart.Nodes {
		row, column := places[i].cell()
		s.put(row, column, "●", node.Group, color.Bold)
	}
	for i, node := range chart.Nodes {
		s.label(places[i], node.Label)
	}
	for _, arrow := range chart.Arrows {
		from, to := places[arrow.From], places[arrow.To]
		middle := from.towards(to, 0.5)
		if row, column := middle.cell(); s.free(row, column, 1) {
			eighth := int(math.Round(math.Atan2(from.y-to.y, to.x-from.x)/(math.Pi/4))+8) % 8
			s.put(row, column, string([]rune("→↗↑↖←↙↓↘")[eighth]), arrow.Group, color.Reset)
		}
		s.label(middle, arrow.Label)
	}
	return s
}

// stroke draws a line of dots, which anything else may cover.
func (s sheet) stroke(from, to dot, group int) {
	steps := max(1, math.Abs(to.x-from.x), math.Abs(to.y-from.y))
	for step := range int(steps) + 1 {
		at := from.towards(to, float64(step)/steps)
		row, column := at.cell()
		pattern := blankBraille | brailleDots[int(at.y)%dotsDown][int(at.x)%dotsAcross]
		for _, earlier := range s[row][column].text {
			pattern |= earlier
		}
		s[row][column] = cell{text: string(pattern), group: group}
	}
}

// label writes a text beside a place, where it hides the fewest dots and nothing else.
func (s sheet) label(at dot, label result.Label) {
	text := prose.Printable(label.Text)
	row, column := at.cell()
	width := runewidth.StringWidth(text)
	best, fewest := [2]int{}, math.MaxInt
	for _, spot := range [][2]int{
		{row, column + 2}, {row, column - 1 - width}, {row - 1, column - width/2}, {row + 1, column - width/2},
		{row - 1, column}, {row + 1, column}, {row - 1, column + 1 - width}, {row + 1, column + 1 - width},
	} {
		if !s.free(spot[0], spot[1], width) {
			continue
		}
		hidden := 0
		for _, c := range s[spot[0]][max(0, spot[1]-1):min(spot[1]+width+1, len(s[row]))] {
			if c.taken {
				hidden += width // it would run into another text
			} else if c.text != "" {
				hidden++
			}
		}
		if hidden < fewest {
			best, fewest = spot, hidden
		}
	}
	if fewest < math.MaxInt {
		s.put(best[0], best[1], text, 0, color.Reset)
	}
}
