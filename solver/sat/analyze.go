package sat

import (
	"cmp"
	"slices"
)

// mark is a note on a variable or an event, cleared before its maker returns.
type mark uint8

const (
	unmarked     mark = iota
	reached           // in the learnt clause, or on the way to it
	redundant         // follows from the learnt clause's other literals
	essential         // does not
	seenPositive      // in the clause being added
	seenNegative
)

func signMark(l Lit) mark { return seenPositive + mark(l&1) }

// analysis is the working memory of conflict analysis.
type analysis struct {
	marks        []mark // by variable
	marked       []Var
	needs        []need // by event
	markedEvents []int32

	learnt       []Lit
	learntEvents []int32 // whose bounds belong in the clause too
	open         int     // what has been reached on the current level, and is still to be resolved
	premises     Reason  // a stack
	bounds       []Bound

	levelStamps []int64 // by level; equal to stamp for the levels that glueOf last saw
	stamp       int64
}

// need is how much of an event's bound its mark speaks of.
type need struct {
	least int64
	mark  mark
}

func (a *analysis) mark(v Var, m mark) {
	a.marks[v] = m
	a.marked = append(a.marked, v)
}

func (a *analysis) markEvent(at int32, least int64, m mark) {
	a.needs[at] = need{least, m}
	a.markedEvents = append(a.markedEvents, at)
}

func (a *analysis) clearMarks() {
	for _, v := range a.marked {
		a.marks[v] = unmarked
	}
	for _, at := range a.markedEvents {
		a.needs[at].mark = unmarked
	}
	a.marked, a.markedEvents = a.marked[:0], a.markedEvents[:0]
}

// learnFrom adds a clause that rules the conflict out, and jumps back to the
// level at which that clause implies a literal.
func (s *Solver) learnFrom(c conflict) {
	s.conflicts++
	s.noteTarget()
	s.turns.observe(len(s.levels) - len(s.assumed))
	s.noteFailure(s.trail[s.levels[len(s.levels)-1].trail])
	s.resolveToFirstCut(c)
	glue := s.glueOf(s.analysis.learnt) + s.stampEvents()
	s.minimize()
	if c := &s.confinement; c.level > 0 {
		s.analysis.learnt = append(s.analysis.learnt, c.guard.Not())
	}
	clause := s.giveBoundsLiterals()
	s.analysis.clearMarks()
	s.order.decay()
	s.restarts.observe(glue)

	if len(clause) == 1 {
		s.backtrack(0)
		s.assign(clause[0], noReason)
		return
	}
	for i := 2; i < len(clause); i++ {
		if s.levelOf(clause[i]) > s.levelOf(clause[1]) {
			clause[1], clause[i] = clause[i], clause[1]
		}
	}
	s.backtrack(int(s.levelOf(clause[1])))
	why := s.attach(clause, glue)
	if why.isClause() {
		s.clauses.touch(clauseRef(why), s.conflicts)
		s.upkeep.learnt++
	}
	s.assign(clause[0], why)
}

// resolveToFirstCut resolves the conflict with reasons, newest first, until one
// literal or bound of the current level is left. Its literal comes first in the learnt clause.
func (s *Solver) resolveToFirstCut(c conflict) {
	a, events := &s.analysis, s.ints.events
	a.learnt, a.learntEvents, a.open = append(a.learnt[:0], noLit), a.learntEvents[:0], 0
	a.needs = extend(a.needs, len(events))
	if c.why.isClause() {
		s.noteUse(clauseRef(c.why))
	}
	s.spellOut(c, &a.premises)
	for i, j := len(s.trail)-1, len(events)-1; ; {
		s.reachPremises()
		for a.marks[s.trail[i].Var()] == unmarked && (j < 0 || int(events[j].at) <= i) {
			i--
		}
		if j >= 0 && int(events[j].at) > i {
			if need := a.needs[j]; need.mark != unmarked {
				b := Bound{events[j].side, need.least}
				if a.open--; a.open == 0 {
					a.learnt[0] = s.literal(b).Not()
					s.order.bump(a.learnt[0].Var(), 1)
					return
				}
				s.explain(events[j].why, b, &a.premises)
			}
			j--
			continue
		}
		l := s.trail[i]
		if a.open--; a.open == 0 {
			a.learnt[0] = l.Not()
			return
		}
		if why := s.origins[l.Var()].reason; why.isClause() {
			s.noteUse(clauseRef(why))
			s.reach(s.clauses.lits(clauseRef(why))[1:], 0)
		} else {
			s.premises(l, why, &a.premises)
		}
		i--
	}
}

// reachPremises takes the premises off their stack and into the resolvent.
func (s *Solver) reachPremises() {
	a := &s.analysis
	if len(a.premises.lits) > 0 {
		s.reach(a.premises.lits, 1)
	}
	for _, b := range a.premises.bounds {
		s.reachBound(b)
	}
	a.premises.truncate(extent{})
}

// reach takes literals into the resolvent, which are false once they are flipped.
// One that only repeats a bound is taken as that bound.
func (s *Solver) reach(lits []Lit, flip Lit) {
	a := &s.analysis
	s.work += int64(len(lits))
	for _, l := range lits {
		from := s.origins[l.Var()]
		if from.level <= s.confinement.level || a.marks[l.Var()] != unmarked {
			continue
		}
		if from.reason == byBound {
			b, _ := s.ladders.boundOf(l ^ flip ^ 1)
			s.reachBound(b)
			continue
		}
		a.mark(l.Var(), reached)
		s.order.bump(l.Var(), 1)
		if int(from.level) == len(s.levels) {
			a.open++
		} else {
			a.learnt = append(a.learnt, l^flip)
		}
	}
}

func (s *Solver) reachBound(b Bound) {
	a, at := &s.analysis, s.ints.eventOf(b)
	switch s.work += 2; {
	case at == noEvent || s.ints.events[at].level <= s.confinement.level:
	case a.needs[at].mark != unmarked:
		a.needs[at].least = max(a.needs[at].least, b.least)
	case int(s.ints.events[at].level) == len(s.levels):
		a.markEvent(at, b.least, reached)
		a.open++
	default:
		a.markEvent(at, b.least, reached)
		a.learntEvents = append(a.learntEvents, at)
	}
}

// giveBoundsLiterals completes the learnt clause. Of the bounds on one side it keeps the strongest.
func (s *Solver) giveBoundsLiterals() []Lit {
	a := &s.analysis
	if len(s.ints.events) == 0 {
		return a.learnt
	}
	clause, bounds := a.learnt[:1], a.bounds[:0]
	for _, l := range a.learnt[1:] {
		if b, ok := s.ladders.boundOf(l.Not()); ok {
			bounds = append(bounds, b)
		} else {
			clause = append(clause, l)
		}
	}
	for _, at := range a.learntEvents {
		bounds = append(bounds, Bound{s.ints.events[at].side, a.needs[at].least})
	}
	slices.SortFunc(bounds, func(a, b Bound) int { return cmp.Or(cmp.Compare(a.side, b.side), cmp.Compare(b.least, a.least)) })
	first, firstIsBound := s.ladders.boundOf(clause[0].Not())
	for i, b := range bounds {
		if i > 0 && b.side == bounds[i-1].side || firstIsBound && b.side == first.side && b.least <= first.least {
			continue
		}
		l := s.literal(b)
		if clause = append(clause, l.Not()); a.marks[l.Var()] != reached {
			s.order.bump(l.Var(), 1)
		}
	}
	a.learnt, a.bounds = clause, bounds
	return clause
}

// noteUse keeps a learnt clause that is still of use from being forgotten.
func (s *Solver) noteUse(c clauseRef) {
	if !s.clauses.learnt(c) {
		return
	}
	s.clauses.touch(c, s.conflicts)
	if glue := s.clauses.glue(c); glue > 2 {
		s.clauses.setGlue(c, min(glue, s.glueOf(s.clauses.lits(c))))
	}
}

// glueOf counts the levels among the literals, and stamps them. The fewer they
// are, the more often the clause is likely to propagate.
func (s *Solver) glueOf(lits []Lit) (glue int32) {
	a := &s.analysis
	a.levelStamps = extend(a.levelStamps, len(s.levels)+1)
	a.stamp++
	for _, l := range lits {
		if level := s.levelOf(l); a.levelStamps[level] != a.stamp {
			a.levelStamps[level] = a.stamp
			glue++
		}
	}
	return glue
}

// stampEvents continues glueOf for the learnt bounds.
func (s *Solver) stampEvents() (glue int32) {
	a := &s.analysis
	for _, at := range a.learntEvents {
		if level := s.ints.events[at].level; a.levelStamps[level] != a.stamp {
			a.levelStamps[level] = a.stamp
			glue++
		}
	}
	return glue
}
