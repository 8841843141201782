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

// native is a sum in the style ForSearch, and the family of its bounds. The solver adds
// up literals if it has many parts with few values each, and otherwise integers.
// Only a comparison that takes few clauses is written as clauses.
type native struct {
	*sum
	low, high  int64
	bounds     familyID
	widest     uint64 // the most values of a part
	byLiterals bool
}

func (e *Encoder) newNative(s *sum, v values) *native {
	n := &native{sum: s, low: v.low, high: v.high}
	for _, p := range s.parts {
		n.widest = max(n.widest, p.n.count())
	}
	n.byLiterals = len(s.parts) >= e.limits.nativeParts && v.span() < maxTreeMagnitude && n.widest <= e.limits.nativeValues
	n.bounds = e.addFamily(n)
	return n
}

func (s *native) is(e *Encoder, n *number, k int64) signal {
	if k == s.constant && isApart(s.parts) {
		return never
	}
	if len(s.parts) == 2 && s.widest <= e.limits.small && s.plan(e) != nil {
		return s.tree.is(e, k-s.constant)
	}
	return n.isByBounds(e, k)
}

func (s *native) atMost(e *Encoder, _ *number, k int64) signal {
	if !s.byLiterals && s.widest <= e.limits.small {
		if tree, ok := s.unary(e, k, e.limits); ok {
			return tree.atMost(e, k-s.constant)
		}
	}
	return e.member(s.bounds, k)
}

func (s *native) expand(e *Encoder, to target, k int64, holds bool) {
	if s.byLiterals {
		s.addLiterals(e, to, k, holds)
		return
	}
	e.clausesMayHelp = e.clausesMayHelp || slices.ContainsFunc(s.parts, func(p part) bool { return magnitude(p.weight) > 1 })
	terms, limit := e.termsOf(s.parts...), k-s.constant
	if !holds {
		terms, limit = negated(terms), -limit-1
	}
	e.leave(len(terms)).AddLinear(e.condition(to), terms, limit)
}

// addLiterals counts each part from its best case, in steps from value to value.
func (s *native) addLiterals(e *Encoder, to target, k int64, holds bool) {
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
	if !e.clausesMayHelp {
		_, e.clausesMayHelp = s.unary(e, k, defaultLimits)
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
	parts := 0
	for _, sum := range c.Sums {
		parts += len(sum.Parts)
	}
	solver.MakeRoomForSums(parts)
	for _, sum := range c.Sums {
		solver.AddAtMost(sum.Parts, sum.Limit)
	}
}
