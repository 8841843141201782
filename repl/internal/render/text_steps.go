package render

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// Steps writes those that Update has not.
func (t *text) Steps(r *result.Explanation) {
	t.Pictures(r.Position)
	t.writeSteps(r)
	t.Pictures(r.Outcome)
	t.Skip()
	stepWriter{text: t, Method: r.Method}.legend(t.shown)
	switch {
	case len(t.shown) == len(r.Steps) || r.Verb == "hint" && len(r.Wrong) == 0:
	case r.Verb == "explain":
		t.say(result.Faint, "`explain all` spells out every step.")
	default:
		t.say(result.Faint, "`why step N` spells out any step.")
	}
}

func (t *text) Opened(r *result.Opened) {
	s := r.Step
	w := stepWriter{text: t, margin: 2, Style: wording.Style{Numbers: wording.MainNumbers, InFull: len(s.Nested) == 0}}
	if !strings.Contains(s.Number, ".") {
		w.Method = r.Method
	}
	t.Pictures(r.Position)
	t.Skip()
	first, rest := w.numbered(s.Number, w.marks(s))
	if len(s.Chain) > 0 && len(s.Nested) > 0 { // which would tell it twice
		w.lines(s, wording.Claim(s), first, rest)
	} else if w.step(s); s.Idea != "" {
		w.wrapped(rest, rest, result.Faint, s.Idea)
	}
	if s.Technique != "" && len(s.Nested) == 0 {
		w.Skip()
		w.lines(s, wording.Plainly(s, w.Style), rest, rest)
	}
	shown := w.refutations(s)
	t.Skip()
	stepWriter{text: t}.legend(shown)
	if w.legend([]*result.Step{{Optimal: s.Optimal, Reckoning: s.Reckoning}}); len(s.Nested) == 0 {
		t.say(result.Plain, "This step is as simple as it gets.")
	}
}

func (t *text) writeSteps(r *result.Explanation) {
	w := stepWriter{text: t, Method: r.Method, margin: 3, Style: wording.Style{Numbers: wording.AllNumbers, InFull: r.Unfolded}}
	if r.Folds() {
		w.Numbers = wording.MainNumbers
	}
	spaced := r.Verdict != nil && !r.Folds()
	for t.written < len(r.Steps) {
		if t.written == 0 || spaced {
			t.Skip()
		}
		passage := wording.NextPassage(r, t.written)
		first, last := passage.Steps[0], passage.Steps[len(passage.Steps)-1]
		switch _, indent := w.numbered("", ""); {
		case len(passage.Shown) > 0:
			for i, step := range passage.Shown {
				if i > 0 && spaced {
					t.Skip()
				}
				if w.step(step); r.Argued && r.Unfolded {
					w.refutations(step)
					t.Skip()
				}
			}
			t.shown = append(t.shown, passage.Shown...)
		case passage.Text == "":
		case passage.Bookkeeping:
			w.wrapped(indent, indent, result.Faint, passage.Text)
		case first == last:
			number, _ := w.numbered(first.Number, "")
			w.wrapped(number, indent, result.Plain, passage.Text)
		default:
			numbers := first.Number + "-" + last.Number + " "
			lead := strings.Repeat(" ", max(0, len(indent)-len(numbers)))
			w.wrapped(lead+w.paint(result.Notice, numbers), lead+strings.Repeat(" ", len(numbers)), result.Plain, passage.Text)
		}
		t.written += len(passage.Steps)
	}
}

// The marks after a step's number.
const (
	openableMark = "+"
	unprovedMark = "~"
)

// stepWriter writes steps with their numbers in a margin.
type stepWriter struct {
	*text
	result.Method
	wording.Style
	indent string
	margin int // columns for the number
}

func (w stepWriter) numbered(number, marks string) (first, rest string) {
	padding := strings.Repeat(" ", max(0, w.margin-len(number)))
	rest = w.indent + strings.Repeat(" ", len(padding)+len(number)+3)
	return w.indent + padding + w.paint(result.Notice, number+marks) + strings.Repeat(" ", 3-len(marks)), rest
}

func (w stepWriter) step(s *result.Step) {
	first, rest := w.numbered(s.Number, w.marks(s))
	w.lines(s, wording.Lines(s, w.Style), first, rest)
}

// lines sets the lines of a step one under another, or as running text if at most one quotes a statement and none has a place.
// A list of figures is never run together.
func (w stepWriter) lines(s *result.Step, lines []wording.Line, first, rest string) {
	quoting := slices.DeleteFunc(slices.Clone(lines), func(line wording.Line) bool { return line.Use == nil })
	if isList := len(s.Reckoning) > 2; !isList && (len(quoting) == 0 || len(quoting) == 1 && quoting[0].Use.Standard) {
		w.wrapped(first, rest, result.Plain, wording.Joined(lines))
		return
	}
	for _, line := range lines {
		tone := result.Plain
		switch {
		case line.Role == wording.Concludes && s.Contradiction:
			tone = result.Bad
		case line.Role == wording.Concludes:
			tone = result.Good
		case line.Role == wording.Cites && !line.Use.Standard:
			tone = result.Strong
		}
		if line.Use != nil && !line.Use.Standard {
			w.settlePlace()
			w.place = filepath.Base(line.Use.At)
		}
		w.wrapped(first, rest, tone, line.Apart())
		first = rest
	}
	w.settlePlace()
}

func (w stepWriter) marks(s *result.Step) string {
	marks := ""
	if s.Openable {
		marks += openableMark
	}
	if w.IsUnproved(s) {
		marks += unprovedMark
	}
	return marks
}

// legend says what the marks on some steps mean.
func (w stepWriter) legend(steps []*result.Step) {
	marked := func(mark string) int {
		return slices.IndexFunc(steps, func(s *result.Step) bool { return strings.Contains(w.marks(s), mark) })
	}
	if i := marked(openableMark); i >= 0 {
		w.say(result.Faint, openableMark+" opens into simpler steps: try `why step "+steps[i].Number+"`.")
	}
	if marked(unprovedMark) >= 0 {
		w.say(result.Faint, unprovedMark+" is not proved the cheapest step there is: the search for one used up its `effort`.")
	}
}

// refutations writes what a step opens into, and gives the steps that it has shown.
func (w stepWriter) refutations(s *result.Step) (shown []*result.Step) {
	if len(s.Nested) == 0 {
		return nil
	}
	_, rest := w.numbered(s.Number, "")
	// Inner steps are chosen to be easy, and make no claim to be the cheapest.
	inner := stepWriter{text: w.text, indent: rest, Style: wording.Style{Numbers: wording.MainNumbers, InFull: w.InFull}}
	for _, step := range s.Inner() {
		inner.margin = max(inner.margin, len(step.Number))
	}
	if s.Contradiction && !s.ByCases && s.Nested[0].Supposes() {
		w.Skip()
		w.wrapped(rest, rest, result.Strong, "To show that, take each case in turn.")
	}
	for i, refutation := range s.Nested {
		w.Skip()
		if likewise := wording.Likewise(s, i); likewise != "" {
			w.wrapped(rest, rest, result.Plain, likewise)
			continue
		}
		w.wrapped(rest, rest, result.Strong, wording.Aim(s, refutation))
		for _, step := range wording.WithoutCreep(refutation.Steps) {
			inner.step(step)
			if w.InFull || step.ByCases && len(refutation.Steps) == 1 && len(step.Nested) > 0 && !s.ByCases {
				shown = append(shown, inner.refutations(step)...)
			} else {
				shown = append(shown, step)
			}
		}
		if !s.Contradiction && len(s.Nested) > 1 {
			w.wrapped(rest, rest, result.Plain, prose.Ended("So "+refutation.Shows.Words))
		}
	}
	w.Skip()
	w.wrapped(rest, rest, result.Good, wording.Outcome(s))
	return shown
}
