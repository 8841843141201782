package syntax

import (
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/source"
)

// Format lays a program out in the canonical way. It sets the spaces between
// tokens, the indentation and the column of comments, and allows one empty line
// in a row. Line breaks, brackets and spellings stay the author's: the tokens
// and line ends are the same afterwards, and so the meaning is.
func Format(file *source.File) (string, error) {
	var text string
	err := parse(file, func(p *parser) {
		p.program()
		f := formatter{text: file.Text, tokens: p.tokens, comments: p.comments, frames: []frame{{block: true}}}
		text = f.format()
	})
	return text, err
}

const indentation = "  "

type formatter struct {
	text     string
	tokens   []token
	comments []source.Span // not yet written
	written  int32         // the end of the last token or comment
	frames   []frame       // the file, then each open bracket
	lines    []*line
}

// frame holds the indentation inside one pair of brackets.
type frame struct {
	block   bool
	item    int // of a line that starts a statement or an item of a list
	carried int // of a line that goes on with one
}

type line struct {
	indent  int
	code    strings.Builder
	comment string
}

func (f *formatter) frame() *frame { return &f.frames[len(f.frames)-1] }
func (f *formatter) line() *line   { return f.lines[len(f.lines)-1] }

func (f *formatter) format() string {
	var previous token
	for i := 0; ; i++ {
		t := f.tokens[i]
		if t.kind == tTemplate { // a text stays as it is, expressions and all
			i = int(t.partner)
			t.kind, t.end = tText, f.tokens[i].end
		}
		indent := f.indentOf(previous, t)
		f.commentsBefore(t, indent)
		switch {
		case t.kind == tEnd:
			return f.join()
		case t.startsLine:
			f.newLine(indent, t.start, t.kind != tClose)
		case f.spaced(previous, t):
			f.line().code.WriteByte(' ')
		}
		f.write(t)
		previous = t
	}
}

// indentOf is the indentation of t if it starts a line.
func (f *formatter) indentOf(previous, t token) int {
	frame := f.frame()
	switch {
	case t.kind == tClose:
		return frame.item - 1
	case t.role == opensStatement, t.kind == tEnd, t.kind == tSemicolon:
		frame.carried = frame.item + 1
		return frame.item
	case t.role == opensBlock, t.kind == tElse && previous.role == closesBlock:
		return frame.item
	case !t.startsLine:
	case t.role == opensClause:
		frame.carried = frame.item + 2
		return frame.item + 1
	case previous.role == opensBody:
		frame.carried = max(frame.carried, f.line().indent+1)
	case previous.kind == tComma && !frame.block:
		frame.carried = frame.item
	}
	return frame.carried
}

func (f *formatter) commentsBefore(t token, indent int) {
	if t.kind == tClose {
		indent++
	}
	for ; len(f.comments) > 0 && f.comments[0].Start < t.start; f.comments = f.comments[1:] {
		comment := f.comments[0]
		if len(f.lines) == 0 || strings.Contains(f.text[f.written:comment.Start], "\n") {
			f.newLine(indent, comment.Start, true)
		}
		f.line().comment = strings.TrimRightFunc(comment.Source(), unicode.IsSpace)
		f.written = comment.End
	}
}

// newLine starts a line for what is at the offset start, after an empty one if the author left any.
func (f *formatter) newLine(indent int, start int32, mayBeApart bool) {
	if mayBeApart && len(f.lines) > 0 && strings.Count(f.text[f.written:start], "\n") > 1 &&
		!strings.HasSuffix(f.line().code.String(), "{") {
		f.lines = append(f.lines, &line{})
	}
	f.lines = append(f.lines, &line{indent: indent})
}

// spaced reports whether a space goes between two tokens of one line.
func (f *formatter) spaced(left, right token) bool {
	switch {
	case right.kind == tClose:
		return f.frame().block && !left.kind.opens()
	case left.kind.opens():
		return f.frame().block
	case right.role == twoWays, left.role == twoWays:
		return left.end < right.start
	case right.kind == tComma, right.kind == tColon, right.kind == tSemicolon, right.role == suffix:
		return false
	case left.kind == tDot, right.kind == tDot, left.kind == tThrough, right.kind == tThrough:
		return false
	}
	isSign := left.kind == tMinus && (left.role == sign || left.role == opensStatement)
	return !isSign && f.text[left.start:left.end] != "¬"
}

func (f *formatter) write(t token) {
	f.line().code.WriteString(f.text[t.start:t.end])
	f.written = t.end
	switch {
	case t.kind == tClose:
		f.frames = f.frames[:len(f.frames)-1]
	case t.role == opensBlock:
		f.frames = append(f.frames, frame{block: true, item: f.frame().item + 1})
	case t.kind.opens():
		f.frames = append(f.frames, frame{item: f.line().indent + 1, carried: f.line().indent + 1})
	}
}

// join gives the text. The comments that end neighbouring lines start in one column.
func (f *formatter) join() string {
	var text strings.Builder
	column := 0
	for i, l := range f.lines {
		text.WriteString(strings.Repeat(indentation, l.indent) + l.code.String())
		if !l.annotated() {
			column = 0
		} else {
			if column == 0 {
				column = commentColumn(f.lines[i:])
			}
			text.WriteString(strings.Repeat(" ", column-l.width()))
		}
		text.WriteString(l.comment + "\n")
	}
	return text.String()
}

func commentColumn(lines []*line) (column int) {
	const gap = 2
	for _, l := range lines {
		if !l.annotated() {
			break
		}
		column = max(column, l.width()+gap)
	}
	return column
}

func (l *line) annotated() bool { return l.comment != "" && l.code.Len() > 0 }

// width is the column at which the code ends. It must not depend on the locale.
func (l *line) width() int {
	code := strings.Repeat(indentation, l.indent) + l.code.String()
	return (&runewidth.Condition{StrictEmojiNeutral: true}).StringWidth(code[strings.LastIndexByte(code, '\n')+1:])
}
