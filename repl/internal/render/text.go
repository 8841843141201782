package render

import (
	"bufio"
	"cmp"
	"io"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// TextOptions describes where text is shown.
type TextOptions struct {
	Colour bool
	// Escape stands for the escape character in the codes of colours, if it is not "".
	Escape string
	// Width is the number of columns; 0 means 100.
	Width int
}

// NewText writes results for people to read.
func NewText(w io.Writer, options TextOptions) result.Output {
	return &text{out: bufio.NewWriter(w), palette: palette{options.Colour, options.Escape}, screen: max(cmp.Or(options.Width, defaultWidth), leastWidth)}
}

// text is the Medium of a terminal or a file.
type text struct {
	out *bufio.Writer
	palette
	screen int

	// place waits for the first line of a sentence with room for it at the right margin.
	place string

	growing result.Result  // that Update has begun to write
	written int            // of its steps or bounds
	shown   []*result.Step // those of the steps that got a passage of their own
	sets    int            // of its repairs or conflicts
	lines   int            // of the current result
	gap     bool           // a blank line is due before the next line

	// A blank line sets apart a result of several lines. So the first line of
	// each is held until it is known whether a second follows.
	held     string
	holding  bool
	previous int // the lines of the result before, since the last prompt
}

// Update writes what has been added to a result whose text can start before the rest is known.
func (t *text) Update(r result.Result) error {
	t.begin(r)
	switch r := r.(type) {
	case *result.Explanation:
		t.growing = r
		if wording.IsSettled(r, t.written) {
			t.writeSteps(r)
		}
	case *result.Repair:
		(&printer{t, t.sets}).goOn(repairs(r))
		t.growing, t.sets = r, len(r.Ways)
	case *result.Conflict:
		(&printer{t, t.sets}).goOn(conflicts(r))
		t.growing, t.sets = r, len(r.Sets)
	case *result.Optimised:
		for t.growing = r; t.written < len(r.Progress); t.written++ {
			t.Line(result.Faint, standing(r.Progress[t.written]))
		}
	}
	t.release(t.previous > 0)
	return t.flush()
}

func (t *text) Show(r result.Result) error {
	t.begin(r)
	(&printer{t, t.sets}).write(r)
	t.growing, t.previous = nil, t.lines
	return t.flush()
}

func (t *text) begin(r result.Result) {
	if t.growing != r {
		t.sets = 0
		t.growing, t.written, t.shown, t.lines, t.gap = nil, 0, nil, 0, false
	}
}

func (t *text) flush() error {
	t.release(false)
	return t.out.Flush()
}

func (t *text) release(apart bool) {
	if t.holding {
		t.put(t.held, apart)
	}
	t.holding = false
}

// put writes a line. A failed write stays in the buffer's state, and Flush reports it.
func (t *text) put(words string, afterBlank bool) {
	if afterBlank {
		_ = t.out.WriteByte('\n')
	}
	_, _ = t.out.WriteString(words)
	_ = t.out.WriteByte('\n')
}

// EndOfReply tells a text Output that a prompt follows, so that the next
// result needs no blank line before it.
func EndOfReply(output result.Output) {
	if t, ok := output.(*text); ok {
		t.previous = 0
	}
}

// width is the number of columns that sentences fill.
func (t *text) width() int { return min(t.screen, defaultWidth) }

func (t *text) line(words string) {
	t.lines++
	if t.lines == 1 && t.previous <= 1 {
		t.held, t.holding = words, true
		return
	}
	t.release(t.previous > 0)
	t.put(words, t.gap || t.lines == 1)
	t.gap = false
}

// Skip asks for a blank line, unless nothing of this result is written yet or nothing follows.
func (t *text) Skip() { t.gap = t.gap || t.lines > 0 }

func (t *text) Line(tone result.Tone, line string) { t.line(t.paint(tone, line)) }

func (t *text) Suggest(line string) { t.Line(result.Faint, prose.Printable(line)) }

func (t *text) Sentence(s Sentence) {
	t.place = s.Place
	t.wrapped(s.Margin, s.Indent, s.Tone, s.Text)
	t.settlePlace()
}

func (t *text) say(tone result.Tone, sentence string) { t.wrapped("", "", tone, sentence) }

// wrapped writes text after first on its first line, and after rest on the others.
func (t *text) wrapped(first, rest string, tone result.Tone, words string) {
	for _, line := range wrap(words, t.width()-runewidth.StringWidth(rest)) {
		t.line(first + t.paint(tone, line) + t.takePlace(t.width()-runewidth.StringWidth(rest+line)))
		first = rest
	}
}

// takePlace sets the waiting place flush right in the room that is left on a
// line, with its file's name cut short if need be.
func (t *text) takePlace(room int) string {
	if t.place == "" {
		return ""
	}
	lineNumber := t.place[max(0, strings.LastIndexByte(t.place, ':')):]
	for _, place := range []string{t.place, "…" + lineNumber} {
		if gap := room - runewidth.StringWidth(place); gap >= leastGap {
			t.place = ""
			return strings.Repeat(" ", gap) + t.paint(result.Faint, place)
		}
	}
	return ""
}

// settlePlace gives a line of its own to a place that has found no room.
func (t *text) settlePlace() {
	if t.place != "" {
		t.line(t.paint(result.Faint, runewidth.FillLeft(t.place, t.width())))
	}
	t.place = ""
}

// palette paints text, if there is colour.
type palette struct {
	colour bool
	escape string
}

var colours = map[result.Tone]color.Attribute{
	result.Strong: color.Bold, result.Faint: color.Faint, result.Good: color.FgGreen, result.Bad: color.FgRed, result.Notice: color.FgYellow,
}

func (p palette) paint(tone result.Tone, words string) string {
	if !p.colour || tone == result.Plain || words == "" {
		return words
	}
	brush := color.New(colours[tone])
	brush.EnableColor()
	on, off, _ := strings.Cut(strings.ReplaceAll(brush.Sprint(" "), "\x1b", cmp.Or(p.escape, "\x1b")), " ")
	return on + words + off
}
