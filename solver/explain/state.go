package explain

import (
	"container/heap"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// state is a set of known facts, with all that has been found out about the
// steps that could come next. The reference of its probe agrees with every
// known fact. If it is a solution it never changes, and only its literals can
// be targets; otherwise it moves whenever a new fact contradicts it.
type state struct {
	*probe
	options    Options
	consistent bool
	weights    []int
	heaviest   int // heavier steps are not wanted
	lightest   int // the least of the weights

	given          []sat.Lit
	digest         digest    // of the known facts
	valueOf        []sat.Lit // for each function, its known true atom or none
	staleReference bool

	targets        []*target // by literal
	contradiction  *target
	queue          queue // the open targets that the current call cares for
	estimates      int
	shortChain     int  // once chains have proved slow to find, a cost that is good enough
	unprovedChains int  // how many chains in a row were not proved the cheapest step
	failedProofs   int  // how often in a row the whole effort has failed to prove a step
	filtered       bool // the queue holds only targets that follow

	flippedBy [][]*correctionSet // by variable
	watches   [][]watch          // by variable

	entailments map[Match]*entailment

	unitSearch, factSearch *hittingSearch
}

func newState(t *theory, options Options, solution []bool) *state {
	s := &state{
		options:       options,
		consistent:    solution != nil,
		weights:       make([]int, len(t.Units)),
		lightest:      infinite,
		heaviest:      infinite - 1,
		valueOf:       slices.Repeat([]sat.Lit{none}, len(t.Functions)),
		targets:       make([]*target, 2*t.Vars),
		contradiction: &target{lit: none, place: none},
		flippedBy:     make([][]*correctionSet, t.Vars),
		watches:       make([][]watch, t.Vars),
	}
	if solution == nil {
		solution, s.staleReference = slices.Repeat([]bool{false, true}, t.Vars), true
	}
	s.probe = newProbe(t, solution)
	for u := range t.Units {
		if s.weights[u] = t.Units[u].Cost; options.Method == SMUS {
			s.weights[u] = 1
		}
		s.lightest = min(s.lightest, s.weights[u])
	}
	s.unitSearch = newHittingSearch(t.meter, s.weights)
	s.factSearch = newHittingSearch(t.meter, slices.Repeat([]int{1}, 2*t.Vars))
	return s
}

// easy is the weight up to which a step cites at most one unit.
func (s *state) easy() int { return min(2*s.lightest-1, s.heaviest) }

// begin makes the givens the known facts; of a literal and its negation, the
// first. Lower bounds stay valid: fewer facts make no step cheaper.
func (s *state) begin(given []sat.Lit) {
	s.holdKnown()
	for _, fact := range s.knownFacts {
		unset(s.known, fact)
		unset(s.every, fact)
		if s.siblings(fact) != nil {
			s.valueOf[s.function[fact.Var()]] = none
		}
	}
	s.knownFacts, s.digest, s.failedProofs = s.knownFacts[:0], digest{}, 0
	s.shortChain = 0
	s.entailments = map[Match]*entailment{}
	s.aim(nil)
	if !slices.Equal(given, s.given) {
		s.given = given
		for _, t := range s.targets {
			if t != nil {
				t.verdict = unsettled
			}
		}
	}
	s.learn(given)
}

// learn adds the undecided ones among the facts, then the siblings they rule out.
func (s *state) learn(facts []sat.Lit) {
	s.holdKnown()
	first := len(s.knownFacts)
	for _, fact := range facts {
		s.learnOne(fact)
	}
	for _, fact := range s.knownFacts[first:] {
		for _, sibling := range s.siblings(fact) {
			s.valueOf[s.function[sibling]] = fact
			s.learnOne(sibling.Lit().Not())
		}
	}
	if news := s.knownFacts[first:]; slices.ContainsFunc(news, func(l sat.Lit) bool { return !s.reference[l] }) {
		s.adopt(news)
		s.staleReference = true
	}
}

func (s *state) learnOne(fact sat.Lit) {
	if s.known[fact] != 0 {
		return
	}
	set(s.known, fact)
	set(s.every, fact)
	s.knownFacts = append(s.knownFacts, fact)
	s.digest.add(fact)
	for _, t := range []*target{s.targets[fact], s.targets[fact.Not()]} {
		s.dequeue(t)
	}
	v := fact.Var()
	for _, n := range s.flippedBy[v] {
		n.refuted = true
	}
	for _, w := range s.watches[v] {
		if w.proof == w.target.proof {
			s.reset(w.target)
		}
	}
	s.flippedBy[v], s.watches[v] = nil, nil
}

func (s *state) reset(t *target) {
	t.spent = 0
	s.setLowerBound(t, 0)
}

func (s *state) setLowerBound(t *target, lowerBound int) {
	t.lowerBound = lowerBound
	t.proof++
	if t.place != none {
		heap.Fix(&s.queue, t.place)
	}
}

// refreshReference moves a reference that new facts have disturbed to where it breaks
// little, and forgets what was measured from the old one.
func (s *state) refreshReference() {
	if !s.staleReference {
		return
	}
	s.staleReference = false
	s.holdKnown()
	if s.satisfyMost(s.knownFacts) == sat.Sat {
		var model []sat.Lit
		for lit, holds := range s.model() {
			if holds {
				model = append(model, sat.Lit(lit))
			}
		}
		s.adopt(model)
	}
	s.forget()
}

// forget drops every counter-model and lower bound.
func (s *state) forget() {
	clear(s.flippedBy)
	clear(s.watches)
	for _, t := range append(slices.Clip(s.targets), s.contradiction) {
		if t != nil {
			t.sets, t.lowerBound, t.spent = nil, 0, 0
		}
	}
	heap.Init(&s.queue)
}
