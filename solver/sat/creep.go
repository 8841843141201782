package sat

import (
	"maps"
	"math/big"
	"slices"
)

// A round is one run of propagation. Within it, bounds that push each other in a
// circle creep: a < b < a over 0..10^9 would take a billion steps to fail.
//
// So when a bound rises again and again, the inequalities that led to it are added
// up, newest first, which cancels the circle and shows at once where it ends. If that
// does not help, as with products, the bound is left alone until the next decision.
// That loses no conflict, since a rise beyond the other bound is never left out.
type round struct {
	firstEvent int32
	wasted     int64 // the work, in all rounds, of adding up that met no conflict
}

// linearRule is a propagator each of whose cues stands for an inequality.
type linearRule interface {
	inequalityOf(cue int32) inequality
}

func (s *Solver) inequalityBehind(why inference) (q inequality, ok bool) {
	if why.owner == byLiteral || why.cue < 0 {
		return q, false
	}
	rule, ok := s.propagators.all[why.owner].Propagator.(linearRule)
	if ok {
		q = rule.inequalityOf(why.cue)
	}
	return q, ok
}

// raiseCreeping is raise for a bound that has risen suspiciously often in this round.
func (s *Solver) raiseCreeping(b Bound, why inference) bool {
	n := &s.ints
	if n.sides[b.side].passes >= mostPasses {
		return true
	}
	q, ok := s.inequalityBehind(why)
	if !ok || s.round.wasted > freeWaste+s.work/wasteShare {
		return s.raise(b, why)
	}
	sum, before := combination{weights: map[side]*big.Int{}, limit: new(big.Int)}, s.work
	sum.add(q, big.NewInt(1))
	for at, laps := int32(len(n.events)-1), 0; at >= s.round.firstEvent && laps < mostLaps && sum.modest(); at-- {
		e := &n.events[at]
		if s.work++; e.side == b.side {
			laps++
		}
		if sum.weights[e.side] == nil || e.side == b.side^1 {
			continue
		}
		if q, ok = s.inequalityBehind(e.why); !ok {
			continue
		}
		sum.cancel(e.side, q)
		s.work += workPerBigTerm * int64(len(sum.weights)+1)
		slack := sum.slack(n.lows)
		if slack.Sign() < 0 {
			return s.Fail(sum.reason(s, 0))
		}
		// The leap must be worth more than the steps that would be taken anyway.
		high, step := -n.lows[b.side^1], b.least-n.lows[b.side]
		if weight := sum.weights[b.side^1]; weight != nil && slack.Div(slack, weight).Cmp(big.NewInt(high-b.least-step)) < 0 {
			b, why = Bound{b.side, high - slack.Int64()}, s.infer(s.inferences.write(sum.reason(s, b.side^1)))
			if s.audit != nil {
				s.auditBound(b, why)
			}
			break
		}
	}
	s.round.wasted += s.work - before + workPerBigTerm
	return s.raise(b, why)
}

// A combination is a sum of inequalities, in exact arithmetic.
type combination struct {
	conditions []Lit
	weights    map[side]*big.Int // positive, and never on both sides of a variable
	limit      *big.Int
}

func (c *combination) modest() bool { return c.limit.BitLen() <= mostCombinedBits }

func (c *combination) add(q inequality, times *big.Int) {
	c.conditions = append(c.conditions, q.when)
	c.limit.Add(c.limit, new(big.Int).Mul(times, big.NewInt(q.limit)))
	for _, t := range q.terms {
		weight := new(big.Int).Mul(times, big.NewInt(t.weight))
		if same := c.weights[t.side]; same != nil {
			weight.Add(weight, same)
		} else if opposite := c.weights[t.side^1]; opposite != nil {
			weight.Sub(weight, opposite)
			delete(c.weights, t.side^1)
		}
		switch weight.Sign() {
		case 1:
			c.weights[t.side] = weight
		case -1:
			c.weights[t.side^1] = weight.Neg(weight)
		}
	}
}

// cancel removes a side by adding the inequality that raised it. Dividing by the
// weights' common factor then rounds the limit down, which tells even from odd.
func (c *combination) cancel(x side, q inequality) {
	times := new(big.Int).Set(c.weights[x])
	scale := big.NewInt(q.terms[slices.IndexFunc(q.terms, func(t term) bool { return t.side == x^1 })].weight)
	for _, weight := range c.weights {
		weight.Mul(weight, scale)
	}
	c.limit.Mul(c.limit, scale)
	c.add(q, times)
	divisor := new(big.Int)
	for _, weight := range c.weights {
		divisor.GCD(nil, nil, divisor, weight)
	}
	for _, weight := range c.weights {
		weight.Div(weight, divisor)
	}
	if divisor.Sign() > 0 {
		c.limit.Div(c.limit, divisor)
	}
}

func (c *combination) slack(lows []int64) *big.Int {
	slack, part := new(big.Int).Set(c.limit), new(big.Int)
	for x, weight := range c.weights {
		slack.Sub(slack, part.Mul(weight, part.SetInt64(lows[x])))
	}
	return slack
}

// reason is the conditions, and the present bounds of all sides but one.
func (c *combination) reason(s *Solver, except side) *Reason {
	why := &Reason{lits: c.conditions}
	for _, x := range slices.Sorted(maps.Keys(c.weights)) {
		if x != except {
			why.Bound(Bound{x, s.ints.lows[x]})
		}
	}
	return why
}
