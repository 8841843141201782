package result

import "github.com/thus-lang/thus/lang/value"

// Tone says how a sentence stands out. Its value is its class in a page's style sheet.
type Tone string

// The tones.
const (
	Plain  Tone = ""
	Strong Tone = "strong"
	Faint  Tone = "faint"
	Good   Tone = "good"
	Bad    Tone = "bad"
	Notice Tone = "notice"
)

// mostLines is the length at which a table of steps is cut: about two screens.
const mostLines = 70

// Working is the remark in which `trace` shows an algorithm at work, ahead of the answer.
type Working struct {
	Remark
	Parts []Part
}

// Part is a sentence, or else a table.
type Part struct {
	Tone     Tone
	Sentence string
	Rows     [][]string
	Headed   bool // the first row holds the headings
}

// SayIn adds a sentence.
func (w *Working) SayIn(tone Tone, text string) {
	w.Parts = append(w.Parts, Part{Tone: tone, Sentence: text})
}

// Say adds a plain sentence.
func (w *Working) Say(text string) { w.SayIn(Plain, text) }

// Heading starts a new part of the working.
func (w *Working) Heading(text string) { w.SayIn(Strong, text) }

// NoteCut says what was left out.
func (w *Working) NoteCut(text string) { w.SayIn(Faint, "… "+text) }

// HeadedTable adds rows under headings.
func (w *Working) HeadedTable(headings []string, rows [][]string) {
	w.Parts = append(w.Parts, Part{Rows: append([][]string{headings}, rows...), Headed: true})
}

// Table adds the lines that were kept, with a note if there were more.
func (w *Working) Table(lines Lines) {
	w.Parts = append(w.Parts, Part{Rows: lines.Rows})
	if lines.Omitted > 0 {
		w.NoteCut(value.Plural(lines.Omitted, "more line") + " left out.")
	}
}

// Lines keeps the first rows of a table, and only counts the rest.
type Lines struct {
	Rows    [][]string
	Omitted int
}

// Add calls row only if there is room for it.
func (l *Lines) Add(row func() []string) {
	if len(l.Rows) < mostLines {
		l.Rows = append(l.Rows, row())
	} else {
		l.Omitted++
	}
}

// NearMiss is the remark on how close local search came to a solution.
type NearMiss struct {
	Remark
	Method string // its name, as a sentence starts with it
	Tries  int
	Broken []Use
}
