package report

import (
	"bufio"
	"io"
	"path/filepath"
	"strings"

	"github.com/fatih/color"
	"github.com/mattn/go-runewidth"
)

// TextOptions describes where text is shown.
type TextOptions struct {
	Colour bool
	// Width is the number of columns; 0 means DefaultWidth.
	Width int
}

// The width of text that is not on a terminal, which is also the most that a
// sentence takes, and the least that is assumed of a terminal.
const (
	DefaultWidth = 100
	leastWidth   = 40
)

// NewText writes results for people to read.
func NewText(w io.Writer, options TextOptions) Output {
	if options.Width == 0 {
		options.Width = DefaultWidth
	}
	return &printer{out: bufio.NewWriter(w), colour: options.Colour, screen: max(options.Width, leastWidth)}
}

type printer struct {
	out    *bufio.Writer
	colour bool
	screen int
	// page, if set, takes sentences, pictures and steps whole, to lay them out itself.
	page *section

	// place waits for the first line of a sentence with room for it at the right margin.
	place string

	current Result // being written
	lines   int    // of the current result
	gap     bool   // a blank line is due before the next line

	// A blank line sets apart a result of several lines. So the first line of
	// each is held until it is known whether a second follows.
	held     string
	holding  bool
	previous int // the lines of the result before, since the last prompt
}

func (p *printer) Update(result Result) error {
	if partial, ok := result.(growing); ok {
		p.begin(result)
		partial.writeNew(p)
		p.release(p.previous > 0)
	}
	return p.flush()
}

func (p *printer) Show(result Result) error {
	p.begin(result)
	result.write(p)
	p.current, p.previous = nil, p.lines
	return p.flush()
}

func (p *printer) flush() error {
	p.release(false)
	return p.out.Flush()
}

func (p *printer) release(apart bool) {
	if p.holding {
		p.put(p.held, apart)
	}
	p.holding = false
}

// put writes a line. A failed write stays in the buffer's state, and Flush reports it.
func (p *printer) put(text string, afterBlank bool) {
	if afterBlank {
		_ = p.out.WriteByte('\n')
	}
	_, _ = p.out.WriteString(text)
	_ = p.out.WriteByte('\n')
}

func (p *printer) begin(result Result) {
	if _, grows := result.(growing); !grows || p.current != result {
		p.current, p.lines, p.gap = result, 0, false
	}
}

// EndOfReply tells a text Output that a prompt follows, so that the next
// result needs no blank line before it.
func EndOfReply(output Output) {
	if p, ok := output.(*printer); ok {
		p.previous = 0
	}
}

// width is the number of columns that sentences fill.
func (p *printer) width() int { return min(p.screen, DefaultWidth) }

func (p *printer) line(text string) {
	if p.page != nil {
		p.page.line(text)
		return
	}
	p.lines++
	if p.lines == 1 && p.previous <= 1 {
		p.held, p.holding = text, true
		return
	}
	p.release(p.previous > 0)
	p.put(text, p.gap || p.lines == 1)
	p.gap = false
}

// skip asks for a blank line, unless nothing of this result is written yet or nothing follows.
func (p *printer) skip() { p.gap = p.gap || p.lines > 0 }

// say writes a sentence, wrapped.
func (p *printer) say(text string) { p.sayIn(plain, text) }

func (p *printer) sayIn(tone style, text string) { p.indented("", "", tone, text) }

// indented writes wrapped text after first on its first line, and after rest on the others.
func (p *printer) indented(first, rest string, tone style, text string) {
	if p.page != nil {
		p.page.sentence(first, tone, text, "")
		return
	}
	for _, line := range wrap(text, p.width()-runewidth.StringWidth(rest)) {
		p.line(first + p.paint(tone, line) + p.takePlace(p.width()-runewidth.StringWidth(rest+line)))
		first = rest
	}
}

// takePlace sets the waiting place flush right in the room that is left on a
// line, with its file's name cut short if need be.
func (p *printer) takePlace(room int) string {
	const leastGap = 2
	lineNumber := p.place[max(0, strings.LastIndexByte(p.place, ':')):]
	for _, place := range []string{p.place, "…" + lineNumber} {
		if gap := room - runewidth.StringWidth(place); p.place != "" && gap >= leastGap {
			p.place = ""
			return strings.Repeat(" ", gap) + p.paint(faint, place)
		}
	}
	return ""
}

// settlePlace gives a line of its own to a place that has found no room.
func (p *printer) settlePlace() {
	if p.place != "" {
		p.line(p.paint(faint, runewidth.FillLeft(p.place, p.width())))
	}
	p.place = ""
}

type style color.Attribute

const (
	plain  = style(color.Reset)
	strong = style(color.Bold)
	faint  = style(color.Faint)
	good   = style(color.FgGreen)
	bad    = style(color.FgRed)
	notice = style(color.FgYellow)
)

func (p *printer) paint(tone style, text string) string {
	if !p.colour || tone == plain || text == "" {
		return text
	}
	brush := color.New(color.Attribute(tone))
	brush.EnableColor()
	return brush.Sprint(text)
}

// cite writes a statement with its place at the right margin.
func (p *printer) cite(first, rest string, tone style, text, at string) {
	if p.page != nil {
		p.page.sentence(first, tone, text, filepath.Base(at))
		return
	}
	p.place = filepath.Base(at)
	p.indented(first, rest, tone, text)
	p.settlePlace()
}
