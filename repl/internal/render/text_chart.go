package render

import (
	"math"
	"strconv"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// groupColours go round. Red comes last, since elsewhere it means a fault.
var groupColours = []color.Attribute{color.FgBlue, color.FgYellow, color.FgGreen, color.FgMagenta, color.FgCyan, color.FgRed}

// groupFills tell the groups of bars apart where there is no colour, or too few.
var groupFills = []string{"=", "-", "~", "#", "+", ":", "*"}

// A sheet is rows of columns to draw on.
type sheet [][]cell

// cell is empty, or holds a character. The one after a wide character is taken, with no text.
type cell struct {
	text  string
	taken bool
	group int
	style color.Attribute
}

func newSheet(rows, columns int) sheet {
	s := make(sheet, rows)
	for row := range s {
		s[row] = make([]cell, columns)
	}
	return s
}

// free reports whether some columns are on the sheet and not taken.
func (s sheet) free(row, column, width int) bool {
	if row < 0 || row >= len(s) || column < 0 || column+width > len(s[row]) {
		return false
	}
	for _, c := range s[row][column : column+width] {
		if c.taken {
			return false
		}
	}
	return true
}

// put writes a text that fits.
func (s sheet) put(row, column int, text string, group int, style color.Attribute) {
	last := column
	for _, r := range text {
		width := runewidth.RuneWidth(r)
		if column+width > len(s[row]) {
			return
		}
		for i := range width {
			last, s[row][column+i] = column, cell{"", true, group, style}
		}
		s[row][last].text += string(r)
		column += width
	}
}

func (s sheet) lines(p palette) []string {
	lines := make([]string, len(s))
	for row, cells := range s {
		var line, run strings.Builder
		for i, c := range cells {
			if run.WriteString(c.text); c.text == "" && !c.taken {
				run.WriteByte(' ')
			}
			if i+1 == len(cells) || cells[i+1].group != c.group || cells[i+1].style != c.style {
				line.WriteString(p.paintGroup(c.group, c.style, run.String()))
				run.Reset()
			}
		}
		lines[row] = strings.TrimRight(line.String(), " ")
	}
	return lines
}

func (p palette) paintGroup(group int, style color.Attribute, text string) string {
	if !p.colour || group == 0 && style == color.Reset {
		return text
	}
	brush := color.New(style)
	if group > 0 {
		brush.Add(groupColours[(group-1)%len(groupColours)])
	}
	brush.EnableColor()
	return brush.Sprint(text)
}

func (t *text) chart(chart *result.Chart) {
	drawn := planeOf(chart, t.width())
	if len(chart.Lanes) > 0 {
		drawn = timelineOf(chart, t.width(), t.colour)
	}
	for _, line := range drawn.lines(t.palette) {
		t.line(line)
	}
	if len(chart.Lanes) == 0 && !t.colour {
		return // the groups look alike
	}
	line, used := "", 0
	for i, name := range chart.Key {
		sample, name := barText("", 4, i+1, t.colour), prose.Printable(name)
		width := runewidth.StringWidth(sample+name) + 4
		if used += width; used > t.width() && line != "" {
			t.line(strings.TrimRight(line, " "))
			line, used = "", width
		}
		line += t.paintGroup(i+1, color.ReverseVideo, sample) + " " + name + "   "
	}
	if line != "" {
		t.line(strings.TrimRight(line, " "))
	}
}

// timelineOf draws lanes of bars over an axis.
func timelineOf(chart *result.Chart, width int, colour bool) sheet {
	const mostPerUnit, endRoom = 6, 1
	margin := 0
	for _, lane := range chart.Lanes {
		margin = min(max(margin, runewidth.StringWidth(prose.Printable(lane.Heading))+2), width/3)
	}
	start := chart.Ticks[0]
	scale := float64(width-margin-endRoom) / (chart.End - start)
	if scale >= 1 {
		scale = min(math.Floor(scale), mostPerUnit) // so that equal times are equally long
	}
	column := func(time float64) int {
		if at := math.Round((time - start) * scale); at > 0 {
			return margin + int(min(at, float64(width-margin-endRoom)))
		}
		return margin
	}
	s := newSheet(len(chart.Lanes)+2, width)
	for row, lane := range chart.Lanes {
		s.put(row, 0, runewidth.Truncate(prose.Printable(lane.Heading), margin-1, "…"), 0, color.Bold)
		for _, bar := range lane.Bars {
			from := column(bar.From)
			length, label := max(1, column(bar.To)-from), prose.Printable(bar.Text)
			// A label that is too long for a lone bar follows it, if there is room.
			if size := runewidth.StringWidth(label); size > length-edgeWidth(colour) && len(lane.Bars) == 1 && from+length+size < width {
				s.put(row, from+length+1, label, 0, color.Reset)
				label = ""
			}
			s.put(row, from, barText(label, length, bar.Group, colour), bar.Group, color.ReverseVideo)
		}
	}
	axis := len(chart.Lanes)
	s.put(axis, margin, strings.Repeat("─", column(chart.End)-margin), 0, color.Faint)
	for _, time := range append([]float64{chart.End}, chart.Ticks...) {
		number := strconv.FormatFloat(time, 'f', -1, 64)
		if at := min(column(time), width-len(number)); s.free(axis+1, at-1, min(len(number)+2, width-at+1)) {
			s.put(axis, column(time), "┬", 0, color.Faint)
			s.put(axis+1, at, number, 0, color.Reset)
		}
	}
	return s
}

// edgeWidth is the columns that set a bar apart from its neighbours.
func edgeWidth(colour bool) int {
	if colour {
		return 1
	}
	return 2
}

// barText is a bar of some columns, with as much of its label as fits.
func barText(label string, length, group int, colour bool) string {
	room := length - edgeWidth(colour)
	switch {
	case colour:
		return "▏" + runewidth.FillRight(runewidth.Truncate(label, room, ""), room)
	case room < 0:
		return "|"
	}
	label = runewidth.Truncate(label, room, "")
	return "[" + label + strings.Repeat(groupFills[max(0, group-1)%len(groupFills)], room-runewidth.StringWidth(label)) + "]"
}
