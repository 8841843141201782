package sat

import "math/rand/v2"

// A rule is a way to pick decisions.
type rule uint8

const (
	// inOrder gives the chosen integers their least values, earliest first. It builds
	// a schedule without gaps, and suits arithmetic, where a few values fix the rest.
	inOrder rule = iota
	// byActivity takes the variable that has been in the most recent conflicts.
	byActivity
	// atRandom gives the chosen integers any values. The least ones are often special,
	// as zero is in a sum of squares, and may take long to refute where others succeed.
	atRandom
	// backward makes the newest variables true. A model with a regular pattern
	// is often met at once this way, and by activity only by chance.
	backward
)

// turns shares the conflicts among the rules. The one that reaches its conflicts with
// fewer decisions has the smaller tree to search, and gets most. Without integers
// there is only byActivity. The other two only help to find a first model: atRandom
// has a lesser turn after each of inOrder, and backward has one in all.
type turns struct {
	rule    rule
	length  int64 // conflicts so far in this turn
	before  int64 // and in the last
	random  rand.PCG
	depth   [backward + 1]float64 // moving averages, by rule
	seen    [backward + 1]int64
	diveEnd int64 // the number of conflicts at which Dive ends
	next    Var   // for backward: no later variable is open
}

func (t *turns) observe(depth int) {
	t.length++
	t.seen[t.rule]++
	t.depth[t.rule] += (float64(depth) - t.depth[t.rule]) / float64(min(t.seen[t.rule], depthWindow))
	t.next = noVar
}

// share is the length of the present turn, given how the other rule has fared.
func (t *turns) share(other rule) int64 {
	switch {
	case t.depth[other] <= t.depth[t.rule]:
		return shortTurn
	case t.depth[other] < 2*t.depth[t.rule]:
		return longTurn
	}
	return longestTurn
}

// dueRule is the rule whose turn it is.
func (s *Solver) dueRule() rule {
	t := &s.turns
	switch other := byActivity - min(t.rule, byActivity); {
	case s.model == nil && s.conflicts >= max(backwardDelay, int64(s.Vars()/2)) && t.seen[backward] < backwardTurn:
		return backward
	case s.splits.chosen == 0 || t.rule == backward:
		return byActivity
	case t.rule == atRandom:
		if s.model != nil || t.length >= max(shortTurn, t.before/randomShare) {
			return byActivity
		}
	case t.length < t.share(other):
	case t.rule == inOrder && s.model == nil:
		return atRandom
	default:
		return other
	}
	return t.rule
}

func (t *turns) begin(r rule) { t.rule, t.before, t.length, t.next = r, t.length, 0, noVar }

// Dive has the next decisions, for a few conflicts, give the integers their aims whatever the rule.
func (s *Solver) Dive() { s.turns.diveEnd = s.conflicts + diveLength }

// pickByRule is noLit if the decision is left to activity.
func (s *Solver) pickByRule() Lit {
	if s.conflicts < s.turns.diveEnd {
		if l, aimed := s.towardsAim(s.firstOpen()); aimed {
			return l
		}
	}
	switch t := &s.turns; t.rule {
	case inOrder:
		if x := s.firstOpen(); s.splits.all[x>>1].chosen {
			return s.split(x)
		}
	case atRandom:
		if x := s.firstOpen(); s.splits.all[x>>1].chosen {
			if _, aimed := s.aimOf(x); !aimed {
				low, high := s.ints.lows[x], -s.ints.lows[x^1]
				s.Aim(Int{side: x}, low+int64(t.random.Uint64()%uint64(high-low+1)))
			}
			l, _ := s.towardsAim(x)
			return l
		}
	case backward:
		if t.next == noVar {
			t.next = Var(s.Vars() - 1)
		}
		for t.next > 0 && s.values[t.next.Lit()] != unset {
			t.next--
		}
		if t.next >= 0 && s.values[t.next.Lit()] == unset {
			return t.next.Lit()
		}
	}
	return noLit
}
