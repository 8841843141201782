package render

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// Steps writes those that Update has not.
func (t *text) Steps(r *result.Explanation) {
	t.writeSteps(r, len(r.Steps))
	t.Pictures(r.Outcome)
	t.Skip()
	stepWriter{text: t, Method: r.Method}.legend(r.Steps)
	switch {
	case t.folded == 0:
	case r.Verdict == nil:
		t.say(result.Faint, "Routine steps are folded: `why step N` shows one, and `explain all` shows them all.")
	default:
		t.say(result.Faint, "Routine steps are folded: `why step N` shows one.")
	}
}

func (t *text) Opened(r *result.Opened) {
	w := stepWriter{text: t, margin: 2, spelledOut: true}
	if !strings.Contains(r.Step.Number, ".") {
		w.Method = r.Method
	}
	w.step(r.Step)
	w.refutations(r.Step)
	t.Skip()
	stepWriter{text: t}.legend(r.Step.Inner())
	if w.legend([]*result.Step{{Optimal: r.Step.Optimal}}); len(r.Step.Nested) == 0 {
		t.say(result.Plain, "This step is as simple as it gets.")
	}
}

func isRoutine(s *result.Step) bool { return s.Routine }

// settledSteps is how many steps of a growing explanation can be written. Until
// there are enough steps to fold, it is not known how routine ones are to be shown.
func (t *text) settledSteps(r *result.Explanation) int {
	first := slices.IndexFunc(r.Steps[t.written:], isRoutine)
	switch {
	case r.Unfolded || first < 0:
		return len(r.Steps)
	case !r.Folds():
		return t.written + first
	}
	upTo := len(r.Steps)
	for upTo > t.written && r.Steps[upTo-1].Routine {
		upTo--
	}
	return upTo
}

func (t *text) writeSteps(r *result.Explanation, upTo int) {
	w := stepWriter{text: t, Method: r.Method, margin: 3, inFull: r.Unfolded}
	for t.written < upTo {
		run := r.Steps[t.written:upTo]
		if end := slices.IndexFunc(run, func(s *result.Step) bool { return !s.Routine }); end >= 0 {
			run = run[:end]
		}
		// The last step of `why` is the answer, however routine.
		if r.Verdict != nil && t.written+len(run) == len(r.Steps) && len(run) > 0 {
			run = run[:len(run)-1]
		}
		if len(run) == 0 || !r.Folds() {
			if t.written == 0 || r.Verdict != nil && !r.Folds() {
				t.Skip()
			}
			w.step(r.Steps[t.written])
			t.written++
			continue
		}
		if t.written == 0 {
			t.Skip()
		}
		w.fold(run, t.written == 0)
		t.written, t.folded = t.written+len(run), t.folded+len(run)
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
	indent string
	margin int // columns for the number
	// inFull lists all that a step cites, however much that is.
	inFull bool
	// spelledOut follows the sentence of a technique with what the step cites.
	spelledOut bool
}

func (w stepWriter) numbered(number, marks string) (first, rest string) {
	padding := strings.Repeat(" ", max(0, w.margin-len(number)))
	rest = w.indent + strings.Repeat(" ", len(padding)+len(number)+3)
	return w.indent + padding + w.paint(result.Notice, number+marks) + strings.Repeat(" ", 3-len(marks)), rest
}

// step gives a line to each statement, one to the facts, and one to the conclusion.
func (w stepWriter) step(s *result.Step) {
	first, rest := w.numbered(s.Number, w.marks(s))
	if s.Technique != "" {
		if at := slices.IndexFunc(s.Uses, isQuoted); at >= 0 && strings.HasSuffix(s.Says, ":") && !w.spelledOut {
			w.settlePlace()
			w.place = filepath.Base(s.Uses[at].At)
			defer w.settlePlace()
		}
		if w.wrapped(first, rest, result.Plain, wording.Sentence(s)); !w.spelledOut {
			return
		}
		first = rest
	}
	if wording.IsLong(s) && !w.inFull {
		w.wrapped(first, rest, result.Plain, wording.Gist(s))
		first = rest
	} else {
		first = w.premises(s, first, rest)
	}
	tone := result.Good
	if s.Contradiction {
		tone = result.Bad
	}
	w.wrapped(first, rest, tone, wording.Conclusion(s))
	w.settlePlace()
}

func isQuoted(use result.Use) bool { return use.Kind == "clue" && !use.Again && !use.Standard }

// premises writes what a step cites, and gives what stands left of the next line.
func (w stepWriter) premises(s *result.Step, first, rest string) string {
	lead := ""
	for _, use := range s.Uses {
		tone := result.Plain
		if !use.Standard {
			w.settlePlace()
			w.place, tone = filepath.Base(use.At), result.Strong
		}
		w.wrapped(first, rest, tone, wording.After(lead, wording.Cited(use)))
		first, lead = rest, "and "
	}
	if len(s.Facts) > 0 {
		w.wrapped(first, rest, result.Plain, lead+wording.Sourced(s.Facts)+",")
		first = rest
	}
	return first
}

func (w stepWriter) marks(s *result.Step) string {
	marks := ""
	if s.Openable {
		marks += openableMark
	}
	if w.SeeksCheapest && !s.Optimal {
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

// refutations writes what a step opens into.
func (w stepWriter) refutations(s *result.Step) {
	_, rest := w.numbered(s.Number, "")
	// Inner steps are chosen to be easy, and make no claim to be the cheapest.
	inner := stepWriter{text: w.text, indent: rest}
	for _, refutation := range s.Nested {
		inner.margin = max(inner.margin, len(refutation.Steps[len(refutation.Steps)-1].Number))
	}
	for _, refutation := range s.Nested {
		w.Skip()
		w.wrapped(rest, rest, result.Strong, "Suppose "+refutation.Assume.Words+"; then:")
		for _, step := range refutation.Steps {
			inner.step(step)
		}
	}
}

// fold sums up routine steps under the step that set them off.
func (w stepWriter) fold(steps []*result.Step, opening bool) {
	var found, excluded []result.Fact
	for _, step := range steps {
		for _, fact := range step.Needed() {
			if fact.Negative {
				excluded = append(excluded, fact)
			} else {
				found = append(found, fact)
			}
		}
	}
	const spelledOut = 2
	parts := wording.Phrases(found)
	if len(excluded) <= spelledOut {
		parts = append(parts, wording.Phrases(excluded)...)
	} else {
		parts = append(parts, prose.Glued(fmt.Sprintf("%d options are ruled out", len(excluded))))
	}
	lead, numbers := "Then", "step "+steps[0].Number
	if opening {
		lead = "First"
	}
	if len(steps) > 1 {
		numbers = "steps " + steps[0].Number + "-" + steps[len(steps)-1].Number
	}
	numbers = prose.Glued(numbers)
	if rules := authorsRules(steps); 0 < len(rules) && len(rules) <= spelledOut {
		numbers += " (" + strings.Join(rules, "; ") + ")"
	}
	_, rest := w.numbered("", "")
	w.wrapped(rest, rest, result.Faint, fmt.Sprintf("%s, by routine %s: %s.", lead, numbers, wording.Clauses(parts)))
}

// authorsRules lists what steps use, apart from the rules of standard modules.
func authorsRules(steps []*result.Step) []string {
	var rules []string
	for _, step := range steps {
		for _, use := range step.Uses {
			if !use.Standard && !slices.Contains(rules, wording.Statement(use)) {
				rules = append(rules, wording.Statement(use))
			}
		}
	}
	return rules
}
