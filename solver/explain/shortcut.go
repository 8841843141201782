package explain

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Shortcut is a quick argument that some units and facts cannot all hold along
// with Background, of a kind that clauses cannot make, such as adding up totals.
// It may fail to see a conflict. For the same reason gophersat cannot prove the
// conflict from the clauses, so the Shortcut must check itself.
type Shortcut func(ctx context.Context, units []int, facts []sat.Lit) (refuted bool, err error)

// solveWithin is solve with a bound on its work, unless the effort is 0. A small
// effort is for choosing steps, and does not make the bound small.
func (t *theory) solveWithin(assumptions []sat.Lit, effort int64) sat.Status {
	if effort > 0 {
		defer t.meter.tighten(max(effort, DefaultEffort)/2 + 8*int64(t.clauses.Literals()))()
	}
	return t.solve(assumptions)
}

// solveOrShortcut is solve, but gives the shortcuts a turn if the search is long
// and the effort has a limit. It returns the one that refuted the assumptions, if any.
func (t *theory) solveOrShortcut(assumptions []sat.Lit, effort int64) (sat.Status, Shortcut) {
	if t.Shortcuts == nil || effort == 0 {
		return t.solve(assumptions), nil
	}
	for round := 0; !t.meter.stopped(); round++ {
		if status := t.solveWithin(assumptions, effort); status != sat.Unknown {
			return status, nil
		}
		for _, shortcut := range t.Shortcuts(round) {
			if t.refutes(shortcut, assumptions) {
				return sat.Unsat, shortcut
			}
		}
		effort = 2 * min(max(effort, DefaultEffort), unlimited/4)
	}
	return sat.Unknown, nil
}

func (t *theory) refutes(shortcut Shortcut, assumptions []sat.Lit) bool {
	if t.meter.Poll(); t.meter.Err != nil {
		return false
	}
	t.meter.Spent += shortcutWork + int64(t.clauses.Literals())
	units, facts := t.split(assumptions)
	refuted, err := shortcut(t.meter.Context, convert[int](units), facts)
	t.meter.Err = err
	return refuted
}

// narrow drops the assumptions that a shortcut can do without. It names no
// core, so they are tried in ever shorter runs.
func (t *theory) narrow(shortcut Shortcut, assumptions []sat.Lit) []sat.Lit {
	for run := len(assumptions); run > 1; {
		run = (run + 3) / 4
		for end := len(assumptions); end > 0; end -= run {
			if rest := slices.Concat(assumptions[:max(end-run, 0)], assumptions[end:]); t.refutes(shortcut, rest) {
				assumptions = rest
			}
		}
	}
	return assumptions
}

// shortcutMove is the one step to a contradiction that only the shortcut sees.
func (t *theory) shortcutMove(shortcut Shortcut, given []sat.Lit) *move {
	units, facts := t.split(t.narrow(shortcut, t.assuming(t.allUnits(), given)))
	return &move{reason: &reason{units: units, facts: facts}, contradiction: true, byShortcut: true}
}
