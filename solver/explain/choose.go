package explain

import "slices"

// next chooses a step to one of the queued targets. It returns nil when none
// follows, or when the context has ended.
func (s *state) next() *move {
	if !s.usesTechniques() {
		return s.nextPlain()
	}
	m := s.nextWithTechniques()
	if m != nil {
		m.amongNamed = true
	}
	return m
}

func (s *state) nextPlain() *move {
	t, proved := s.choose()
	if t == nil || s.meter.Err != nil || t.best.weight > s.heaviest {
		return nil
	}
	return s.conclude(t, proved)
}

// choose returns the target whose best reason is the step to take, and whether
// that is proved lightest.
func (s *state) choose() (winner *target, proved bool) {
	s.refreshReference()
	s.conflictLimit = s.firstConflictLimit
	if s.options.NoReuse {
		s.forget()
	}
	if s.options.NoReuse || s.options.Method == MUS {
		for _, t := range s.queue {
			t.best = nil
		}
	}
	first := (s.options.Effort + firstShare - 1) / firstShare
	if s.options.Method == MUS {
		// Every step is an approximation here, so each gets less than the rare one of OCUS.
		return s.approximate((first + 3) / 4)
	}
	if winner, proved = s.searchWithin(first); proved {
		return winner, true
	}
	// The work grows steeply with the lower bound, so the rest of the effort is spent
	// only when the step in hand is not far above it, and less of it each time
	// that this has been in vain.
	winner, proved = s.approximate(first)
	if winner == nil || proved || s.options.Method != OUS && !s.withinReach(winner) {
		return winner, proved
	}
	if better, proved := s.searchWithin(max((s.options.Effort-first)>>(s.failedProofs/2), 1)); proved {
		s.failedProofs = 0
		return better, true
	}
	s.failedProofs++
	return s.lightestFound()
}

// searchWithin runs the method's exact search, and reports whether that effort was enough.
func (s *state) searchWithin(effort int64) (winner *target, done bool) {
	defer s.meter.allow(effort)()
	if s.options.Method == OUS {
		return s.oneByOne()
	}
	return s.deepen(s.heaviest)
}

// withinReach reports whether the lower bounds have come close to the target's best reason.
func (s *state) withinReach(t *target) bool {
	lowerBound := s.queue[0].lowerBound
	return s.upperBound(t) <= lowerBound+lowerBound/4+s.lightest
}

// deepen always works on the target with the lowest bound, until one is found
// whose step weighs just that, or all lower bounds are above the limit. So no target
// is searched further than the cheapest step requires.
func (s *state) deepen(limit int) (winner *target, done bool) {
	rival := infinite
	for len(s.queue) > 0 && s.queue[0].lowerBound <= limit {
		t := s.queue[0]
		rival = min(rival, s.upperBound(t))
		switch {
		case s.upperBound(t) <= t.lowerBound:
			return t, true
		case t.lowerBound > s.easy() && !s.filtered:
			if s.filter(); !s.filtered {
				return nil, false
			}
		case !s.raise(t, min(t.lowerBound+t.lowerBound/16, rival, limit), rival):
			return nil, false
		}
		rival = min(rival, s.upperBound(t))
	}
	return nil, true
}

// oneByOne finds each target's lightest step in turn, the most promising first,
// and gives up on a target only when it cannot beat the best so far.
func (s *state) oneByOne() (winner *target, done bool) {
	rival := infinite
	s.estimate(1)
	for _, t := range slices.SortedFunc(slices.Values(s.queue), s.byUpperBound) {
		for t.lowerBound < min(s.upperBound(t), rival) {
			if !s.raise(t, min(t.lowerBound+t.lowerBound/16, rival), rival) {
				return nil, false
			}
		}
		if s.upperBound(t) < rival {
			winner, rival = t, s.upperBound(t)
		}
	}
	return winner, !s.meter.stopped()
}
