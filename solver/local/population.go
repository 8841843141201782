package local

import "slices"

// member is a state of a beam or a population.
type member struct {
	state State
	score Score
	hash  uint64
}

// hashOf is one variable's share of a state's hash. The shares are added up.
func hashOf(variable int, value int64) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := (uint64(variable)+1)*odd + uint64(value)
	hash = (hash ^ hash>>32) * odd
	return (hash ^ hash>>29) * odd
}

// current is the state as it is now, pending changes included.
func (s *search) current(score Score) member {
	m := member{state: slices.Clone(s.state), score: score}
	for variable, value := range m.state {
		m.hash += hashOf(variable, value)
	}
	return m
}

// elite holds the best few different states that it is offered, best first.
type elite struct {
	size    int
	members []member
	hashes  map[uint64]bool
}

func newElite(size int) *elite { return &elite{size: size, hashes: map[uint64]bool{}} }

func (e *elite) admits(score Score) bool {
	return len(e.members) < e.size || score.Compare(e.worst().score) <= 0
}

func (e *elite) worst() member { return e.members[len(e.members)-1] }

// offer puts a newcomer before its equals, so that a population drifts across a plateau.
func (e *elite) offer(m member) {
	if !e.admits(m.score) || e.hashes[m.hash] {
		return
	}
	if len(e.members) == e.size {
		delete(e.hashes, e.worst().hash)
		e.members = e.members[:e.size-1]
	}
	place, _ := slices.BinarySearchFunc(e.members, m.score, func(m member, score Score) int { return m.score.Compare(score) })
	e.members, e.hashes[m.hash] = slices.Insert(e.members, place, m), true
}

// evolution is the life of one population.
type evolution struct {
	size     int
	climbing bool
	// improve is applied to each random founder.
	improve func()
	// breed offers the next generation to the elite that the parents are in.
	breed func(parents []member, next *elite)
	// ends is told how many generations there have been, and how many since the best improved.
	ends func(generations, idle int) bool
}

func (s *search) evolve(e evolution) {
	s.round++
	population := newElite(e.size)
	for i := 0; i == 0 || i < e.size && !s.over(); i++ {
		s.restart()
		e.improve()
		population.offer(s.current(s.score))
	}
	report := func(happening Happening, generation int) {
		if best := population.members[0]; s.Observe != nil {
			s.Observe(Event{
				Happening: happening, Round: s.round, Step: generation, Climbing: e.climbing,
				State: best.state, Score: best.score, Worst: population.worst().score,
			})
		}
	}
	report(Started, 0)
	for generation, idle := 1, 0; !s.over(); generation++ {
		before := population.members[0].score
		e.breed(slices.Clone(population.members), population)
		if idle++; population.members[0].score != before {
			idle = 0
		}
		if e.ends(generation, idle) && !s.over() {
			report(Stuck, generation)
			return
		}
		report(Generation, generation)
	}
}
