package timeline

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

const tasks, horizon = 5, 6

// randomSchedule has a named resource, or a machine that is written pair by pair, and some gaps and deadlines.
func randomSchedule(r *rand.Rand) *model.Model {
	m := model.New()
	m.Symbols = []*model.Symbol{{Numeric: true, Tuples: value.NewSet(value.Int(1), value.Int(2), value.Int(3), value.Int(4), value.Int(5))}}
	capacity := 1 + r.Int64N(3)
	terms, resource := m.Terms, term.Resource{Capacity: m.Terms.Constant(capacity)}
	state := func(f term.Formula) { m.Add(&model.Unit{Formula: f}) }
	for range tasks {
		start := terms.Variable(terms.NewVariable(term.Domain{High: horizon - 1}))
		if r.IntN(4) == 0 {
			start = terms.End(term.Task{Start: start, Duration: terms.Constant(1)})
		}
		resource.Tasks = append(resource.Tasks, term.Task{Start: start, Duration: terms.Constant(1 + r.Int64N(3)), Need: terms.Constant(min(1+r.Int64N(2), capacity))})
	}
	all := resource.Tasks
	resource.Tasks = slices.Clone(all[r.IntN(3):])
	if r.IntN(3) == 0 {
		resource.Tasks[0].Start = terms.Constant(r.Int64N(horizon))
	}
	state(terms.Cumulative(resource))
	for i, a := range all[:2+r.IntN(3)] {
		for _, b := range all[:i] {
			state(terms.Apart(a, b))
		}
	}
	for range r.IntN(3) {
		state(terms.Precedes(all[r.IntN(3)], all[r.IntN(tasks)]))
		state(terms.AtMost(terms.Max(terms.End(all[r.IntN(tasks)]), terms.End(all[r.IntN(tasks)])), 4+r.Int64N(4)))
	}
	if r.IntN(10) == 0 {
		state(terms.Less(all[3].Start, all[4].Start))
		state(terms.Precedes(all[4], all[3]))
	}
	return m
}

func satisfiable(terms *term.Store, formulas []term.Formula) bool {
	all := terms.And(formulas...)
	vars, values, check := terms.VarsOf(all.ID()), make(term.Assignment, tasks), terms.Evaluate(nil)
	for {
		if check.Reset(values); check.Holds(all) {
			return true
		}
		i := 0
		for ; i < len(vars) && values[vars[i]] == horizon-1; i++ {
			values[vars[i]] = 0
		}
		if i == len(vars) {
			return false
		}
		values[vars[i]]++
	}
}

func TestProofsAgainstBruteForce(t *testing.T) {
	kinds := map[Kind]int{}
	for seed := range uint64(90) {
		m := randomSchedule(rand.New(rand.NewPCG(seed, 4)))
		var stated []term.Formula
		for _, unit := range m.Units {
			stated = append(stated, unit.Formula)
		}
		schedule := Read(m)
		if schedule == nil || slices.Contains(stated, term.False) {
			continue
		}
		prover := schedule.Prover(t.Context(), func(int) {})
		_, _ = prover.Refute(int64(seed % 5 * 200)) // to be cut short must do no harm
		proof, err := prover.Refute(1 << 40)
		if err != nil || (proof == nil) != satisfiable(m.Terms, stated) {
			t.Fatalf("seed %d: proof %v, error %v", seed, proof, err)
		}
		var check func(parts []*Part, known []*Inference)
		check = func(parts []*Part, known []*Inference) {
			for _, part := range parts {
				last := part.Last()
				if slices.ContainsFunc(part.Premises, func(i *Inference) bool { return i.Kind != Declared && !slices.Contains(known, i) }) {
					t.Fatalf("seed %d: a part uses what has not been shown", seed)
				}
				if len(part.Parts) > 0 {
					check(part.Parts, append(slices.Clone(part.Premises), last.Supposition))
				}
				if kinds[last.Kind]++; !part.IsSection() && satisfiable(m.Terms, denialOf(m.Terms, part)) {
					t.Fatalf("seed %d: a part of kind %d does not follow", seed, last.Kind)
				}
				known = append(known, part.Findings...)
			}
		}
		if proof != nil {
			check(proof.Outline(), nil)
		}
	}
	if len(kinds) < int(Overloaded-Supposed) {
		t.Errorf("not every kind of inference was met: %v", kinds)
	}
}

func denialOf(terms *term.Store, part *Part) (formulas []term.Formula) {
	for _, premise := range part.Premises {
		formulas = append(formulas, premise.Finds.Formula(terms))
	}
	var cite func(*Part)
	cite = func(p *Part) {
		for _, inference := range p.Inferences {
			for _, source := range inference.Sources {
				formulas = append(formulas, source.Formula)
			}
		}
		for _, inner := range p.Parts {
			cite(inner)
		}
	}
	if cite(part); !part.Last().Contradicts() {
		formulas = append(formulas, part.Last().Finds.Formula(terms).Not())
	}
	return formulas
}
