package report

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
)

// The marks after a step's number.
const (
	openableMark = "+"
	unprovedMark = "~"
)

// stepWriter writes steps with their numbers in a margin.
type stepWriter struct {
	*printer
	Method
	indent string
	margin int // columns for the number
	// inFull lists all that a step cites, however much that is.
	inFull bool
}

func (w stepWriter) numbered(number, marks string) (first, rest string) {
	padding := strings.Repeat(" ", max(0, w.margin-len(number)))
	rest = w.indent + strings.Repeat(" ", len(padding)+len(number)+3)
	return w.indent + padding + w.paint(notice, number+marks) + strings.Repeat(" ", 3-len(marks)), rest
}

// step gives a line to each statement, one to the facts, and one to the conclusion.
func (w stepWriter) step(s *Step) {
	first, rest := w.numbered(s.Number, w.marks(s))
	if len(s.Uses) > mostCited && s.Openable && !w.inFull {
		w.indented(first, rest, plain, s.gist())
		first = rest
	} else {
		first = w.premises(s, first, rest)
	}
	tone := good
	if s.Contradiction {
		tone = bad
	}
	w.indented(first, rest, tone, s.conclusion())
	w.settlePlace()
}

// mostCited is the most statements that a step lists. Nobody follows a longer
// list, so such a step is only summed up, and is there to be opened.
const mostCited = 6

func (s *Step) gist() string {
	clues := 0
	for _, use := range s.Uses {
		if use.Kind == "clue" {
			clues++
		}
	}
	var parts []string
	for _, part := range []struct {
		n    int
		noun string
	}{{clues, "clue"}, {len(s.Uses) - clues, "rule"}, {len(s.Facts), "fact"}} {
		if part.n > 0 {
			parts = append(parts, value.Plural(part.n, part.noun))
		}
	}
	return "A long argument puts together " + listed(parts, "and") + ","
}

// premises writes what a step cites, and gives what stands left of the next line.
func (w stepWriter) premises(s *Step, first, rest string) string {
	lead := ""
	for _, use := range s.Uses {
		tone := plain
		if !use.Standard {
			w.settlePlace()
			w.place, tone = filepath.Base(use.At), strong
		}
		w.indented(first, rest, tone, after(lead, use.cited()))
		first, lead = rest, "and "
	}
	if len(s.Facts) > 0 {
		w.indented(first, rest, plain, lead+clauses(phrases(s.Facts, true))+",")
		first = rest
	}
	return first
}

// after puts a label after some words. Only a first word that is surely no name loses its capital.
func after(lead, label string) string {
	first, _, _ := strings.Cut(label, " ")
	if lead != "" && slices.Contains([]string{"The", "An", "Each", "Every", "No", "If", "There", "All", "At", "Exactly"}, first) {
		label = strings.ToLower(label[:1]) + label[1:]
	}
	return lead + label
}

func (m Method) marks(s *Step) string {
	marks := ""
	if s.Openable {
		marks += openableMark
	}
	if m.SeeksCheapest && !s.Optimal {
		marks += unprovedMark
	}
	return marks
}

// legend says what the marks on some steps mean.
func (w stepWriter) legend(steps []*Step) {
	marked := func(mark string) int {
		return slices.IndexFunc(steps, func(s *Step) bool { return strings.Contains(w.marks(s), mark) })
	}
	if i := marked(openableMark); i >= 0 {
		w.sayIn(faint, openableMark+" opens into simpler steps: try `why step "+steps[i].Number+"`.")
	}
	if marked(unprovedMark) >= 0 {
		w.sayIn(faint, unprovedMark+" is not proved the cheapest step there is: the search for one used up its `effort`.")
	}
}

// refutations writes what a step opens into.
func (w stepWriter) refutations(s *Step) {
	_, rest := w.numbered(s.Number, "")
	// Inner steps are chosen to be easy, and make no claim to be the cheapest.
	inner := stepWriter{printer: w.printer, indent: rest}
	for _, refutation := range s.Nested {
		inner.margin = max(inner.margin, len(refutation.Steps[len(refutation.Steps)-1].Number))
	}
	for _, refutation := range s.Nested {
		w.skip()
		w.indented(rest, rest, strong, "Suppose "+refutation.Assume.Words+"; then:")
		for _, step := range refutation.Steps {
			inner.step(step)
		}
	}
}
