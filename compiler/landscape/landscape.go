// Package landscape turns a model's ground terms into something that local
// search can walk on. It writes no clauses.
//
// The terms become a circuit that recomputes only what a move touches. A broken
// constraint is graded: a sum by its distance from the bound, an all_different
// by its clashes, a conjunction by the total of its parts, and a disjunction by
// its nearest part.
//
// What can hold by construction does. A fact fixes or narrows its variable, an
// all_different over variables makes a permutation, an equation computes its
// widest variable from the others, and derived atoms follow their definitions.
package landscape

import (
	"cmp"
	"context"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/local"
)

// Landscape is a local.Landscape over the variables of a model that are left to choose.
type Landscape struct {
	Space local.Space
	// Bottleneck is true if the cost is one variable, or the largest or least of
	// several. Few moves change such a cost, so it is better lowered as a constraint.
	Bottleneck bool

	*circuit
	terms     *term.Store
	slots     []slot        // by variable of the Space
	slotOf    map[int32]int // by source gate
	variables map[term.Var]input
	cost      input
}

// slot is a variable of the Space.
type slot struct {
	variable term.Var
	domain   term.Domain
	gate     int32 // 0 for a place that only parks a spare value of a permutation
}

// New is the landscape of m's solutions. It leaves out the units that only keep
// a derived atom from supporting itself, since none ever does here.
// Its only error is that of ctx.
func New(ctx context.Context, m *model.Model) (_ *Landscape, err error) {
	defer catchStop(&err)
	return newCompiler(ctx, m).finish(), nil
}

// Minimizing is New with a cost for each state.
func Minimizing(ctx context.Context, m *model.Model, cost term.Number) (_ *Landscape, err error) {
	defer catchStop(&err)
	c := newCompiler(ctx, m)
	c.cost = c.build.number(cost)
	c.Space.Optimise = true
	c.Space.Floor, _ = m.Terms.Bounds(cost)
	c.Bottleneck = c.isBottleneck(c.cost.gate)
	c.findNeighbours(c.cost.gate, 1)
	return c.finish(), nil
}

func (c *circuit) isBottleneck(id int32) bool {
	g := &c.gates[id]
	if g.kind == sum && len(g.inputs) == 1 {
		return c.isBottleneck(g.inputs[0].gate)
	}
	return g.kind == source || g.kind == maximum || g.kind == minimum
}

// Set implements local.Landscape.
func (l *Landscape) Set(variable int, value int64) {
	switch s := &l.slots[variable]; {
	case s.gate == 0:
	case l.gates[s.gate].formula:
		l.update(s.gate, margin(value == 1))
	default:
		l.update(s.gate, s.domain.At(value))
	}
}

// Score implements local.Landscape.
func (l *Landscape) Score() local.Score {
	l.settle()
	return local.Score{Violation: l.cells[l.violation], Cost: l.read(l.cost)}
}

// Keep implements local.Landscape.
func (l *Landscape) Keep() { l.keep() }

// Undo implements local.Landscape.
func (l *Landscape) Undo() { l.undo() }

// Work implements local.Landscape.
func (l *Landscape) Work() int64 { return l.work }

// Culprit implements local.Landscape.
func (l *Landscape) Culprit(random *rand.Rand) int {
	if id, ok := l.culprit(random); ok {
		return l.slotOf[id]
	}
	return -1
}

// Variable is the model's variable for one of the Space, unless that only parks a spare value.
func (l *Landscape) Variable(variable int) (v term.Var, ok bool) {
	return l.slots[variable].variable, l.slots[variable].gate != 0
}

// Variables lists the variables of the Space that are the model's, in the model's order.
func (l *Landscape) Variables() []int {
	return slices.SortedFunc(maps.Values(l.slotOf), func(a, b int) int { return cmp.Compare(l.slots[a].variable, l.slots[b].variable) })
}

// Code is what the model's variable holds when one of the Space has the value.
func (l *Landscape) Code(variable int, value int64) int64 { return l.slots[variable].domain.At(value) }

// Assignment moves to a state and reads off every variable. One that nothing
// mentions has its lowest value.
func (l *Landscape) Assignment(state local.State) term.Assignment {
	for variable, value := range state {
		l.Set(variable, value)
	}
	l.settle()
	l.keep()
	assignment := make(term.Assignment, l.terms.Vars())
	for v := range term.Var(len(assignment)) {
		switch in, ok := l.variables[v]; {
		case !ok:
			assignment[v] = l.terms.Domain(v).Low
		case l.terms.IsAtom(v):
			assignment[v] = indicator(l.read(in))
		default:
			assignment[v] = l.read(in)
		}
	}
	return assignment
}
