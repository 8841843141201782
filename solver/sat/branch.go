package sat

import "math/rand/v2"

// phase holds the signs that a variable may be decided with; unset is no opinion.
type phase struct {
	fixed  truth
	target truth // its value in the longest assignment without a conflict
	saved  truth // the value it had last
}

// target describes the assignment that the phases' targets were copied from.
type target struct {
	size    int
	onTrail int // how much of it has stayed on the trail since
}

// noteTarget, at a conflict, keeps the levels before it if they are a record.
func (s *Solver) noteTarget() {
	size := int(s.levels[len(s.levels)-1].trail)
	if s.restarts.steady && size > s.target.size {
		for _, l := range s.trail[s.target.onTrail:size] {
			s.phases[l.Var()].target = signOf(l)
		}
		s.target = target{size, size}
	}
}

func signOf(l Lit) truth { return isTrue - 2*truth(l&1) }

// Prefer makes l the value to try first for its variable, until the search
// gives the variable another. Without a preference, false comes first.
func (s *Solver) Prefer(l Lit) {
	s.reserveFor(l)
	if s.values[l] == isFalse && s.levelOf(l) > 0 {
		// Undone later, the kept trail would overwrite the preference.
		s.backtrack(int(s.levelOf(l)) - 1)
	}
	s.phases[l.Var()].saved = signOf(l)
}

// FixPhase makes l the value to try first every time its variable is decided.
func (s *Solver) FixPhase(l Lit) {
	s.reserveFor(l)
	s.phases[l.Var()].fixed = signOf(l)
}

// ReleasePhase undoes FixPhase.
func (s *Solver) ReleasePhase(v Var) {
	s.reserveFor(v.Lit())
	s.phases[v].fixed = unset
}

// Boost makes v as urgent to decide as if it had just taken part in that many
// more conflicts. The amount must not be negative. Its effect fades.
func (s *Solver) Boost(v Var, amount float64) {
	s.reserveFor(v.Lit())
	s.order.bump(v, amount)
}

// Scatter makes the first decisions about many variables come in a fixed random
// order. In their own order, a rota would give everyone a day off until the last few
// people are left with all the work, and the solver is slow to undo that.
func (s *Solver) Scatter(vars []Var) {
	const (
		many   = 2000 // among fewer, the order hardly matters
		slight = 1e-3 // so that the first conflict outweighs it
	)
	if len(vars) < many {
		return
	}
	random := rand.New(rand.NewPCG(1, 2))
	for _, v := range vars {
		s.Boost(v, slight*random.Float64())
	}
}

// DecideFirst makes later calls decide these literals, in this order, after the
// assumptions and before anything else. They are wishes: a model falsifies one
// only if the clauses, the assumptions and the wishes granted before it leave
// no choice. So one call gives a maximal satisfiable subset. The list replaces
// the previous one, and may be empty.
func (s *Solver) DecideFirst(lits ...Lit) {
	s.reserveFor(lits...)
	s.first, s.firstSet = append(s.first[:0], lits...), 0
	for i := range s.levels {
		s.levels[i].firstSet = 0
	}
}

// Suggest makes the search decide these literals next, once, as far as they are still open.
func (s *Solver) Suggest(lits []Lit) { s.hints = lits }

// pickBranch chooses the next decision. Some variable or integer must be open.
func (s *Solver) pickBranch() Lit {
	for ; s.firstSet < len(s.first); s.firstSet++ {
		if l := s.first[s.firstSet]; s.values[l] == unset {
			return l
		}
	}
	for len(s.hints) > 0 {
		l := s.hints[0]
		if s.hints = s.hints[1:]; s.values[l] == unset {
			return l
		}
	}
	if l := s.pickByRule(); l != noLit {
		return l
	}
	for v := s.order.pop(); v != noVar; v = s.order.pop() {
		if s.values[v.Lit()] == unset {
			return s.favouredLit(v)
		}
	}
	x := s.firstOpen()
	if l, aimed := s.towardsAim(x); aimed {
		return l
	}
	return s.split(x)
}

func (s *Solver) allAssigned() bool { return len(s.trail)+len(s.ladders.free) == s.Vars() }

// staysNearModel reports whether the values to try first stay those of the last model.
// A better schedule is most often found close to the best so far.
func (s *Solver) staysNearModel() bool { return s.splits.chosen > 0 && s.model != nil }

func (s *Solver) favouredLit(v Var) Lit {
	p := s.phases[v]
	sign := p.fixed
	if b, ok := s.ladders.boundOf(v.Lit()); ok && sign == unset {
		if k, aimed := s.aimOf(b.side); aimed {
			if sign = isFalse; k >= b.least {
				sign = isTrue
			}
		}
	}
	if sign == unset && s.restarts.steady && !s.staysNearModel() {
		sign = p.target
	}
	if sign == unset {
		sign = p.saved
	}
	if sign == isTrue {
		return v.Lit()
	}
	return v.Lit().Not()
}
