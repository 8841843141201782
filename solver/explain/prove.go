package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// prove makes a move of a proposal, citing no more than it needs. It returns nil
// if the proposal does not apply, or has failed the call.
func (s *state) prove(p proposal) *move {
	if s.meter.Err != nil {
		return nil
	}
	grounds, err := p.Grounds(s.meter.Context)
	if s.fail(err); grounds == nil {
		return nil
	}
	r, wrong := s.reasonWithin(grounds, p.derives)
	if wrong != none && s.consistent {
		s.fail(p.Overreach(wrong, grounds, s.counterexample(wrong)))
	}
	if r == nil {
		return nil
	}
	m := &move{reason: r, derives: p.derives, needed: p.derives, Pattern: Pattern{Technique: p.technique}}
	if m.Says, m.Look, err = p.Words(s.meter.Context); err != nil {
		s.fail(err)
		return nil
	}
	if !p.technique.Routine {
		m.Candidates = s.candidatesInProof(m)
	}
	return m
}

// reasonWithin finds a trimmed reason for all the facts. Failing that it gives
// one that does not follow, and leaves the probe at a counter-model; or none, if
// the meter stopped it.
func (s *state) reasonWithin(g *Grounds, facts []sat.Lit) (r *reason, wrong sat.Lit) {
	if i := slices.IndexFunc(facts, func(l sat.Lit) bool { return s.known[l] < 0 || s.consistent && !s.reference[l] }); i >= 0 {
		s.assume(g)
		return nil, facts[i]
	}
	if g.AnyUnit && g.AnyFact {
		g = s.lightUnitsFor(facts)
	}
	s.assume(g)
	if core := s.coreOf(s.deny, facts); core != nil {
		return s.trim(core, facts...), none
	}
	if s.meter.stopped() {
		return nil, none
	}
	return nil, s.supposed.Not()
}

// assume puts the grounds in force.
func (s *state) assume(g *Grounds) {
	if s.holdKnown(); !g.AnyFact {
		s.holdOnly(s.citeAll(g.Facts))
	}
	if g.AnyUnit {
		s.enforce(s.allUnits())
	} else {
		s.enforce(sortedSet(convert[int32](g.Units)))
	}
}

// lightUnitsFor stands in for the grounds of a technique that names none. Just
// any proof could be far from its pattern, and the lightest seldom is.
func (s *state) lightUnitsFor(facts []sat.Lit) *Grounds {
	defer s.meter.allow(DefaultEffort / firstShare)()
	g := &Grounds{AnyFact: true}
	for _, fact := range facts {
		if s.assume(g); s.deny(fact) == sat.Unsat {
			continue
		}
		t := s.target(fact)
		s.raiseAbove(t, s.heaviest)
		r := s.usable(t)
		if r == nil {
			return &Grounds{AnyUnit: true, AnyFact: true}
		}
		g.Units = append(g.Units, convert[int](r.units)...)
	}
	return g
}

// counterexample describes the probe's model: what stands in place of the wrong
// fact, where it differs from the solution, and its other values nearby.
func (s *state) counterexample(wrong sat.Lit) []sat.Lit {
	var facts []sat.Lit
	if s.siblings(wrong) == nil {
		facts = append(facts, wrong.Not())
	}
	open := slices.DeleteFunc(s.atomsNear(s.inForce, []sat.Lit{wrong}), func(v sat.Var) bool { return s.known[v.Lit()] != 0 })
	s.seen.clear()
	s.seen.add(int32(wrong.Var()))
	for _, v := range slices.Concat(s.siblings(wrong), s.flips(), open) {
		if s.holds(v.Lit()) && s.seen.add(int32(v)) {
			facts = append(facts, v.Lit())
		}
	}
	return facts
}

// candidatesInProof lists the undecided atoms that the move's proof weighs as
// alternatives, such as the four corners of a rectangle.
func (s *state) candidatesInProof(m *move) (candidates []sat.Lit) {
	s.holdOnly(m.facts)
	s.enforce(m.units)
	check := s.checker()
	for _, fact := range m.derives {
		if check(fact) != sat.Unsat || s.deferred {
			continue
		}
		s.core()
		for _, c := range s.blamed {
			for _, lit := range s.clauses.Clause(int(c)) {
				if !lit.Negative() && s.isAtom[lit.Var()] && s.known[lit] == 0 {
					candidates = append(candidates, lit)
				}
			}
		}
	}
	return slices.DeleteFunc(sortedSet(candidates), func(lit sat.Lit) bool {
		return slices.Contains(m.derives, lit) || slices.Contains(m.derives, lit.Not())
	})
}

// entailment is what follows from the grounds of a match that claims all of that.
type entailment struct {
	grounds *Grounds // nil if the match does not apply
	near    []sat.Var
	decided int // of near, when facts was worked out
	facts   []sat.Lit
}

// allThatFollows is worked out again only when the grounds have gained a fact.
func (s *state) allThatFollows(match Match) []sat.Lit {
	e := s.entailments[match]
	if e == nil {
		grounds, err := match.Grounds(s.meter.Context)
		s.fail(err)
		if e = (&entailment{grounds: grounds, decided: none}); grounds != nil {
			s.assume(grounds)
			e.near = s.atomsNear(s.inForce, grounds.Facts)
		}
		s.entailments[match] = e
	}
	if e.grounds == nil || e.decided != none && !e.grounds.AnyFact {
		return e.facts
	}
	decided := 0
	for _, v := range e.near {
		if s.known[v.Lit()] != 0 {
			decided++
		}
	}
	if decided != e.decided {
		e.decided, e.facts = decided, nil
		if s.assume(e.grounds); s.consistent || s.checker()(none) == sat.Sat {
			candidates := slices.DeleteFunc(s.candidates(e.near), func(lit sat.Lit) bool { return !s.holds(lit) })
			e.facts = s.withoutBookkeeping(s.entailedAmong(candidates, map[sat.Lit]verdict{}), e.grounds)
		}
	}
	return e.facts
}

// withoutBookkeeping leaves out the exclusions that follow from the other facts by the
// lighter units alone. A clue says that Ann has the cat, and not who else does not.
func (s *state) withoutBookkeeping(facts []sat.Lit, g *Grounds) []sat.Lit {
	found := slices.DeleteFunc(slices.Clone(facts), sat.Lit.Negative)
	if len(found) == 0 || len(g.Units) < 2 {
		return facts
	}
	heaviest := s.weights[slices.MaxFunc(g.Units, func(a, b int) int { return s.weights[a] - s.weights[b] })]
	lighter := slices.DeleteFunc(convert[int32](g.Units), func(u int32) bool { return s.weights[u] == heaviest })
	cited := g.Facts
	if g.AnyFact {
		cited = s.knownFacts
	}
	s.holdOnly(slices.Concat(cited, found))
	s.enforce(sortedSet(lighter))
	exclusions := slices.DeleteFunc(slices.Clone(facts), func(lit sat.Lit) bool { return !lit.Negative() })
	bookkeeping := s.entailedAmong(exclusions, map[sat.Lit]verdict{})
	return slices.DeleteFunc(facts, func(lit sat.Lit) bool { return slices.Contains(bookkeeping, lit) })
}
