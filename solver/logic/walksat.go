package logic

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// WalkSAT starts from a random model, and again and again mends a random false
// clause by a flip: one that breaks no other clause if there is one, else with
// the chance Noise any, and otherwise one that breaks fewest.
type WalkSAT struct {
	Flips int
	Noise float64
	Seed  uint64
	// Start hears of the first model and of how many clauses it leaves false. It may be nil.
	Start func(model Model, unmet int)
	// Observe hears of every flip. It may be nil.
	Observe func(Flip)
}

// Flip is a step of WalkSAT: it makes Literal true to mend Clause.
type Flip struct {
	Number  int // from 1
	Clause  int
	Literal sat.Lit
	Random  bool
	Breaks  int // true clauses that become false
	Unmet   int // false clauses afterwards
}

// Solve gives a model, or nil if it finds none, which proves nothing.
func (w WalkSAT) Solve(ctx context.Context, cnf CNF) (Model, error) {
	walk := newWalk(cnf, rand.New(rand.NewPCG(w.Seed, 0)))
	if w.Start != nil {
		w.Start(walk.model, len(walk.unmet))
	}
	for number := 1; len(walk.unmet) > 0; number++ {
		if number%stepsBetweenChecks == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		clause := walk.unmet[walk.random.IntN(len(walk.unmet))]
		if number > w.Flips || len(cnf.Clauses[clause]) == 0 {
			return nil, nil
		}
		flip := walk.choose(cnf.Clauses[clause], w.Noise)
		if walk.flip(flip.Literal); w.Observe != nil {
			flip.Number, flip.Clause, flip.Unmet = number, clause, len(walk.unmet)
			w.Observe(flip)
		}
	}
	return walk.model, nil
}

type walk struct {
	random *rand.Rand
	occurs [][]int
	model  Model
	trues  []int // by clause, its literals that hold
	unmet  []int // the false clauses
	place  []int // of each in unmet
}

func newWalk(cnf CNF, random *rand.Rand) *walk {
	w := &walk{
		random: random, occurs: cnf.occurrences(), model: make(Model, cnf.Symbols),
		trues: make([]int, len(cnf.Clauses)), place: make([]int, len(cnf.Clauses)),
	}
	for v := range w.model {
		w.model[v] = random.IntN(2) == 1
	}
	for i, clause := range cnf.Clauses {
		for _, l := range clause {
			if w.model.Holds(l) {
				w.trues[i]++
			}
		}
		if !slices.ContainsFunc(clause, w.model.Holds) {
			w.fail(i)
		}
	}
	return w
}

func (w *walk) choose(clause Clause, noise float64) Flip {
	best, ties := Flip{Breaks: math.MaxInt}, 0
	for _, l := range clause {
		breaks := w.breaks(l)
		if breaks < best.Breaks {
			best.Breaks, ties = breaks, 0
		}
		if breaks == best.Breaks {
			if ties++; w.random.IntN(ties) == 0 {
				best.Literal = l
			}
		}
	}
	if best.Breaks > 0 && w.random.Float64() < noise {
		l := clause[w.random.IntN(len(clause))]
		return Flip{Literal: l, Random: true, Breaks: w.breaks(l)}
	}
	return best
}

func (w *walk) breaks(l sat.Lit) (clauses int) {
	for _, i := range w.occurs[l.Not()] {
		if w.trues[i] == 1 {
			clauses++
		}
	}
	return clauses
}

func (w *walk) flip(l sat.Lit) {
	w.model[l.Var()] = !l.Negative()
	for _, i := range w.occurs[l] {
		if w.trues[i]++; w.trues[i] == 1 {
			last := w.unmet[len(w.unmet)-1]
			w.unmet[w.place[i]], w.place[last] = last, w.place[i]
			w.unmet = w.unmet[:len(w.unmet)-1]
		}
	}
	for _, i := range w.occurs[l.Not()] {
		if w.trues[i]--; w.trues[i] == 0 {
			w.fail(i)
		}
	}
}

func (w *walk) fail(clause int) { w.place[clause], w.unmet = len(w.unmet), append(w.unmet, clause) }
