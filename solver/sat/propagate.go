package sat

// A conflict is a clause whose literals are all false: a reason for a literal
// that cannot be made true. Or else it is failed.
type conflict struct {
	lit Lit
	why reason
}

var (
	noConflict = conflict{noLit, noReason}
	failed     = conflict{noLit, byBound} // see inferences.failure
)

// spellOut adds to why the literals and bounds that cannot all hold.
func (s *Solver) spellOut(c conflict, why *Reason) {
	if failure := &s.inferences.failure; c == failed {
		why.add(failure, extent{}, failure.extent())
		return
	}
	why.Lit(c.lit.Not())
	s.premises(c.lit, c.why, why)
}

// propagate infers what the constraints force, cheapest first, until nothing more
// follows or one is broken. After a conflict, the current level has a part in it.
func (s *Solver) propagate() conflict {
	s.round.firstEvent = int32(len(s.ints.events))
	for ok := true; ok; {
		if found := s.propagateLiterals(); found == failed {
			break
		} else if found != noConflict {
			return found
		}
		if s.ints.announced < len(s.ints.events) {
			ok = s.announceEvent()
		} else if h, woken := s.propagators.next(); woken {
			ok = s.run(h)
		} else {
			if len(s.levels) == 0 {
				s.ints.forgetEvents()
				s.inferences.truncate(0, 1)
			}
			return noConflict
		}
	}
	if s.audit != nil {
		s.auditPremises(&s.inferences.failure, extent{}, int32(len(s.ints.events)))
	}
	// A propagator may notice late what was wrong some decisions ago.
	s.backtrack(s.highestLevel(&s.inferences.failure))
	return failed
}

func (s *Solver) highestLevel(why *Reason) int {
	level := int32(0)
	for _, l := range why.lits {
		level = max(level, s.levelOf(l))
	}
	for _, b := range why.bounds {
		if at := s.ints.eventOf(b); at != noEvent {
			level = max(level, s.ints.events[at].level)
		}
	}
	return int(level)
}

func (s *Solver) propagateLiterals() conflict {
	for s.propagated < len(s.trail) {
		l := s.trail[s.propagated]
		s.propagated++
		if s.propagators.watch(l) && !s.announce(l) {
			return failed
		}
		if b, ok := s.ladders.boundOf(l); ok && !s.ints.holds(b) && !s.raise(b, inference{owner: byLiteral, cue: int32(l)}) {
			return failed
		}
		if s.watches.lists[l.Not()].size == 0 {
			s.work++
		} else if found := s.visitWatches(l.Not()); found != noConflict {
			return found
		}
	}
	return noConflict
}

// visitWatches repairs the clauses that watch a literal that has just turned
// false. Most of the solver's time is spent here, so it is one piece.
func (s *Solver) visitWatches(falsified Lit) conflict {
	values := s.values
	watches := s.watches.of(falsified)
	s.work += int64(1 + len(watches))
	found := noConflict
	kept, next := 0, 0
	for next < len(watches) {
		w := watches[next]
		next++
		watches[kept] = w
		kept++
		if values[w.blocker] == isTrue {
			continue
		}
		implied, why := w.blocker, binaryReason(falsified)
		if w.clause != binary {
			clause := s.clauses[w.clause:]
			implied, why = clause[headerSize]^clause[headerSize+1]^falsified, reason(w.clause)
			watches[kept-1].blocker = implied
			if values[implied] == isTrue {
				continue
			}
			lits := clause[headerSize : headerSize+clause[sizeWord]]
			if k := findUnfalsified(lits, int(clause[cursorWord]), values); k > 0 {
				clause[cursorWord] = Lit(k)
				replacement := lits[k]
				lits[0], lits[1], lits[k] = implied, replacement, falsified
				kept--
				list := &s.watches.lists[replacement]
				if list.size == list.room {
					s.watches.move(list, max(4, 2*list.room))
					watches = s.watches.of(falsified)
				}
				s.watches.pool[list.start+list.size] = watch{implied, w.clause}
				list.size++
				continue
			}
			lits[0], lits[1] = implied, falsified
		}
		if values[implied] == isFalse {
			found = conflict{implied, why}
			kept += copy(watches[kept:], watches[next:])
			break
		}
		s.assign(implied, why)
	}
	s.watches.lists[falsified].size = int32(kept)
	return found
}

// findUnfalsified returns the index of an unwatched literal that is not false,
// or 0. Going round from where the last search ended keeps a long clause from
// costing quadratic time as its literals fall one by one.
func findUnfalsified(lits []Lit, from int, values []truth) int {
	for k := from; k < len(lits); k++ {
		if values[lits[k]] != isFalse {
			return k
		}
	}
	for k := 2; k < from; k++ {
		if values[lits[k]] != isFalse {
			return k
		}
	}
	return 0
}
