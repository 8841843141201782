package explain

import (
	"github.com/thus-lang/thus/solver/sat"
)

// theory is the whole problem in one CDCL solver, with a selector variable that
// switches each unit on. It answers the global questions, and the hard local ones.
type theory struct {
	*index
	meter       *searchBudget
	solver      *sat.Solver  // built on first use
	chainSearch *chainSearch // likewise

	// firstConflictLimit is the number of conflicts after which a probe first turns to the theory.
	firstConflictLimit int
}

func newTheory(p *Problem, m *searchBudget) *theory {
	return &theory{index: newIndex(p), meter: m, firstConflictLimit: maxConflictLimit}
}

func (t *theory) selector(unit int32) sat.Lit { return sat.Var(int32(t.Vars) + unit).Lit() }

// assuming lists the assumptions that put the units and facts in force.
func (t *theory) assuming(units []int32, facts []sat.Lit) []sat.Lit {
	assumptions := make([]sat.Lit, len(units), len(units)+len(facts)+1)
	for i, u := range units {
		assumptions[i] = t.selector(u)
	}
	return append(assumptions, facts...)
}

// split is the inverse of assuming.
func (t *theory) split(assumptions []sat.Lit) (units []int32, facts []sat.Lit) {
	for _, lit := range assumptions {
		if u := int32(lit.Var()) - int32(t.Vars); u >= 0 {
			units = append(units, u)
		} else {
			facts = append(facts, lit)
		}
	}
	return units, facts
}

func (t *theory) engine() *sat.Solver {
	if t.solver != nil {
		return t.solver
	}
	t.solver = sat.New()
	t.solver.Reserve(t.Vars + len(t.Units))
	var guarded []sat.Lit
	for c, clause := range clausesOf(&t.clauses) {
		guarded = append(guarded[:0], clause...)
		if t.owner[c] != t.always {
			guarded = append(guarded, t.selector(t.owner[c]).Not())
		}
		t.solver.AddClause(guarded...)
	}
	t.solver.Scatter(t.Atoms)
	return t.solver
}

// solve searches within the meter's limit.
func (t *theory) solve(assumptions []sat.Lit) sat.Status {
	if t.meter.stopped() {
		return sat.Unknown
	}
	solver := t.engine()
	before := solver.Work()
	solver.SetBudget(t.meter.left())
	status := solver.Solve(t.meter.Context, assumptions...)
	t.meter.Spent += solver.Work() - before + int64(len(assumptions))
	if status == sat.Unknown {
		t.meter.ranOut()
	}
	return status
}

// satisfyMost looks for a model of the facts to which no further unit can be
// added, or, if that proves hard, for any model of the facts.
func (t *theory) satisfyMost(facts []sat.Lit) sat.Status {
	solver := t.engine()
	solver.DecideFirst(t.assuming(t.allUnits(), nil)...)
	restore := t.meter.allow(satisfyEffort + 8*int64(t.clauses.Literals()))
	status := t.solve(facts)
	restore()
	solver.DecideFirst()
	if status != sat.Unknown {
		return status
	}
	return t.solve(facts)
}

// model is the last model found, as the truth of each literal.
func (t *theory) model() []bool {
	holds := make([]bool, 2*t.Vars)
	for lit := range holds {
		holds[lit] = t.solver.Value(sat.Lit(lit))
	}
	return holds
}

// entailed returns the literals over these variables that hold in every model of
// the assumptions. It is not metered, and reports false if the context ended.
func (t *theory) entailed(assumptions []sat.Lit, over []sat.Var) ([]sat.Lit, bool) {
	solver := t.engine()
	solver.SetBudget(sat.Unlimited)
	backbone, status := solver.Backbone(t.meter.Context, over, assumptions...)
	if status == sat.Unknown {
		t.meter.Err = t.meter.Context.Err()
	}
	return backbone, status == sat.Sat
}
