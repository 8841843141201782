package reason

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/lists"
)

// witness is a solution that is kept up to date as units are added. It spares the
// solver, each of whose solutions takes time in step with the whole model: someone who
// tells a little and asks again would else pay for all that they have told, each time.
type witness struct {
	terms    *term.Store
	check    *term.Evaluation
	solution term.Assignment // nil if none is known
	// batches are the units that came between two questions. The solution meets the first checked.
	batches [][]*model.Unit
	checked int
	// mentions has the batches that speak of each variable, among the first indexed.
	mentions map[term.Var][]int
	indexed  int
}

func newWitness(terms *term.Store) *witness {
	return &witness{terms: terms, check: terms.Evaluate(nil), mentions: map[term.Var][]int{}}
}

func (w *witness) add(units []*model.Unit) {
	if len(units) > 0 {
		w.batches = append(w.batches, units)
	}
}

// adopt takes a solution of all the units so far.
func (w *witness) adopt(solution term.Assignment) {
	w.solution, w.checked = slices.Clone(solution), len(w.batches)
}

// shows reports whether the solution, mended if need be, meets all the units and extra.
func (w *witness) shows(extra term.Formula) bool {
	if w.solution == nil {
		return false
	}
	for v := len(w.solution); v < w.terms.Vars(); v++ {
		w.solution = append(w.solution, w.terms.Domain(term.Var(v)).Low)
	}
	for w.check.Reset(w.solution); w.checked < len(w.batches); w.checked++ {
		if broken := w.broken(w.checked); broken != nil && !w.mend(broken) {
			w.solution = nil
			return false
		}
	}
	return w.check.Holds(extra)
}

// broken gives a unit of a batch that the solution does not meet, or nil.
func (w *witness) broken(batch int) *model.Unit {
	for _, unit := range w.batches[batch] {
		if !w.check.Holds(unit.Formula) {
			return unit
		}
	}
	return nil
}

// mend tries to meet the next batch by moving one variable of a unit in it to an end of its domain.
func (w *witness) mend(unit *model.Unit) bool {
	for ; w.indexed <= w.checked; w.indexed++ {
		for _, v := range w.terms.VarsOf(lists.Map(w.batches[w.indexed], func(u *model.Unit) term.ID { return u.Formula.ID() })...) {
			w.mentions[v] = append(w.mentions[v], w.indexed)
		}
	}
	vars := w.terms.VarsOf(unit.Formula.ID())
	for _, v := range vars[:min(len(vars), mostMends)] {
		was, domain := w.solution[v], w.terms.Domain(v)
		for _, end := range []int64{domain.High, domain.Low} {
			w.solution[v] = end
			w.check.Reset(w.solution)
			isBroken := func(batch int) bool { return w.broken(batch) != nil }
			if w.check.Holds(unit.Formula) && !slices.ContainsFunc(w.mentions[v], isBroken) {
				return true
			}
		}
		w.solution[v] = was
	}
	return false
}
