package reason

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Grounds are what makes a clash unavoidable.
type Grounds struct {
	// Units are statements, of which one with a `forall` stands once for each instance, and wishes of a higher priority.
	Units []*model.Unit
	// Higher says that the earlier costs are at their best. It is True where the Units are enough.
	Higher term.Formula
}

// IsBackground reports whether a unit is in force in every clash, and among the grounds of none.
func IsBackground(unit *model.Unit) bool { return unit.Cost == 0 || unit.Kind == model.Definition }

// jury tests the parts of a model against clashes.
type jury struct {
	*Trials
	prices []int
}

func (a *auditor) newJury() (*jury, error) {
	m := a.reasoner.model.Snapshot()
	m.Units = nil
	var members []*model.Unit
	for _, unit := range a.reasoner.model.Units {
		if IsBackground(unit) {
			m.Units = append(m.Units, unit)
		} else {
			members = append(members, unit.ByInstances()...)
		}
	}
	// Of two that would do, the one that says less about the whole model stays.
	members = slices.Concat(members, a.granted, []*model.Unit{{Formula: a.higher}})
	j := &jury{prices: make([]int, len(members))}
	for i, unit := range members {
		j.prices[i] = 1 + len(m.Terms.VarsOf(unit.Formula.ID()))
	}
	m.Units = append(m.Units, members...)
	var err error
	j.Trials, err = New(&m, a.maxGround).Trials(a.ctx, members)
	return j, err
}

// narrow leaves as little to spare in the grounds of a clash as a bounded effort can.
func (a *auditor) narrow(clash *Clash) (err error) {
	if a.jury == nil {
		if a.jury, err = a.newJury(); err != nil {
			return err
		}
	}
	avoided := []*model.Unit{{Formula: clash.Avoided.Formula}}
	sets := explain.Sets{Prices: a.jury.prices, Effort: groundsTurns * a.easy, Test: func(members []int32, p explain.Persistence) (explain.Trial, error) {
		trial, _, err := a.jury.test(a.ctx, members, avoided, p)
		return trial, err
	}}
	all := make([]int32, len(sets.Prices))
	for i := range all {
		all[i] = int32(i)
	}
	trial, err := sets.Test(all[:len(all)-1], explain.Thorough)
	if trial.Status != sat.Unsat && err == nil && a.higher != term.True {
		trial, err = sets.Test(all, explain.Thorough)
	}
	if trial.Status == sat.Unsat && err == nil {
		all, err = sets.Shrink(a.ctx, trial.Members)
	}
	clash.Grounds = Grounds{Units: a.jury.Units(all)}
	if last := len(all) - 1; last >= 0 && int(all[last]) == len(sets.Prices)-1 {
		clash.Units, clash.Higher = clash.Units[:last], a.higher
	}
	return err
}
