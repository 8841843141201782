package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/figure"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// A picture with figures is set on a lattice, which has a place for each square, edge and corner.

// node is a place on a lattice: twice a figure.Point, so squares are where both parts are even.
type node struct{ y, x int }

func nodeAt(p figure.Point) node {
	return node{int(math.Round(2 * p.Row)), int(math.Round(2 * p.Column))}
}

func (n node) plus(step node) node { return node{n.y + step.y, n.x + step.x} }
func (n node) back() node          { return node{-n.y, -n.x} }
func (n node) isSquare() bool      { return n.y%2 == 0 && n.x%2 == 0 }

// arms is a set of the four compass steps, and indexes the strokes.
type arms uint8

var compass = []node{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

const leftArm, rightArm arms = 1 << 2, 1 << 3

var (
	lightStrokes  = []rune(" ╵╷│╴┘┐┤╶└┌├─┴┬┼")
	dashedStrokes = []rune(" ╵╷╎╴╯╮┤╶╰╭├╌┴┬┼")
	heavyStrokes  = []rune(" ╹╻┃╸┛┓┫╺┗┏┣━┻┳╋")
	doubleStrokes = []rune(" ║║║═╝╗╣═╚╔╠═╩╦╬")
	unsureStrokes = []rune(" ╹╻╏╸┛┓┫╺┗┏┣╍┻┳╋")
	arrowHeads    = []rune("↖↑↗←·→↙↓↘")
)

// place is what lies at a node. Text hides sign, which hides the line, which hides backdrop and the borders.
type place struct {
	text, sign, backdrop string
	brackets             [2]string
	fill                 string
	line, border, cage   arms
	strokes              []rune // of the line
	tone                 result.Tone
}

// squareWidth is the fewest characters that make a square look square.
const squareWidth = 3

type lattice map[node]*place

func (l lattice) at(n node) *place {
	if l[n] == nil {
		l[n] = &place{}
	}
	return l[n]
}

func (t *text) lattice(picture result.Picture) {
	l := lattice{}
	l.squares(picture)
	unfinished := slices.ContainsFunc(picture.Figures, func(square *result.Square) bool { return square.Open })
	for _, square := range picture.Figures {
		if f := square.Figure; square.Times > 0 {
			l.figure(square)
		} else if unfinished && !square.Open && f.Shape == figure.Line && len(f.Points) == 2 {
			l.at(startOf(f)).backdrop = "×"
		}
		if square.Differs && square.Times > 0 {
			l.at(startOf(square.Figure)).text += differenceMark
		}
	}
	for _, line := range l.lines(t.palette) {
		t.line(line)
	}
	t.figureKey(picture.Figures)
}

// startOf is the first node that a figure has to itself.
func startOf(f *figure.Figure) node {
	step, _ := f.Points[0].Towards(f.Points[min(1, len(f.Points)-1)])
	return nodeAt(f.Points[0].Plus(0.5, step))
}

func (l lattice) squares(picture result.Picture) {
	rows, columns := picture.Grid()
	for row, squares := range picture.Rows {
		for column, square := range squares {
			if square == nil {
				continue
			}
			n := node{2 * (row - rows.First + 1), 2 * (column - columns.First + 1)}
			l.at(n).hold(*square)
			for _, out := range compass {
				if result.Parted(square, picture.At(row+out.y, column+out.x)) {
					l.edge(n.plus(out), func(p *place) *arms { return &p.border })
				}
			}
		}
	}
}

func (p *place) hold(square result.Square) {
	switch {
	case square.Open:
	case square.Shaded:
		p.fill = "█"
	case square.Tinted:
		p.fill = "░"
	}
	if square.Heading || square.Differs {
		p.tone = result.Strong
	} else if square.Pencil != "" {
		p.tone = result.Faint
	}
	if square.Shaded && square.Truth {
		square.Text = ""
	}
	square.Shaded, square.Tinted, square.Pencil = false, false, withRanges(square.Pencil)
	if label := strings.TrimSpace(labelOf(&square)); label != result.FalseMark {
		p.text = label
	} else if p.fill == "" {
		p.backdrop = label
	}
}

// withRanges shortens the longest run of digits among some pencil marks, as in "1-9", since a lattice is wide as it is.
func withRanges(pencil string) string {
	const digits, shortest = "0123456789", 5
	for n := len(digits); n >= shortest; n-- {
		for first := 0; first+n <= len(digits); first++ {
			if run := digits[first : first+n]; strings.Contains(pencil, run) {
				return strings.Replace(pencil, run, run[:1]+"-"+run[n-1:], 1)
			}
		}
	}
	return pencil
}

// join adds the arms that link a node to the next one, a compass step away.
func (l lattice) join(n, step node, which func(*place) *arms) {
	*which(l.at(n)) |= 1 << slices.Index(compass, step)
	*which(l.at(n.plus(step))) |= 1 << slices.Index(compass, step.back())
}

// edge draws the side of a square, from corner to corner.
func (l lattice) edge(n node, which func(*place) *arms) {
	along := node{0, 1}
	if n.y%2 == 0 {
		along = node{1, 0}
	}
	l.join(n, along, which)
	l.join(n, along.back(), which)
}

func (l lattice) figure(square *result.Square) {
	f, words := square.Figure, prose.Printable(square.Text)
	n := nodeAt(f.Points[0])
	switch f.Shape {
	case figure.Line, figure.Arrow:
		l.line(square)
	case figure.Cage:
		l.cage(f.Points, words)
	case figure.Split:
		if l.at(n).fill = "█"; words != "" {
			l.at(n).text, l.at(n).fill = words+"→", ""
		}
		if square.Note != "" {
			l.at(n.plus(node{1, 0})).text = prose.Printable(square.Note) + "↓"
		}
	case figure.Label:
		l.at(n).text += words
	default:
		l.at(n).token(f, words, n.isSquare())
	}
}

// token sets a circle, a square or a diamond around what is in its place, or alone as one sign.
func (p *place) token(f *figure.Figure, words string, roomy bool) {
	const speck = 0.2 // the size below which it only marks a place
	signs := strings.Fields(map[figure.Shape]string{figure.Circle: "( ) ○ ●", figure.Square: "[ ] □ ■", figure.Diamond: "< > ◇ ◆"}[f.Shape])
	switch p.text += words; {
	case f.Size < speck:
		p.backdrop = "+"
	case f.Size >= 1 && f.Fill != "":
		p.fill = "░"
	case f.Fill == "black":
		p.text = signs[3] + p.text
	case roomy && (p.text != "" || f.Shape != figure.Circle || f.Fill != "white"):
		p.brackets = [2]string{signs[0], signs[1]}
	case p.text == "":
		p.text = signs[2]
	}
}

func (l lattice) line(square *result.Square) {
	f, strokes := square.Figure, heavyStrokes
	if square.Open {
		strokes = unsureStrokes
	} else if square.Times > 1 {
		strokes = doubleStrokes
	}
	n, before := nodeAt(f.Points[0]), nodeAt(f.Points[0])
	for _, p := range f.Points[1:] {
		for end := nodeAt(p); n != end; {
			step := node{cmp.Compare(end.y, n.y), cmp.Compare(end.x, n.x)}
			before, n = n, n.plus(step)
			if slices.Contains(compass, step) {
				l.join(before, step, func(p *place) *arms { p.strokes = strokes; return &p.line })
			} else if n != end {
				l.at(n).slant(step)
			}
		}
	}
	if f.Shape == figure.Arrow && len(f.Points) > 1 {
		tip, tail := f.Points[len(f.Points)-1], f.Points[len(f.Points)-2]
		if n.isSquare() { // which is kept for its own text
			n = before
		}
		l.at(n).sign = string(arrowHeads[3*cmp.Compare(tip.Row, tail.Row)+cmp.Compare(tip.Column, tail.Column)+4])
	}
}

func (p *place) slant(step node) {
	sign := "╱"
	if step.x == step.y {
		sign = "╲"
	}
	if p.sign != "" && p.sign != sign {
		sign = "╳"
	}
	p.sign = sign
}

// cage outlines some squares with dashes. A border that it crosses gets a gap, so that every line bounds a cage.
func (l lattice) cage(points []figure.Point, words string) {
	inside, first := map[node]bool{}, nodeAt(points[0])
	for _, p := range points {
		n := nodeAt(p)
		if inside[n] = true; n.y < first.y || n.y == first.y && n.x < first.x {
			first = n
		}
	}
	for n := range inside {
		for _, out := range compass {
			if side := n.plus(out); inside[side.plus(out)] {
				l.at(side).border = 0
			} else {
				l.edge(side, func(p *place) *arms { return &p.cage })
			}
		}
	}
	if above := l.at(first.plus(node{-1, 0})); words != "" {
		above.text, above.tone = words+above.text, result.Faint
	}
}

// stroke is the character for some of the arms at a place.
func (p *place) stroke(among arms) (string, result.Tone) {
	switch {
	case p.line&among != 0:
		return string(p.strokes[cmp.Or(armsAcross(among), p.line)]), result.Plain
	case p.border&among != 0:
		return string(lightStrokes[cmp.Or(armsAcross(among), p.border|p.cage)]), result.Faint
	case p.cage&among != 0:
		return string(dashedStrokes[cmp.Or(armsAcross(among), p.cage)]), result.Faint
	}
	return cmp.Or(p.fill, " "), result.Plain
}

const allArms arms = 15

// armsAcross is the level stroke that pads a place on one side, and nothing for its middle.
func armsAcross(among arms) arms {
	if among == allArms {
		return 0
	}
	return leftArm | rightArm
}

// core is what stands in the middle of a place.
func (p *place) core() (string, result.Tone) {
	core, tone := cmp.Or(p.text, p.sign), p.tone
	switch {
	case p.brackets[0] != "":
		core = cmp.Or(p.text, " ")
	case core != "":
	case p.line == 0 && p.backdrop != "":
		core, tone = p.backdrop, result.Faint
	default:
		core, tone = p.stroke(allArms)
	}
	if p.brackets[0] != "" {
		core = p.brackets[0] + strings.Trim(core, "()") + p.brackets[1]
	}
	return core, tone
}

func (l lattice) lines(colours palette) (lines []string) {
	least, most := node{math.MaxInt, math.MaxInt}, node{math.MinInt, math.MinInt}
	widths := map[int]int{}
	for n, p := range l {
		least, most = node{min(least.y, n.y), min(least.x, n.x)}, node{max(most.y, n.y), max(most.x, n.x)}
		core, _ := p.core()
		widths[n.x] = max(widths[n.x], runewidth.StringWidth(core))
		if n.x%2 == 0 {
			widths[n.x] = max(widths[n.x], squareWidth)
		}
	}
	for y := least.y; y <= most.y; y++ {
		var line strings.Builder
		for x := least.x; x <= most.x; x++ {
			p := cmp.Or(l[node{y, x}], &place{})
			put := func(piece string, tone result.Tone, times int) {
				if piece = strings.Repeat(piece, times); strings.TrimSpace(piece) != "" && tone != result.Plain {
					piece = colours.paint(tone, piece)
				}
				line.WriteString(piece)
			}
			core, tone := p.core()
			spare := max(widths[x], 1) - runewidth.StringWidth(core)
			left, leftTone := p.stroke(leftArm)
			right, rightTone := p.stroke(rightArm)
			put(left, leftTone, spare/2)
			put(core, tone, 1)
			put(right, rightTone, spare-spare/2)
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return lines
}

// figureKey says where the named figures are, since lines of all colours look alike here.
func (t *text) figureKey(figures []*result.Square) {
	var names []string
	where := map[string][]string{}
	name := func(p figure.Point) string { return fmt.Sprintf("r%vc%v", math.Round(p.Row), math.Round(p.Column)) }
	for _, square := range figures {
		f := square.Figure
		if f.Name == "" || square.Times == 0 {
			continue
		}
		if !slices.Contains(names, f.Name) {
			names = append(names, f.Name)
		}
		if f.Shape == figure.Label && square.Text == "" { // which is only a remark
			continue
		}
		spot := name(f.Points[0])
		if len(f.Points) > 1 {
			spot += " to " + name(f.Points[len(f.Points)-1])
		}
		where[f.Name] = append(where[f.Name], spot)
	}
	for _, named := range names {
		t.Sentence(Sentence{Indent: "  ", Tone: result.Faint, Text: strings.TrimSuffix(named+": "+strings.Join(where[named], ", "), ": ")})
	}
}
