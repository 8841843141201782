package sat

import (
	"cmp"
	"math/bits"
	"slices"
)

// Term is Weight * X.
type Term struct {
	Weight int64
	X      Int
}

// An inequality says that where a literal holds, its terms add up to at most a limit.
type inequality struct {
	when  Lit
	terms []term // each on a variable of its own
	limit int64
}

// term has a positive weight.
type term struct {
	weight int64
	side   side
}

// AddLinear requires the terms to add up to at most limit wherever `when` holds.
// Every value of their sum, and of that sum without the Ints' constants, must fit in an int64.
func (s *Solver) AddLinear(when Lit, terms []Term, limit int64) {
	s.reserveFor(when)
	s.backtrack(0)
	q, least, most := s.normalise(when, terms, limit)
	switch {
	case limit >= most || s.values[when] == isFalse:
	case limit < least:
		s.AddClause(when.Not())
	case len(q.terms) == 1:
		s.AddClause(when.Not(), s.Literal(Int{side: q.terms[0].side}.AtMost(q.limit)))
	case len(q.terms) == 2 && q.terms[0].weight == 1 && q.terms[1].weight == 1 && max(q.limit, -q.limit) <= MaxInt:
		s.addDifference(when, q.terms[0].side, -q.limit, q.terms[1].side^1)
	default:
		h := s.register(&linear{q}, Cheap)
		s.WakeOn(when, h)
		for _, t := range q.terms {
			s.WakeOnLow(Int{side: t.side}, h)
		}
	}
}

// normalise merges the terms of each variable and divides by what the weights have in
// common. It also gives the range of the terms' sum; the result is valid if limit lies in that.
func (s *Solver) normalise(when Lit, terms []Term, limit int64) (q inequality, least, most int64) {
	var merged []term // on even sides, with weights of either sign
	terms = slices.SortedStableFunc(slices.Values(terms), func(a, b Term) int { return cmp.Compare(a.X.side>>1, b.X.side>>1) })
	for _, t := range terms {
		if s.RootLow(t.X) == -s.RootLow(t.X.Neg()) {
			least += t.Weight * s.RootLow(t.X)
			continue
		}
		least += t.Weight * t.X.offset
		if len(merged) == 0 || merged[len(merged)-1].side != t.X.side&^1 {
			merged = append(merged, term{0, t.X.side &^ 1})
		}
		merged[len(merged)-1].weight += t.Weight * int64(1-2*(t.X.side&1))
	}
	q, most = inequality{when: when, limit: limit - least}, least
	divisor := int64(0)
	for _, t := range merged {
		if t.weight < 0 {
			t = term{-t.weight, t.side ^ 1}
		}
		if t.weight > 0 {
			q.terms, divisor = append(q.terms, t), gcd(divisor, t.weight)
			least, most = least+t.weight*s.ints.sides[t.side].root, most-t.weight*s.ints.sides[t.side^1].root
		}
	}
	if divisor > 1 {
		for i := range q.terms {
			q.terms[i].weight /= divisor
		}
		q.limit = (q.limit - (q.limit%divisor+divisor)%divisor) / divisor
	}
	return q, least, most
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

// linear keeps each term within the slack that the least values of the others
// leave. The reason is those least values, each as far lowered as still suffices.
type linear struct{ inequality }

func (p *linear) Propagate(s *Solver) bool                         { return p.propagate(s, 0) }
func (p *linear) Explain(s *Solver, _ int32, b Bound, why *Reason) { p.explain(s, b, why) }
func (p *linear) inequalityOf(int32) inequality                    { return p.inequality }

func (p *inequality) propagate(s *Solver, cue int32) bool {
	if s.Holds(p.when.Not()) {
		return true
	}
	lows, least := s.ints.lows, int64(0)
	for _, t := range p.terms {
		least += t.weight * lows[t.side]
	}
	s.work += int64(len(p.terms) / 2)
	if least > p.limit {
		return s.ImplyOnCue(p.when.Not(), cue)
	}
	if !s.Holds(p.when) {
		return true
	}
	slack := uint64(p.limit - least)
	for _, t := range p.terms {
		if room := uint64(-lows[t.side^1] - lows[t.side]); room*uint64(t.weight) > slack &&
			!s.TightenOnCue(Bound{t.side ^ 1, -lows[t.side] - int64(slack/uint64(t.weight))}, cue) {
			return false
		}
	}
	return true
}

// explain is for a bound, or without one for a sum that is too large.
func (p *inequality) explain(s *Solver, b Bound, why *Reason) {
	start, total := len(why.bounds), int64(0)
	for _, t := range p.terms {
		low := s.LowThen(Int{side: t.side})
		if t.side == b.side^1 {
			low = b.Not().least
			why.Lit(p.when)
		}
		total += t.weight * low
		why.Bound(Bound{t.side, low})
	}
	s.work += int64(len(p.terms))
	// Bounds that can go altogether come first, and the rest of the excess lowers one more.
	excess, bounds := uint64(total-p.limit-1), why.bounds[start:]
	kept, lightest, weight := bounds[:0], -1, uint64(0)
	for i, t := range p.terms {
		if t.side == b.side^1 {
			continue
		}
		if over, gain := bits.Mul64(uint64(t.weight), uint64(bounds[i].least-s.ints.sides[t.side].root)); over == 0 && gain <= excess {
			excess -= gain
			continue
		}
		if lightest < 0 || uint64(t.weight) <= weight {
			lightest, weight = len(kept), uint64(t.weight)
		}
		kept = append(kept, bounds[i])
	}
	if lightest >= 0 {
		kept[lightest].least -= int64(excess / weight)
	}
	why.bounds = why.bounds[:start+len(kept)]
}
