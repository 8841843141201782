package sat

import "slices"

// minimize drops the literals and bounds that the rest of the learnt clause
// implies. The clause's levels must be stamped.
func (s *Solver) minimize() {
	a := &s.analysis
	kept := a.learnt[:1]
	for _, l := range a.learnt[1:] {
		if !s.literalFollows(l.Not(), 0) {
			kept = append(kept, l)
		}
	}
	a.learnt = kept
	a.learntEvents = slices.DeleteFunc(a.learntEvents, func(at int32) bool { return s.eventFollows(at, a.needs[at].least, 0) })
}

// literalFollows reports whether every path back from a true literal through
// reasons ends in the learnt clause or at level 0.
func (s *Solver) literalFollows(l Lit, depth int) bool {
	why := s.origins[l.Var()].reason
	if why == noReason || depth > maxMinimizeDepth {
		return false
	}
	s.work++
	switch {
	case why.isClause():
		return s.coverLiterals(s.clauses.lits(clauseRef(why))[1:], 1, depth)
	case why.isBinary():
		return s.coverLiterals([]Lit{why.other()}, 1, depth)
	}
	start := s.analysis.premises.extent()
	s.premises(l, why, &s.analysis.premises)
	return s.coverPremises(start, depth)
}

// eventFollows is literalFollows for so much of an event's bound.
func (s *Solver) eventFollows(at int32, least int64, depth int) bool {
	if depth > maxMinimizeDepth {
		return false
	}
	s.work += 2
	e, start := &s.ints.events[at], s.analysis.premises.extent()
	s.explain(e.why, Bound{e.side, least}, &s.analysis.premises)
	return s.coverPremises(start, depth)
}

// coverPremises pops the top of the stack, and reports whether all of it is in the clause or follows from it.
func (s *Solver) coverPremises(start extent, depth int) bool {
	stack := &s.analysis.premises
	lits, bounds := stack.lits[start.lits:], stack.bounds[start.bounds:]
	covered := s.coverLiterals(lits, 0, depth)
	for i := 0; covered && i < len(bounds); i++ {
		covered = s.coverBound(bounds[i], depth)
	}
	stack.truncate(start)
	return covered
}

// coverLiterals is for literals that are true once they are flipped.
func (s *Solver) coverLiterals(lits []Lit, flip Lit, depth int) bool {
	a := &s.analysis
	for _, l := range lits {
		m, level := a.marks[l.Var()], s.levelOf(l)
		if m == reached || m == redundant || level <= s.confinement.level {
			continue
		}
		if m == essential || a.levelStamps[level] != a.stamp {
			return false
		}
		if !s.literalFollows(l^flip, depth+1) {
			a.mark(l.Var(), essential)
			return false
		}
		a.mark(l.Var(), redundant)
	}
	return true
}

// coverBound looks only at the event that made b hold. A later and stronger bound
// of the clause would imply b too, but may itself be dropped because of b.
func (s *Solver) coverBound(b Bound, depth int) bool {
	a, at := &s.analysis, s.ints.eventOf(b)
	if at == noEvent || s.ints.events[at].level <= s.confinement.level {
		return true
	}
	if known := a.needs[at]; known.mark != unmarked {
		return known.mark != essential && known.least >= b.least
	}
	if a.levelStamps[s.ints.events[at].level] != a.stamp {
		return false
	}
	if !s.eventFollows(at, b.least, depth+1) {
		a.markEvent(at, b.least, essential)
		return false
	}
	a.markEvent(at, b.least, redundant)
	return true
}
