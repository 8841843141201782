package reason

import (
	"slices"

	"github.com/thus-lang/thus/compiler/neighbourhood"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/solver/sat"
)

// neighbourhoods is large neighbourhood search: it keeps most of a good solution, and
// has the solver choose the rest. Where that gives nothing better, it moves to an equal.
type neighbourhoods struct {
	chooser  *neighbourhood.Chooser
	accounts []*account // by kind
	shares   ledger
	current  term.Assignment
	value    int64
	// fruitless counts the searches, and halves with each that finds a better solution.
	fruitless int64
}

func (n *neighbourhoods) turn(o *optimiser, limit int64) error {
	w, err := o.hire(&o.lax)
	if n.chooser == nil {
		penalties := lists.Map(o.cores.penalties, func(p penalty) term.Formula { return p.when })
		n.chooser = neighbourhood.New(&o.model, o.cost, penalties, o.goal.Seed)
		for range n.chooser.Kinds {
			n.accounts = append(n.accounts, &account{share: 1, steadfast: true})
		}
	}
	for err == nil && o.going(limit) && len(n.accounts) > 0 {
		if n.current == nil || o.value < n.value {
			n.current, n.value = o.best.Solution, o.value
		}
		next := n.shares.next(n.accounts)
		before, was := o.spent, o.gap()
		err = n.search(o, w, n.chooser.Kinds[next])
		n.shares.charge(n.accounts[next], o.spent-before, o.narrowed(was))
	}
	return err
}

func (n *neighbourhoods) search(o *optimiser, w *worker, kind *neighbourhood.Kind) error {
	around := n.chooser.Around(n.current, kind)
	o.spent += workPerLiteral * int64(len(around.Kept)+len(around.Chain))
	if err := w.limit(o.cost, o.value); err != nil {
		return err
	}
	lits, err := w.literals(slices.Concat(around.Freed, around.Chain, around.Kept))
	if err != nil {
		return err
	}
	freed, kept := lits[:len(around.Freed)], lits[len(around.Freed):]
	for _, l := range freed {
		w.solver.Prefer(l)
	}
	for _, l := range kept[:len(around.Chain)] {
		w.solver.FixPhase(l.Not()) // so that it binds no later search
	}
	guard := w.solver.Confine(kept)
	defer w.solver.Release()
	conflicts := firstConflicts + n.fruitless/fruitlessPerConflict
	w.solver.AllowConflicts(conflicts)
	value, exhausted := lowerWithin(o, w, guard, o.spent+mostPerNeighbourhood*o.easy)
	w.solver.AllowConflicts(conflicts / 2)
	if n.fruitless++; value < o.value {
		n.fruitless /= 2
	}
	kind.Adapt(exhausted)
	if value < o.value || w.solve(mostPerNeighbourhood*o.easy, guard) == sat.Sat {
		n.current, err = o.offer(w.session)
		n.value = o.value
	}
	if exhausted && len(kept) == 0 && err == nil {
		o.raise(value)
	}
	return err
}

// lowerWithin gives the least cost that it finds under a guard, whose model the solver then holds, and whether there is no less.
func lowerWithin(o *optimiser, w *worker, guard sat.Lit, limit int64) (value int64, exhausted bool) {
	value, low := o.value, *o.low
	for stride := int64(1); low < value && o.going(limit); {
		stride = max(1, min(stride, (value-low)/2))
		switch w.solve(limit-o.spent, guard, w.costing(value-stride)) {
		case sat.Sat:
			value, stride = w.solver.IntValue(w.cost), 2*stride
		case sat.Unsat:
			low = value - stride + 1
		case sat.Unknown:
			return value, false
		}
	}
	return value, low >= value
}
