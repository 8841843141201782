package encode

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// AtMost is a constraint for sat.Solver.AddAtMost.
type AtMost struct {
	Parts []sat.Weighted
	Limit int64
}

// nativeSum is the family of bounds on a sum that the solver adds up itself.
type nativeSum struct {
	*sum
	low, high int64
}

// suitsSolver reports whether a sum has many parts with few values each. With
// few parts the clauses are small, and the solver would take each value as a part.
func (e *Encoder) suitsSolver(n *number, parts []part) bool {
	return e.style == ForSearch && len(parts) >= e.limits.nativeParts && n.span() < maxTreeMagnitude &&
		!slices.ContainsFunc(parts, func(p part) bool { return p.n.count() > e.limits.nativeValues })
}

// expand counts each part from its best case, in steps from value to value.
func (s *nativeSum) expand(e *Encoder, to target, k int64, holds bool) {
	limit := k - s.low
	if !holds {
		limit = s.high - k - 1
	}
	var steps []step
	for _, p := range s.parts {
		for i := range p.n.count() - 1 {
			below := p.n.atMost(e, p.n.at(i))
			steps = append(steps, step{below.flipped(holds == (p.weight > 0)), int64(magnitude(p.weight)) * (p.n.at(i+1) - p.n.at(i))})
		}
	}
	e.writeAtMost(to, steps, limit)
	if !e.leftSums {
		_, e.leftSums = s.unary(e, k)
	}
}

// step adds a weight where its signal holds.
type step struct {
	signal signal
	weight int64
}

// writeAtMost is clause for a limit on a sum. The condition of a definition
// weighs so much that without it there is room for every step.
func (e *Encoder) writeAtMost(to target, steps []step, limit int64) {
	parts, total := make([]sat.Weighted, 0, len(steps)+1), int64(0)
	for _, s := range steps {
		switch s.signal {
		case always:
			limit -= s.weight
		case never:
		default:
			// A literal that is false takes up no room, so that is what must imply its meaning.
			parts, total = append(parts, sat.Weighted{Lit: e.use(s.signal.not()).Not(), Weight: s.weight}), total+s.weight
		}
	}
	if total <= limit {
		return
	}
	if to.isDefinition() {
		parts, limit = append(parts, sat.Weighted{Lit: e.use(signal(to)), Weight: total - limit}), total
	}
	e.out.Sums = append(e.out.Sums, AtMost{parts, limit})
	e.charge(gateSize * len(parts))
}

// AddTo gives a solver the clauses of every origin, and the sums.
func (c *Clauses) AddTo(solver *sat.Solver) {
	solver.AddCNF(c.All()...)
	for _, sum := range c.Sums {
		solver.AddAtMost(sum.Parts, sum.Limit)
	}
}

// native is a sum whose bounds are left to the solver.
type native struct {
	*sum
	bounds familyID
}

func (s native) is(e *Encoder, n *number, k int64) signal     { return n.isByBounds(e, k) }
func (s native) atMost(e *Encoder, _ *number, k int64) signal { return e.member(s.bounds, k) }
