package sat

// reason says why a literal is true: a clauseRef, one of the constants, below
// those the other literal of a binary clause, or lower still the number of an inference.
type reason int32

const (
	noReason      reason = -1 // a decision or a unit
	byBound       reason = -2 // it stands for a bound that holds
	firstBinary   reason = -3
	firstInferred reason = -1 << 30
)

func binaryReason(other Lit) reason    { return firstBinary - reason(other) }
func inferredReason(number int) reason { return firstInferred - reason(number) }
func (r reason) isClause() bool        { return r >= 0 }
func (r reason) isBinary() bool        { return firstInferred < r && r <= firstBinary }
func (r reason) isInferred() bool      { return r <= firstInferred }
func (r reason) other() Lit            { return Lit(firstBinary - r) }
func (r reason) inference() int32      { return int32(firstInferred - r) }

// origin is when and why a variable got its value.
type origin struct {
	level  int32
	reason reason
}

// level is the state to return to when a decision is undone.
type level struct {
	trail, firstSet             int32
	events, inferences, written int32
}

func (s *Solver) assign(l Lit, why reason) {
	s.values[l], s.values[l.Not()] = isTrue, isFalse
	s.origins[l.Var()] = origin{int32(len(s.levels)), why}
	s.trail = append(s.trail, l)
}

func (s *Solver) openLevel() {
	s.levels = append(s.levels, level{
		int32(len(s.trail)), int32(s.firstSet),
		int32(len(s.ints.events)), int32(len(s.inferences.ofLiterals)), int32(len(s.inferences.ends)),
	})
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
	if len(s.propagators.all) > 0 {
		s.propagators.retract(s.trail[back.trail:max(s.propagated, int(back.trail))])
		s.propagators.clearQueues()
		s.inferences.truncate(back.inferences, back.written)
	}
	s.ints.undo(int(back.events))
	s.splits.fresh = false
	kept, saving := s.trail[:back.trail], !s.staysNearModel()
	for _, l := range s.trail[back.trail:] {
		if int(s.levelOf(l)) <= keep {
			kept = append(kept, l) // it was made after its bound came to hold
			continue
		}
		s.values[l], s.values[l.Not()] = unset, unset
		if saving {
			s.phases[l.Var()].saved = signOf(l)
		}
		s.order.insert(l.Var())
	}
	s.trail, s.propagated = kept, int(back.trail)
	s.target.onTrail = min(s.target.onTrail, int(back.trail))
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
