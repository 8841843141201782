package local

import "math"

// Hill is first-choice hill climbing: it tries random moves, and takes any that is no worse.
type Hill struct {
	// Restarts counts the climbs after the first. If it is Automatic and the first
	// few find no solution, the later ones are also shaken off their local optima.
	Restarts int
	Sideways int // the most moves in a row that gain nothing; may be Automatic
}

func (h Hill) run(s *search) {
	if h.Sideways == Automatic {
		h.Sideways = math.MaxInt
	}
	patience := s.patience()
	for h.Restarts == Automatic && s.wantsRound(climbsToOptimise) || s.round <= h.Restarts && !s.over() {
		s.beginRound()
		if s.climb(patience, h.Sideways); !s.over() {
			s.observe(Event{Happening: Stuck})
		}
		if h.Restarts == Automatic && s.round > plainClimbs {
			s.iterate(patience, h.Sideways)
		}
	}
}

// iterate is iterated local search: a few moves at any price, a short climb, and
// mostly back again if that ended worse. It keeps what a restart would throw away,
// which in a puzzle such as a sudoku is nearly all of a solution.
func (s *search) iterate(patience, sideways int) {
	base, record := s.current(s.score), s.score
	for idle := 0; idle < mostIdle && !s.solved() && !s.over() && !s.spent(); idle++ {
		for range movesOfAShake {
			s.keep(s.try())
			s.observe(Event{Happening: Shaken, Moves: s.moves})
		}
		if s.climb(patience/shorterBy, sideways); s.score.Compare(record) < 0 {
			record, idle = s.score, 0
		}
		if s.score.Compare(base.score) <= 0 || s.random.Float64() < chanceToStay {
			base = s.current(s.score)
		} else {
			s.load(base.state)
			s.observe(Event{Happening: Returned})
		}
	}
}

// patience is the tries without a gain after which a state counts as a local optimum.
func (s *search) patience() int {
	if s.Optimise {
		return min(leastPatience+3*s.breadth(), mostPatience)
	}
	return min(leastPatience+20*s.breadth(), mostPatience) // a plateau takes long to cross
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
