package local

import (
	"math"
	"slices"
)

// Genetic is a genetic algorithm. Parents are chosen by tournaments of two, and
// the best of parents and children survive.
type Genetic struct {
	Population int
	Mutation   float64 // the chance that a child makes one random move
	// Climb lets every population after the first improve its members by hill
	// climbing. Crossover and mutation alone seldom finish a large problem.
	Climb bool
}

func (g Genetic) run(s *search) {
	for s.wantsRound(populationsToOptimise) {
		e := evolution{size: g.Population, climbing: g.Climb && s.round > 0, improve: func() {}}
		e.ends = func(generations, idle int) bool {
			return idle >= plainPatience || g.Climb && (generations >= plainGenerations || s.work() >= budget/10)
		}
		if e.climbing {
			patience := s.patience() / 10
			e.improve = func() { s.climb(patience, math.MaxInt) }
			e.ends = func(_, idle int) bool { return idle >= climbingPatience || s.spent() }
		}
		e.breed = func(parents []member, next *elite) {
			for i := 0; i < g.Population && !s.over(); i++ {
				g.bear(s, parents)
				e.improve()
				next.offer(s.current(s.score))
			}
		}
		s.evolve(e)
	}
}

// bear makes a child the current state.
func (g Genetic) bear(s *search, parents []member) {
	winner := func() State { return parents[min(s.random.IntN(len(parents)), s.random.IntN(len(parents)))].state }
	s.load(s.cross(winner(), winner()))
	if s.random.Float64() < g.Mutation {
		s.keep(s.try())
	} else {
		s.tries++
	}
}

// cross cuts the parents at one point, and crosses each permutation by itself.
func (s *search) cross(mother, father State) State {
	cut := s.random.IntN(len(mother) + 1)
	child := slices.Concat(mother[:cut], father[cut:])
	for _, p := range s.Permutations {
		end := p.First + p.Len
		s.crossPermutations(child[p.First:end], mother[p.First:end], father[p.First:end], s.groups[p.First].ordered())
	}
	return child
}

// crossPermutations takes a segment from the mother. The other values follow in
// the father's order if that is what matters, and else keep his places where they can.
func (s *search) crossPermutations(child, mother, father State, ordered bool) {
	const vacant = -1
	a, b := s.random.IntN(len(child)+1), s.random.IntN(len(child)+1)
	from, to := min(a, b), max(a, b)
	taken := make([]bool, len(child))
	for _, value := range mother[from:to] {
		taken[value] = true
	}
	for i := range child {
		switch {
		case from <= i && i < to:
			child[i] = mother[i]
		case !ordered && !taken[father[i]]:
			child[i], taken[father[i]] = father[i], true
		default:
			child[i] = vacant
		}
	}
	place := to
	for i := range father {
		if value := father[(to+i)%len(father)]; !taken[value] {
			for child[place%len(child)] != vacant {
				place++
			}
			child[place%len(child)] = value
		}
	}
}
