package sat

// reason says why a literal is true: a clauseRef, noReason for a decision or a
// unit, below that the other literal of a binary clause, or lower still an entry of a sum.
type reason int32

const (
	noReason       reason = -1
	firstSumReason reason = -1 << 30
)

func binaryReason(other Lit) reason { return reason(-2 - other) }
func sumReason(entry int32) reason  { return firstSumReason - reason(entry) }
func (r reason) entry() int32       { return int32(firstSumReason - r) }
func (r reason) isClause() bool     { return r >= 0 }
func (r reason) other() Lit         { return Lit(-2 - r) }

// origin is when and why a variable got its value.
type origin struct {
	level  int32
	reason reason
}

// level is the state to return to when a decision is undone.
type level struct {
	trail    int32
	firstSet int32
}

func (s *Solver) assign(l Lit, why reason) {
	s.values[l], s.values[l.Not()] = isTrue, isFalse
	s.origins[l.Var()] = origin{int32(len(s.levels)), why}
	s.trail = append(s.trail, l)
}

func (s *Solver) openLevel() {
	s.levels = append(s.levels, level{int32(len(s.trail)), int32(s.firstSet)})
}

func (s *Solver) decide(l Lit) {
	s.openLevel()
	s.assign(l, noReason)
}

// backtrack undoes all but the first keep decisions.
func (s *Solver) backtrack(keep int) {
	if len(s.levels) <= keep {
		return
	}
	back := s.levels[keep]
	if len(s.sums.all) > 0 {
		s.sums.uncount(s.trail[back.trail:s.propagated])
	}
	for _, l := range s.trail[back.trail:] {
		s.values[l], s.values[l.Not()] = unset, unset
		s.phases[l.Var()].saved = signOf(l)
		s.order.insert(l.Var())
	}
	s.trail = s.trail[:back.trail]
	s.propagated = len(s.trail)
	s.target.onTrail = min(s.target.onTrail, len(s.trail))
	s.firstSet = int(back.firstSet)
	s.levels = s.levels[:keep]
}

func (s *Solver) levelOf(l Lit) int32 { return s.origins[l.Var()].level }

// rootValue is the value that l has whatever is decided or assumed.
func (s *Solver) rootValue(l Lit) truth {
	if s.values[l] == unset || s.levelOf(l) > 0 {
		return unset
	}
	return s.values[l]
}

// rootSize is the number of literals that hold at level 0.
func (s *Solver) rootSize() int {
	if len(s.levels) == 0 {
		return len(s.trail)
	}
	return int(s.levels[0].trail)
}

// antecedents are the false literals that forced an implied variable. A binary
// reason is spelt out in spare.
func (s *Solver) antecedents(why reason, spare *[1]Lit) []Lit {
	if why.isClause() {
		return s.clauses.lits(clauseRef(why))[1:]
	}
	if why <= firstSumReason {
		return s.sums.crowdingOut(why.entry())
	}
	spare[0] = why.other()
	return spare[:]
}
