package textbook

import (
	"fmt"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// dpllTrace follows one run of DPLL.
type dpllTrace struct {
	clauses clauseSet
	// where is what the solution is to have besides the model, or "".
	where string

	steps                     result.Lines
	last                      logic.Step
	guesses, conflicts, found int
}

// observe takes the next step.
func (t *dpllTrace) observe(step logic.Step) {
	switch step.Reason {
	case logic.Guess:
		t.guesses++
	case logic.Conflict:
		t.conflicts++
	case logic.Solved:
		t.found++
	}
	if !t.extendsLast(step) {
		t.steps.Add(func() []string {
			what, why := t.describe(step)
			return []string{nested(step.Depth, what), why}
		})
	}
	t.last = step
}

// extendsLast puts an exclusion on the line of the one before, if one statement gives both.
func (t *dpllTrace) extendsLast(step logic.Step) bool {
	excludes := func(step logic.Step) bool { return step.Reason == logic.Unit && step.Literal.Negative() }
	if len(t.steps.Rows) == 0 || t.steps.Omitted > 0 || !excludes(step) || !excludes(t.last) ||
		t.clauses.origins[step.Clause] != t.clauses.origins[t.last.Clause] {
		return false
	}
	row := t.steps.Rows[len(t.steps.Rows)-1]
	longer := row[0] + ", " + t.clauses.words(step.Literal)
	if len(longer) <= widestExclusions {
		row[0] = longer
	}
	return len(longer) <= widestExclusions
}

func (t *dpllTrace) describe(step logic.Step) (what, why string) {
	switch step.Reason {
	case logic.Solved:
		return "a solution", "every clause is true"
	case logic.Conflict:
		return "dead end", "breaks: " + t.clauses.origin(step.Clause)
	}
	switch fact := t.clauses.words(step.Literal); step.Reason {
	case logic.Guess:
		return "try " + fact, "a guess"
	case logic.Other:
		return "try " + fact, "back to the other branch"
	case logic.Pure:
		return fact, "pure symbol"
	default:
		return fact, "unit clause: " + t.clauses.origin(step.Clause)
	}
}

// working is the run so far.
func (t *dpllTrace) working() *result.Working {
	w := &result.Working{}
	if t.where == "" {
		w.Heading("DPLL looks for a solution:")
	} else {
		w.Heading("DPLL looks for a solution in which " + t.where + ":")
	}
	w.Table(t.steps)
	outcome := "It found none"
	if t.found > 0 {
		outcome = "It found " + value.Plural(t.found, "solution")
	}
	guesses := prose.Whole(t.guesses) + " guesses"
	if t.guesses == 1 {
		guesses = "1 guess"
	}
	w.Say(fmt.Sprintf("%s, with %s and %s.", outcome, guesses, value.Plural(t.conflicts, "dead end")))
	return w
}

// walkTrace follows one run of WalkSAT.
type walkTrace struct {
	clauses clauseSet

	start string
	flips result.Excerpt[logic.Flip]
}

// begin takes the first model.
func (t *walkTrace) begin(model logic.Model, unmet int) {
	t.start = "WalkSAT starts at random"
	if 0 < len(model) && len(model) <= mostInAState {
		var facts []string
		for symbol := range sat.Var(len(model)) {
			l := symbol.Lit()
			if !model[symbol] {
				l = l.Not()
			}
			facts = append(facts, t.clauses.source(l))
		}
		t.start += " (" + prose.Listed(facts, "and") + ")"
	}
	t.start += fmt.Sprintf(", with %s of %s false:", prose.Whole(unmet), value.Plural(len(t.clauses.Clauses), "clause"))
}

// observe takes the next flip.
func (t *walkTrace) observe(flip logic.Flip) { t.flips.Add(flip) }

// working is the run so far.
func (t *walkTrace) working() *result.Working {
	w := &result.Working{}
	w.Heading(t.start)
	t.flips.Tabulate(w, []string{"flip", "makes true", "chosen", "breaks", "now false", "to mend"}, func(flip logic.Flip) []string {
		choice := "greedily"
		if flip.Random {
			choice = "at random"
		}
		return []string{prose.Whole(flip.Number), t.clauses.words(flip.Literal), choice, prose.Whole(flip.Breaks), prose.Whole(flip.Unmet), t.clauses.origin(flip.Clause)}
	})
	return w
}

// nested indents a step, though not without end.
func nested(depth int, text string) string {
	return strings.Repeat("  ", min(depth, deepestIndent)) + text
}
