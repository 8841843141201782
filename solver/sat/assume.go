package sat

// Propagate makes the assumptions and applies unit propagation alone, over the
// given and the learnt clauses. It returns every literal that then holds, those
// that need no assumption first, in a slice that is valid until the solver is
// next used and must not be changed. On a conflict ok is false and Core names
// the assumptions behind it. The budget is charged but never stops it.
func (s *Solver) Propagate(assumptions ...Lit) (implied []Lit, ok bool) {
	s.setAssumptions(assumptions)
	for !s.refuted {
		if c := s.propagate(); c != noConflict {
			s.failAssumptions(c)
			break
		}
		if len(s.levels) == len(s.assumed) {
			return s.trail, true
		}
		if !s.assumeNext() {
			break
		}
	}
	return nil, false
}

// setAssumptions starts a call. What the last call propagated from a shared
// prefix of assumptions stays on the trail.
func (s *Solver) setAssumptions(assumptions []Lit) {
	shared, most := 0, min(len(assumptions), len(s.assumed), len(s.levels))
	for shared < most && assumptions[shared] == s.assumed[shared] {
		shared++
	}
	s.backtrack(shared)
	s.reserveFor(assumptions[shared:]...)
	s.assumed = append(s.assumed[:shared], assumptions[shared:]...)
	s.core = s.core[:0]
	s.restarts.beginCall()
}

// assumeNext gives the next assumption its level, an empty one if it already
// holds. If it is false, assumeNext sets the core and fails.
func (s *Solver) assumeNext() bool {
	switch l := s.assumed[len(s.levels)]; s.values[l] {
	case isTrue:
		s.openLevel()
	case unset:
		s.decide(l)
		return len(s.levels) > int(s.confinement.level) || s.confine()
	case isFalse:
		s.analysis.premises.Lit(l.Not())
		s.traceCore()
		s.core = append(s.core, l)
		return false
	}
	return true
}

// failAssumptions ends a call on a conflict that needed no free decision.
func (s *Solver) failAssumptions(c conflict) {
	if len(s.levels) == 0 {
		s.refuted = true
		return
	}
	s.spellOut(c, &s.analysis.premises)
	s.traceCore()
	s.backtrack(len(s.levels) - 1)
}

// traceCore sets the core to the assumptions behind the premises of the analysis.
// It visits their ancestors only, so a long trail costs nothing.
func (s *Solver) traceCore() {
	a, events := &s.analysis, s.ints.events
	a.needs = extend(a.needs, len(events))
	for vars, bounds := 0, 0; ; {
		for _, l := range a.premises.lits {
			if s.levelOf(l) > 0 && a.marks[l.Var()] == unmarked {
				a.mark(l.Var(), reached)
			}
		}
		for _, b := range a.premises.bounds {
			if at := s.ints.eventOf(b); at != noEvent && a.needs[at].mark == unmarked {
				a.markEvent(at, events[at].least, reached)
			}
		}
		a.premises.truncate(extent{})
		switch {
		case vars < len(a.marked):
			v := a.marked[vars]
			if vars++; s.origins[v].reason == noReason {
				s.core = append(s.core, s.assumed[s.origins[v].level-1])
			} else {
				s.premises(s.trueLit(v), s.origins[v].reason, &a.premises)
			}
		case bounds < len(a.markedEvents):
			e := &events[a.markedEvents[bounds]]
			s.explain(e.why, e.Bound, &a.premises)
			bounds++
		default:
			s.work += int64(vars + bounds)
			a.clearMarks()
			return
		}
	}
}

func (s *Solver) trueLit(v Var) Lit {
	if s.values[v.Lit()] == isTrue {
		return v.Lit()
	}
	return v.Lit().Not()
}
