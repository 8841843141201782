package sat

import (
	"cmp"
	"slices"
)

// upkeep decides when the clause database is cleaned.
type upkeep struct {
	learnt   int   // learnt clauses in the arena
	limit    int   // at which half of them are forgotten
	rootSize int   // literals at level 0 when it was last cleaned
	work     int64 // work done by then
}

func (u *upkeep) crowded() bool { return u.learnt >= u.limit }

// keepFewLearnt lowers the limit on learnt clauses as far as the cost of
// cleaning allows. It grows again if the search gets hard.
func (s *Solver) keepFewLearnt() { s.upkeep.limit = learntLimitStep + int(s.size()/256) }

// cleaningDue holds when there are too many learnt clauses, or when new facts
// may have satisfied clauses and enough work has been done to pay for a sweep.
func (s *Solver) cleaningDue() bool {
	u := &s.upkeep
	return u.crowded() || s.rootSize() > u.rootSize && s.work-u.work > 8*s.size()
}

// size is about the work of one pass over everything that the solver holds.
func (s *Solver) size() int64 {
	return int64(len(s.clauses) + len(s.watches.pool) + 4*len(s.propagators.watchers) + len(s.values))
}

// clean removes useless clauses. It may run at any level, once propagation is done.
func (s *Solver) clean() {
	if s.rootSize() > s.upkeep.rootSize {
		s.deleteSatisfied()
	}
	if s.upkeep.crowded() {
		s.forgetLearnt()
	}
	s.clauses.planCompaction()
	s.redirectWatches()
	s.redirectReasons()
	s.clauses = s.clauses.compact()
	s.upkeep.rootSize, s.upkeep.work = s.rootSize(), s.work
}

func (s *Solver) deleteClause(c clauseRef) {
	if s.clauses.learnt(c) {
		s.upkeep.learnt--
	}
	s.clauses.setGlue(c, deletedGlue)
}

func (s *Solver) holdsAtRoot(l Lit) bool { return s.rootValue(l) == isTrue }

func (s *Solver) deleteSatisfied() {
	for c := clauseRef(0); c < s.clauses.end(); c = s.clauses.next(c) {
		if slices.ContainsFunc(s.clauses.lits(c), s.holdsAtRoot) {
			s.deleteClause(c)
		}
	}
}

// forgetLearnt deletes the less promising half of the learnt clauses.
func (s *Solver) forgetLearnt() {
	type candidate struct {
		clause  clauseRef
		badness int64
	}
	candidates := make([]candidate, 0, s.upkeep.learnt)
	for c := clauseRef(0); c < s.clauses.end(); c = s.clauses.next(c) {
		if s.clauses.learnt(c) && !s.isReason(c) {
			candidates = append(candidates, candidate{c, s.badness(c)})
		}
	}
	slices.SortFunc(candidates, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.badness, a.badness), cmp.Compare(a.clause, b.clause))
	})
	for _, worst := range candidates[:len(candidates)/2] {
		s.deleteClause(worst.clause)
	}
	s.upkeep.limit += learntLimitStep
}

// badness grows with a clause's length, its glue and the time since it was last
// used. The grace keeps recency from outweighing all else for fresh clauses.
func (s *Solver) badness(c clauseRef) int64 {
	const grace = 100
	return int64(len(s.clauses.lits(c))) * int64(s.clauses.glue(c)) * (int64(s.clauses.idle(c, s.conflicts)) + grace)
}

func (s *Solver) isReason(c clauseRef) bool {
	implied := s.clauses.lits(c)[0]
	return s.values[implied] == isTrue && s.origins[implied.Var()].reason == reason(c)
}

// redirectWatches drops the watches of deleted clauses and of satisfied binary
// ones, and points the others to where their clauses are going.
func (s *Solver) redirectWatches() {
	for l := range Lit(len(s.values)) {
		watches := s.watches.of(l)
		kept := watches[:0]
		for _, w := range watches {
			switch {
			case w.clause == binary:
				if !s.holdsAtRoot(w.blocker) && !s.holdsAtRoot(l) {
					kept = append(kept, w)
				}
			case !s.clauses.deleted(w.clause):
				kept = append(kept, watch{w.blocker, s.clauses.destination(w.clause)})
			}
		}
		s.watches.lists[l].size = int32(len(kept))
	}
}

func (s *Solver) redirectReasons() {
	for _, l := range s.trail {
		switch from := &s.origins[l.Var()]; {
		case from.level == 0:
			from.reason = noReason
		case from.reason.isClause():
			from.reason = reason(s.clauses.destination(clauseRef(from.reason)))
		}
	}
}
