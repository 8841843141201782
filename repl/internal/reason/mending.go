package reason

import (
	"slices"

	"github.com/thus-lang/thus/compiler/landscape"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// mendDebts has local search change the best solution so that it pays few of the debts that the
// cores have left. In a large rota that only just fits, clause learning is slow to find any solution at all.
func mendDebts(o *optimiser, limit int64) error {
	o.cores.relax()
	var soft []landscape.Soft
	for _, d := range o.cores.debts {
		if d.weight > 0 {
			soft = append(soft, landscape.Soft{Formula: d.when.Not(), Worth: d.weight})
		}
	}
	before := o.value
	if err := o.mend(o.best.Solution, soft, limit-o.spent); o.value == before || !o.going(limit) || err != nil {
		return err
	}
	// From so good a start, clause learning often sees to the few debts that are left.
	w, err := o.hire(&o.lax)
	if err == nil {
		_, err = w.tryNear(o.ctx, o.best.Solution, w.uniquenessBudget(), term.True)
	}
	if err != nil {
		return err
	}
	return o.cores.turn(o, limit)
}

// mendNear makes a solution out of the one that is to be kept near, by clause learning or else by local search. Neither takes it far.
func mendNear(o *optimiser, limit int64) error {
	w, err := o.hire(&o.lax)
	if err != nil {
		return err
	}
	work := limit - o.spent
	solution, err := w.tryNear(o.ctx, o.goal.Near, work, term.True)
	if w.book(); err != nil {
		return err
	}
	if solution == nil {
		return o.mend(o.goal.Near, nil, work)
	}
	o.consider(solution, o.model.Terms.Evaluate(solution))
	return nil
}

// mend has local search change an assignment until it is a solution that meets most of some soft constraints, and considers the outcome.
func (o *optimiser) mend(start term.Assignment, soft []landscape.Soft, work int64) error {
	work = min(work, mendingWorkPerTerm*int64(o.model.Terms.Size())*(1+(o.spent-o.began)/o.easy))
	solution, spent := o.rows.Mend(o.ctx, &o.bounded, start, stepsPerWork*work, slices.Concat(o.implied, soft)...)
	if o.spent += spent/stepsPerWork + int64(o.model.Terms.Size()); solution == nil {
		return nil
	}
	solution = slices.Clone(solution)
	values := o.model.Terms.Evaluate(solution)
	if err := model.Confirm(values, o.model.Units, term.True); err != nil {
		return err
	}
	o.consider(solution, values)
	return nil
}
