package report

import (
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// mostWorkingRows is the length at which a table of steps is cut.
const mostWorkingRows = 70

// Working is what `trace` shows of an algorithm on a model, ahead of the answer.
type Working struct {
	remark
	parts []workingPart
}

// workingPart is a sentence, or else a table.
type workingPart struct {
	tone     style
	sentence string
	rows     [][]string
	headed   bool
}

func (w *Working) heading(text string) {
	w.parts = append(w.parts, workingPart{tone: strong, sentence: text})
}

func (w *Working) say(text string) {
	w.parts = append(w.parts, workingPart{tone: plain, sentence: text})
}

// steps is a table of steps, which only counts those past the cut.
type steps struct {
	rows    [][]string
	omitted int
}

func (s *steps) add(row func() []string) {
	if len(s.rows) < mostWorkingRows {
		s.rows = append(s.rows, row())
	} else {
		s.omitted++
	}
}

func (w *Working) table(s steps) {
	w.parts = append(w.parts, workingPart{rows: s.rows})
	if s.omitted > 0 {
		w.noteCut(value.Plural(s.omitted, "more line") + " left out.")
	}
}

func (w *Working) headedTable(headings []string, rows [][]string) {
	w.parts = append(w.parts, workingPart{rows: append([][]string{headings}, rows...), headed: true})
}

func (w *Working) noteCut(text string) {
	w.parts = append(w.parts, workingPart{tone: faint, sentence: "… " + text})
}

// nested indents a step, though not without end.
func nested(depth int, text string) string {
	const deepest = 16
	return strings.Repeat("  ", min(depth, deepest)) + text
}

func (w *Working) write(p *printer) {
	for _, part := range w.parts {
		if part.tone == strong {
			p.skip()
		}
		if part.sentence != "" {
			p.sayIn(part.tone, part.sentence)
		} else {
			p.columns(part.rows, part.headed)
		}
	}
}
