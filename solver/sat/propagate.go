package sat

// A conflict is a clause whose literals are all false: a reason for a literal
// that cannot be made true.
type conflict struct {
	lit Lit
	why reason
}

var noConflict = conflict{noLit, noReason}

// propagate assigns what the clauses force, until nothing more follows or a
// clause is falsified.
func (s *Solver) propagate() conflict {
	for s.propagated < len(s.trail) {
		falsified := s.trail[s.propagated].Not()
		s.propagated++
		if s.sums.mention(falsified.Not()) {
			if found := s.visitSums(falsified.Not()); found != noConflict {
				return found
			}
		}
		if s.watches.lists[falsified].size == 0 {
			s.work++
		} else if found := s.visitWatches(falsified); found != noConflict {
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
