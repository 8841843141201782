package logic

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// Reason is why DPLL takes a step.
type Reason uint8

// The steps of DPLL. The comments use the fields of Step.
const (
	Unit     Reason = iota // Literal is all that is left of Clause
	Pure                   // no open clause has the opposite of Literal
	Guess                  // Literal is tried first
	Other                  // Literal is tried, since its opposite failed
	Conflict               // Clause is false
	Solved                 // every clause is true
)

// Step is something that DPLL does, inside Depth guesses.
type Step struct {
	Reason  Reason
	Literal sat.Lit
	Clause  int
	Depth   int
}

// DPLL is backtracking search with unit propagation and pure symbols. It learns nothing.
type DPLL struct {
	// Observe hears of every step.
	Observe func(Step)

	clauses []Clause
	occurs  [][]int

	holds []bool    // by literal
	trail []sat.Lit // those that hold, oldest first
	trues []int     // by clause, its literals that hold
	left  []int     // by clause, its literals that are not false
	open  []int     // by literal, its clauses that have no true literal
	unmet int       // the clauses that have no true literal

	short []int     // clauses that may be down to one literal or none
	pure  []sat.Lit // literals that may have become pure
}

// NewDPLL prepares to search for models of the clauses.
func NewDPLL(cnf CNF) *DPLL {
	d := &DPLL{
		Observe: func(Step) {}, clauses: cnf.Clauses, occurs: cnf.occurrences(), unmet: len(cnf.Clauses),
		holds: make([]bool, 2*cnf.Symbols), open: make([]int, 2*cnf.Symbols),
		trues: make([]int, len(cnf.Clauses)), left: make([]int, len(cnf.Clauses)),
	}
	for i, clause := range cnf.Clauses {
		d.left[i] = len(clause)
	}
	for l, clauses := range d.occurs {
		d.open[l] = len(clauses)
	}
	return d
}

// Solve gives a model, or nil if there is none. A symbol that does not matter is false in it.
func (d *DPLL) Solve(ctx context.Context) (Model, error) {
	defer d.backtrack(len(d.trail))
	d.short, d.pure = d.short[:0], d.pure[:0]
	for i := range d.clauses {
		if d.trues[i] == 0 && d.left[i] <= 1 {
			d.short = append(d.short, i)
		}
	}
	for l := range sat.Lit(len(d.holds)) {
		d.pure = append(d.pure, l)
	}
	if !d.search(ctx, 0) {
		return nil, ctx.Err()
	}
	model := make(Model, len(d.holds)/2)
	for v := range model {
		model[v] = d.holds[sat.Var(v).Lit()]
	}
	return model, nil
}

// Enumerate visits models that differ in the given symbols, until visit returns
// false. It reports whether it visited them all.
func (d *DPLL) Enumerate(ctx context.Context, over []sat.Var, visit func(Model) bool) (complete bool, err error) {
	model, err := d.Solve(ctx)
	if model == nil || !visit(model) {
		return model == nil && err == nil, err
	}
	// Every other model first differs from this one at some symbol.
	defer d.backtrack(len(d.trail))
	for i, v := range over {
		same, mark := v.Lit(), len(d.trail)
		if !model[v] {
			same = same.Not()
		}
		d.assign(same.Not())
		if complete, err = d.Enumerate(ctx, over[i+1:], visit); !complete {
			return false, err
		}
		d.backtrack(mark)
		d.assign(same)
	}
	return true, nil
}

func (d *DPLL) search(ctx context.Context, depth int) bool {
	if ctx.Err() != nil || !d.propagate(depth) {
		return false
	}
	if d.eliminatePure(depth); d.unmet == 0 {
		d.Observe(Step{Reason: Solved, Depth: depth})
		return true
	}
	guess, mark := d.commonest(), len(d.trail)
	for _, step := range []Step{{Reason: Guess, Literal: guess, Depth: depth}, {Reason: Other, Literal: guess.Not(), Depth: depth}} {
		d.take(step)
		if found := d.search(ctx, depth+1); found || ctx.Err() != nil {
			return found
		}
		d.backtrack(mark)
	}
	return false
}

func (d *DPLL) take(step Step) {
	d.Observe(step)
	d.assign(step.Literal)
}

// propagate reports whether the unit clauses lead to no conflict.
func (d *DPLL) propagate(depth int) bool {
	for next := 0; next < len(d.short); next++ {
		switch i := d.short[next]; {
		case d.trues[i] > 0:
		case d.left[i] == 0:
			d.Observe(Step{Reason: Conflict, Clause: i, Depth: depth})
			return false
		default:
			d.take(Step{Reason: Unit, Literal: d.clauses[i][slices.IndexFunc(d.clauses[i], d.free)], Clause: i, Depth: depth})
		}
	}
	d.short = d.short[:0]
	return true
}

func (d *DPLL) eliminatePure(depth int) {
	for next := 0; next < len(d.pure); next++ {
		if l := d.pure[next]; d.free(l) && d.open[l] > 0 && d.open[l.Not()] == 0 {
			d.take(Step{Reason: Pure, Literal: l, Depth: depth})
		}
	}
	d.pure = d.pure[:0]
}

func (d *DPLL) free(l sat.Lit) bool { return !d.holds[l] && !d.holds[l.Not()] }

// commonest is the free symbol that is in most open clauses.
func (d *DPLL) commonest() (best sat.Lit) {
	most := 0
	for v := range sat.Var(len(d.holds) / 2) {
		if l := v.Lit(); d.open[l]+d.open[l.Not()] > most && d.free(l) {
			best, most = l, d.open[l]+d.open[l.Not()]
		}
	}
	return best
}

func (d *DPLL) assign(l sat.Lit) {
	d.holds[l], d.trail = true, append(d.trail, l)
	for _, i := range d.occurs[l] {
		if d.trues[i]++; d.trues[i] > 1 {
			continue
		}
		d.unmet--
		for _, other := range d.clauses[i] {
			if d.open[other]--; d.open[other] == 0 {
				d.pure = append(d.pure, other.Not())
			}
		}
	}
	for _, i := range d.occurs[l.Not()] {
		if d.left[i]--; d.left[i] <= 1 && d.trues[i] == 0 {
			d.short = append(d.short, i)
		}
	}
}

func (d *DPLL) backtrack(mark int) {
	for _, l := range d.trail[mark:] {
		d.holds[l] = false
		for _, i := range d.occurs[l.Not()] {
			d.left[i]++
		}
		for _, i := range d.occurs[l] {
			if d.trues[i]--; d.trues[i] == 0 {
				d.unmet++
				for _, other := range d.clauses[i] {
					d.open[other]++
				}
			}
		}
	}
	d.trail, d.short, d.pure = d.trail[:mark], d.short[:0], d.pure[:0]
}
