package explain

import "slices"

// firstShare is the fraction of the effort that the exact search gets before a
// survey, and that each stage of the survey gets.
const firstShare = 8

// next chooses a step to one of the queued targets. It returns nil when none
// follows, or when the context has ended.
func (s *state) next() *move {
	t, proved := s.choose()
	if t == nil || s.meter.Err != nil || t.best.weight > s.heaviest {
		return nil
	}
	return s.conclude(t, proved)
}

// choose returns the target whose best reason is the step to take, and whether
// that is proved lightest.
func (s *state) choose() (winner *target, proved bool) {
	s.anchor()
	s.patience = s.handOver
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
		// Every step is a survey here, so each gets less than the rare one of OCUS.
		return s.survey((first + 3) / 4)
	}
	if winner, proved = s.searchWithin(first); proved {
		return winner, true
	}
	// The work grows steeply with the floor, so the rest of the effort is spent
	// only when the step in hand is not far above it, and less of it each time
	// that this has been in vain.
	winner, proved = s.survey(first)
	if winner == nil || proved || s.options.Method != OUS && !s.withinReach(winner) {
		return winner, proved
	}
	if better, proved := s.searchWithin(max((s.options.Effort-first)>>(s.inVain/2), 1)); proved {
		s.inVain = 0
		return better, true
	}
	s.inVain++
	return s.mostPromising()
}

// searchWithin runs the method's exact search, and reports whether that effort was enough.
func (s *state) searchWithin(effort int64) (winner *target, done bool) {
	defer s.meter.allow(effort)()
	if s.options.Method == OUS {
		return s.oneByOne()
	}
	return s.deepen(s.heaviest)
}

// withinReach reports whether the floors have come close to the target's best reason.
func (s *state) withinReach(t *target) bool {
	floor := s.queue[0].floor
	return s.ceiling(t) <= floor+floor/4+s.lightest
}

// deepen always works on the target with the lowest floor, until one is found
// whose step weighs just that, or all floors are above the limit. So no target
// is searched further than the cheapest step requires.
func (s *state) deepen(limit int) (winner *target, done bool) {
	rival := infinite
	for len(s.queue) > 0 && s.queue[0].floor <= limit {
		t := s.queue[0]
		rival = min(rival, s.ceiling(t))
		switch {
		case s.ceiling(t) <= t.floor:
			return t, true
		case t.floor > s.easy() && !s.filtered:
			if s.filter(); !s.filtered {
				return nil, false
			}
		case !s.raise(t, min(t.floor+t.floor/16, rival, limit), rival):
			return nil, false
		}
		rival = min(rival, s.ceiling(t))
	}
	return nil, true
}

// oneByOne finds each target's lightest step in turn, the most promising first,
// and gives up on a target only when it cannot beat the best so far.
func (s *state) oneByOne() (winner *target, done bool) {
	rival := infinite
	s.estimate(1)
	for _, t := range slices.SortedFunc(slices.Values(s.queue), s.byPromise) {
		for t.floor < min(s.ceiling(t), rival) {
			if !s.raise(t, min(t.floor+t.floor/16, rival), rival) {
				return nil, false
			}
		}
		if s.ceiling(t) < rival {
			winner, rival = t, s.ceiling(t)
		}
	}
	return winner, !s.meter.stopped()
}
