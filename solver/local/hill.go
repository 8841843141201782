package local

import "math"

// Hill is first-choice hill climbing: it tries random moves, and takes any that is no worse.
type Hill struct {
	Restarts int // after the first climb; may be Automatic
	Sideways int // the most moves in a row that gain nothing; may be Automatic
}

func (h Hill) run(s *search) {
	const climbsToOptimise = 200
	if h.Sideways == Automatic {
		h.Sideways = math.MaxInt
	}
	patience := s.patience()
	for h.Restarts == Automatic && s.wantsRound(climbsToOptimise) || s.round <= h.Restarts && !s.over() {
		s.beginRound()
		if s.climb(patience, h.Sideways); !s.over() {
			s.observe(Event{Happening: Stuck})
		}
	}
}

// patience is the tries without a gain after which a state counts as a local optimum.
func (s *search) patience() int {
	const least, most = 200, 500_000
	if s.Optimise {
		return min(least+3*s.breadth(), most)
	}
	return min(least+20*s.breadth(), most) // a plateau takes long to cross
}

// climb goes on until it has tried patience moves in a row without a gain.
func (s *search) climb(patience, sideways int) {
	for idle, level := 0, 0; idle < patience && !s.over(); idle++ {
		score := s.try()
		switch order := score.Compare(s.score); {
		case order < 0:
			idle, level = -1, 0
			s.keep(score)
			s.observe(Event{Happening: Better, Moves: s.moves})
		case order == 0 && level < sideways:
			level++
			s.keep(score)
			s.observe(Event{Happening: Sideways, Moves: s.moves})
		default:
			s.undo()
		}
	}
}
