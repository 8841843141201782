package reason

import (
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/compiler/landscape"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// mending has local search change the best solution so that it pays fewer of the debts that the
// cores have left. In a large rota that only just fits, clause learning is slow to find any solution at all.
type mending struct {
	rows   *landscape.Rows
	random *rand.Rand
	batch  int // how many debts are to go at once
}

func (m *mending) turn(o *optimiser, limit int64) error {
	if m.rows == nil {
		m.rows, m.random, m.batch = landscape.NewRows(o.model.Terms), rand.New(rand.NewPCG(o.goal.Seed, 1)), len(o.cores.debts)
	}
	o.cores.relax()
	for failures := 0; failures < mostFailedMends && o.going(limit); {
		target, paid := m.target(o)
		solution, spent := m.rows.Mend(o.ctx, target, o.best.Solution, o.easy/mendsPerEasyBudget)
		o.spent += spent/stepsPerWork + int64(o.model.Terms.Size())
		if solution == nil {
			failures++
			if m.batch = max(1, min(m.batch, paid)/2); spent == 0 {
				return nil // the model cannot be read as rows
			}
			continue
		}
		solution = slices.Clone(solution)
		values, before := o.model.Terms.Evaluate(solution), o.value
		if err := model.Confirm(values, o.model.Units, term.True); err != nil {
			return err
		}
		if o.consider(solution, values); o.value == before {
			return nil
		}
		m.batch, failures = 1+min(m.batch, paid)*5/4, 0
	}
	return nil
}

// target is the model with the debts that the best solution avoids, and a batch of those that it pays, all avoided.
func (m *mending) target(o *optimiser) (_ *model.Model, paid int) {
	target, values := o.model.Snapshot(), o.model.Terms.Evaluate(o.best.Solution)
	debts := slices.Clone(o.cores.debts)
	m.random.Shuffle(len(debts), func(i, j int) { debts[i], debts[j] = debts[j], debts[i] })
	for _, d := range debts {
		if d.weight == 0 || !m.rows.Reads(d.when.Not()) {
			continue
		}
		if values.Holds(d.when) {
			if paid++; paid > m.batch {
				continue
			}
		}
		target.Units = append(target.Units, &model.Unit{Formula: d.when.Not()})
	}
	return &target, paid
}
