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

	given   []sat.Lit
	digest  digest    // of the known facts
	valueOf []sat.Lit // for each function, its known true atom or none
	adrift  bool

	targets       []*target // by literal
	contradiction *target
	queue         queue // the open targets that the current call cares for
	estimates     int
	filtered      bool // the queue holds only targets that follow

	flippedBy [][]*need // by variable
	watches   [][]watch // by variable

	unitSearch, factSearch *hitter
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
		flippedBy:     make([][]*need, t.Vars),
		watches:       make([][]watch, t.Vars),
	}
	if solution == nil {
		solution, s.adrift = slices.Repeat([]bool{false, true}, t.Vars), true
	}
	s.probe = newProbe(t, solution)
	for u := range t.Units {
		if s.weights[u] = t.Units[u].Cost; options.Method == SMUS {
			s.weights[u] = 1
		}
		s.lightest = min(s.lightest, s.weights[u])
	}
	s.unitSearch = newHitter(t.meter, s.weights)
	s.factSearch = newHitter(t.meter, slices.Repeat([]int{1}, 2*t.Vars))
	return s
}

// easy is the weight up to which a step cites at most one unit.
func (s *state) easy() int { return min(2*s.lightest-1, s.heaviest) }

// begin makes the givens the known facts; of a literal and its negation, the
// first. Floors stay valid: fewer facts make no step cheaper.
func (s *state) begin(given []sat.Lit) {
	s.holdKnown()
	for _, fact := range s.knownFacts {
		unset(s.known, fact)
		unset(s.every, fact)
		if s.siblings(fact) != nil {
			s.valueOf[s.function[fact.Var()]] = none
		}
	}
	s.knownFacts, s.digest = s.knownFacts[:0], digest{}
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
		s.adrift = true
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
	s.setFloor(t, 0)
}

func (s *state) setFloor(t *target, floor int) {
	t.floor = floor
	t.proof++
	if t.place != none {
		heap.Fix(&s.queue, t.place)
	}
}

// anchor moves a reference that new facts have disturbed to where it breaks
// little, and forgets what was measured from the old one.
func (s *state) anchor() {
	if !s.adrift {
		return
	}
	s.adrift = false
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

// forget drops every counter-model and floor.
func (s *state) forget() {
	clear(s.flippedBy)
	clear(s.watches)
	for _, t := range append(slices.Clip(s.targets), s.contradiction) {
		if t != nil {
			t.needs, t.floor, t.spent = nil, 0, 0
		}
	}
	heap.Init(&s.queue)
}

func (s *state) target(lit sat.Lit) *target {
	if lit == none {
		return s.contradiction
	}
	if s.targets[lit] == nil {
		s.targets[lit] = &target{lit: lit, place: none}
	}
	return s.targets[lit]
}

// candidates lists the literals of the atoms that could follow.
func (s *state) candidates(atoms []sat.Var) []sat.Lit {
	lits := make([]sat.Lit, 0, len(atoms))
	for _, v := range atoms {
		for _, lit := range []sat.Lit{v.Lit(), v.Lit().Not()} {
			if s.known[lit] == 0 && (s.reference[lit] || !s.consistent) {
				lits = append(lits, lit)
			}
		}
	}
	return lits
}

// aim makes the undecided ones among these literals the targets to choose
// from. Of two equally cheap, the earlier wins.
func (s *state) aim(lits []sat.Lit) {
	for _, t := range s.queue {
		t.place = none
	}
	s.queue, s.filtered = s.queue[:0], !s.consistent
	for rank, lit := range lits {
		t := s.target(lit)
		if t.place == none && t.verdict != doesNotFollow && (lit == none || s.known[lit] == 0) {
			t.rank = rank
			s.queue.Push(t)
		}
	}
	heap.Init(&s.queue)
}

func (s *state) dequeue(t *target) {
	if t != nil && t.place != none {
		heap.Remove(&s.queue, t.place)
	}
}

// filter drops the targets that do not follow. A search for a step would find
// that out too, but only after trying every set of units.
func (s *state) filter() {
	if s.filtered {
		return
	}
	var doubtful []sat.Var
	for _, t := range s.queue {
		if t.verdict == unsettled {
			doubtful = append(doubtful, t.lit.Var())
		}
	}
	if len(doubtful) > 0 {
		entailed, done := s.entailed(s.assuming(s.allUnits(), s.knownFacts), sortedSet(doubtful))
		if !done {
			return
		}
		for _, lit := range entailed {
			s.targets[lit].verdict = follows
		}
	}
	for _, t := range slices.Clone(s.queue) {
		if t.verdict != follows {
			t.verdict = doesNotFollow
			s.dequeue(t)
		}
	}
	s.filtered = true
}

// cite is the fact to name for a known one: the function's value, where that
// is known, in place of a value that it does not have.
func (s *state) cite(fact sat.Lit) sat.Lit {
	if f := s.function[fact.Var()]; f >= 0 && fact.Negative() && s.valueOf[f] != none {
		return s.valueOf[f]
	}
	return fact
}

func (s *state) citeAll(facts []sat.Lit) []sat.Lit {
	cited := make([]sat.Lit, len(facts))
	for i, fact := range facts {
		cited[i] = s.cite(fact)
	}
	slices.Sort(cited)
	return slices.Compact(cited)
}

func (s *state) newReason(units []int32, facts []sat.Lit) *reason {
	r := &reason{units: slices.Clone(units), facts: s.citeAll(facts)}
	r.weight = len(r.facts)
	for _, u := range units {
		r.weight += s.weights[u]
	}
	return r
}

// usable returns the target's best reason if its facts are known, or nil.
func (s *state) usable(t *target) *reason {
	if s.applies(t.spare) {
		if !s.applies(t.best) || t.spare.weight < t.best.weight {
			t.best = t.spare
		}
		t.spare = nil
	}
	if !s.applies(t.best) {
		return nil
	}
	t.best = s.recite(t.best)
	return t.best
}

// recite brings a reason's facts up to date with the function values now known.
func (s *state) recite(r *reason) *reason {
	if slices.ContainsFunc(r.facts, func(l sat.Lit) bool { return s.cite(l) != l }) {
		return s.newReason(r.units, r.facts)
	}
	return r
}

func (s *state) applies(r *reason) bool {
	return r != nil && !slices.ContainsFunc(r.facts, func(l sat.Lit) bool { return s.known[l] <= 0 })
}

// ceiling is the weight of the target's best usable reason.
func (s *state) ceiling(t *target) int {
	if r := s.usable(t); r != nil {
		return r.weight
	}
	return infinite
}

// digest identifies a set of literals: the sum of a 128-bit hash of each.
type digest [2]uint64

func (d *digest) add(lit sat.Lit) {
	for i := range d {
		x := (2*uint64(lit) + uint64(i) + 1) * 0x9e3779b97f4a7c15 // SplitMix64
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		d[i] += x ^ x>>31
	}
}
