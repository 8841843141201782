package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// conclude makes a move of the target's best reason, with everything that it entails.
func (s *state) conclude(t *target, proved bool) *move {
	m := &move{reason: t.best, optimal: proved && s.options.Method != SMUS}
	s.holdOnly(m.facts)
	s.enforce(m.units)
	if t.lit == none || !s.consistent && s.deny(none) == sat.Unsat {
		m.contradiction = true
		return m
	}
	candidates := slices.DeleteFunc(s.candidates(s.atomsNear(m.units, m.facts)), func(lit sat.Lit) bool {
		other := s.targets[lit]
		return other != nil && other.lowerBound > m.weight || !s.consistent && !s.holds(lit)
	})
	verdicts := map[sat.Lit]verdict{t.lit: follows}
	for _, lit := range s.implied(m.facts) {
		verdicts[lit] = follows
	}
	s.holdOnly(m.facts)
	m.derives = s.withoutSiblings(s.entailedAmong(candidates, verdicts))
	m.needed = m.derives
	return m
}

// implied lists what the facts give by unit propagation through the active
// units. It follows a long chain once, where a check of each link would not.
func (p *probe) implied(facts []sat.Lit) []sat.Lit {
	p.holdOnly(nil)
	p.restart()
	for _, fact := range facts {
		p.assign(fact, none)
	}
	p.propagate()
	return p.trail
}

// entailedAmong keeps the candidates that follow from the active units and held
// facts. It checks those that have no verdict yet.
func (s *state) entailedAmong(candidates []sat.Lit, verdicts map[sat.Lit]verdict) []sat.Lit {
	check := s.checker()
	return slices.DeleteFunc(candidates, func(lit sat.Lit) bool {
		if verdicts[lit] != unsettled {
			return verdicts[lit] != follows
		}
		status := check(lit)
		if status == sat.Sat {
			for _, holds := range s.trail {
				verdicts[holds.Not()] = doesNotFollow
			}
		}
		return status != sat.Unsat
	})
}
