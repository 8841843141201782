package reason

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Concession is how far the limits of a dropped statement have to give.
type Concession struct {
	By    int64 // 0 if to loosen them is not enough, or it has none
	Least bool  // proved so
}

// Concede says how far each member of a repair has to give, once those before it have, and gives a solution that needs no more.
func (t *Trials) Concede(ctx context.Context, dropped []int32) ([]Concession, term.Assignment, error) {
	var kept []int32
	for member := range int32(len(t.members)) {
		if !slices.Contains(dropped, member) {
			kept = append(kept, member)
		}
	}
	_, solution, err := t.test(ctx, kept, nil, explain.Decisive)
	concessions := make([]Concession, len(dropped))
	var settled []*model.Unit
	for i, unit := range t.Units(dropped) {
		if len(unit.Limits) == 0 || err != nil {
			continue
		}
		// Enough is the least that is known to do, and tooLittle the most that is not.
		enough, tooLittle, least := t.excess(unit, solution), int64(0), true
		for step := int64(1); (enough == 0 || tooLittle+1 < enough) && err == nil; step *= 2 {
			if t.atEdge && enough > 0 { // where each try would be long, and end without an answer
				least = false
				break
			}
			by := min(tooLittle+step, (tooLittle+enough)/2)
			if enough == 0 {
				by = term.MaxMagnitude / 2
			}
			var trial explain.Trial
			var better term.Assignment
			if trial, better, err = t.test(ctx, kept, append(slices.Clip(settled), t.loosened(unit, by)), explain.Thorough); better != nil {
				solution, enough = better, t.excess(unit, better)
			} else {
				tooLittle, least = by, trial.Status == sat.Unsat
			}
			if enough == 0 {
				break
			}
			step = min(step, enough)
		}
		if enough > 0 {
			concessions[i], settled = Concession{enough, least}, append(settled, t.loosened(unit, enough))
		}
	}
	return concessions, solution, err
}

// excess is the most by which a solution breaks a limit of the unit, or 0 if it breaks something else.
func (t *Trials) excess(unit *model.Unit, solution term.Assignment) (most int64) {
	check := t.session.check
	check.Reset(solution)
	if slices.ContainsFunc(unit.Beyond(t.session.model.Terms), func(f term.Formula) bool { return !check.Holds(f) }) {
		return 0
	}
	for _, limit := range unit.Limits {
		most = max(most, limit.Excess(check.Value(limit.Amount)))
	}
	return most
}

func (t *Trials) loosened(unit *model.Unit, by int64) *model.Unit {
	loose := *unit
	loose.Formula, loose.Limits = unit.Loosened(t.session.model.Terms, by), nil
	return &loose
}
