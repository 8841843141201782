package sat

// A rule is a way to pick decisions.
type rule uint8

const (
	// inOrder gives the chosen integers their least values, earliest first. It builds
	// a schedule without gaps, and suits arithmetic, where a few values fix the rest.
	inOrder rule = iota
	// byActivity takes the variable that has been in the most recent conflicts.
	byActivity
	// backward makes the newest variables true. A model with a regular pattern
	// is often met at once this way, and by activity only by chance.
	backward
)

// turns shares the conflicts among the rules. The one that reaches its conflicts with
// fewer decisions has the smaller tree to search, and gets most. Without integers
// there is only byActivity. Backward gets one short turn, if a first model is slow to come.
type turns struct {
	rule   rule
	length int64                 // conflicts so far in this turn
	depth  [backward + 1]float64 // moving averages, by rule
	seen   [backward + 1]int64
	next   Var // for backward: no later variable is open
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
	case t.length >= t.share(other):
		return other
	}
	return t.rule
}

func (t *turns) begin(r rule) { t.rule, t.length, t.next = r, 0, noVar }

// pickByRule is noLit if the decision is left to activity.
func (s *Solver) pickByRule() Lit {
	switch t := &s.turns; t.rule {
	case inOrder:
		if x := s.firstOpen(); s.splits.all[x>>1].chosen {
			return s.split(x)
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
