package report

import (
	"fmt"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// DPLLTrace follows one run of DPLL.
type DPLLTrace struct {
	Theory Theory
	// Where is what the solution is to have besides the model, or "".
	Where string

	steps                     steps
	last                      logic.Step
	guesses, conflicts, found int
}

// Observe takes the next step.
func (t *DPLLTrace) Observe(step logic.Step) {
	switch step.Reason {
	case logic.Guess:
		t.guesses++
	case logic.Conflict:
		t.conflicts++
	case logic.Solved:
		t.found++
	}
	if !t.extendsLast(step) {
		t.steps.add(func() []string {
			what, why := t.describe(step)
			return []string{nested(step.Depth, what), why}
		})
	}
	t.last = step
}

// extendsLast puts an exclusion on the line of the one before, if one statement gives both.
func (t *DPLLTrace) extendsLast(step logic.Step) bool {
	const room = 56
	excludes := func(step logic.Step) bool { return step.Reason == logic.Unit && step.Literal.Negative() }
	if len(t.steps.rows) == 0 || t.steps.omitted > 0 || !excludes(step) || !excludes(t.last) ||
		t.Theory.Origins[step.Clause] != t.Theory.Origins[t.last.Clause] {
		return false
	}
	row := t.steps.rows[len(t.steps.rows)-1]
	longer := row[0] + ", " + t.Theory.words(step.Literal)
	if len(longer) <= room {
		row[0] = longer
	}
	return len(longer) <= room
}

func (t *DPLLTrace) describe(step logic.Step) (what, why string) {
	switch step.Reason {
	case logic.Solved:
		return "a solution", "every clause is true"
	case logic.Conflict:
		return "dead end", "breaks: " + t.Theory.origin(step.Clause)
	}
	switch fact := t.Theory.words(step.Literal); step.Reason {
	case logic.Guess:
		return "try " + fact, "a guess"
	case logic.Other:
		return "try " + fact, "back to the other branch"
	case logic.Pure:
		return fact, "pure symbol"
	default:
		return fact, "unit clause: " + t.Theory.origin(step.Clause)
	}
}

// Working is the run so far.
func (t *DPLLTrace) Working() *Working {
	w := &Working{}
	if t.Where == "" {
		w.heading("DPLL looks for a solution:")
	} else {
		w.heading("DPLL looks for a solution in which " + t.Where + ":")
	}
	w.table(t.steps)
	outcome := "It found none"
	if t.found > 0 {
		outcome = "It found " + value.Plural(t.found, "solution")
	}
	guesses := whole(t.guesses) + " guesses"
	if t.guesses == 1 {
		guesses = "1 guess"
	}
	w.say(fmt.Sprintf("%s, with %s and %s.", outcome, guesses, value.Plural(t.conflicts, "dead end")))
	return w
}

// WalkTrace follows one run of WalkSAT.
type WalkTrace struct {
	Theory Theory

	start string
	flips excerpt[logic.Flip]
}

// Start takes the first model.
func (t *WalkTrace) Start(model logic.Model, unmet int) {
	const mostListed = 12
	t.start = "WalkSAT starts at random"
	if 0 < len(model) && len(model) <= mostListed {
		var facts []string
		for symbol := range sat.Var(len(model)) {
			l := symbol.Lit()
			if !model[symbol] {
				l = l.Not()
			}
			facts = append(facts, t.Theory.source(l))
		}
		t.start += " (" + listed(facts, "and") + ")"
	}
	t.start += fmt.Sprintf(", with %s of %s false:", whole(unmet), value.Plural(len(t.Theory.Clauses), "clause"))
}

// Observe takes the next flip.
func (t *WalkTrace) Observe(flip logic.Flip) { t.flips.add(flip) }

// Working is the run so far.
func (t *WalkTrace) Working() *Working {
	w := &Working{}
	w.heading(t.start)
	t.flips.tabulate(w, []string{"flip", "makes true", "chosen", "breaks", "now false", "to mend"}, func(flip logic.Flip) []string {
		choice := "greedily"
		if flip.Random {
			choice = "at random"
		}
		return []string{whole(flip.Number), t.Theory.words(flip.Literal), choice, whole(flip.Breaks), whole(flip.Unmet), t.Theory.origin(flip.Clause)}
	})
	return w
}
