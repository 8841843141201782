package local

// Beam is local beam search: it keeps the best Width states among those it has
// and a sample of their neighbours.
type Beam struct{ Width int }

func (b Beam) run(s *search) {
	sample := min(max(s.breadth()/b.Width, leastSample), mostSample)
	patience := leastIdle + 2*s.patience()/(sample*b.Width)
	for s.wantsRound(beamsToOptimise) {
		s.evolve(evolution{
			size:    b.Width,
			improve: func() {},
			breed: func(parents []member, next *elite) {
				for i := 0; i < len(parents) && !s.over(); i++ {
					s.offerNeighbours(parents[i], sample, next)
				}
			},
			ends: func(_, idle int) bool { return idle >= patience },
		})
	}
}

func (s *search) offerNeighbours(parent member, sample int, next *elite) {
	s.load(parent.state)
	for i := 0; i < sample && !s.over(); i++ {
		score := s.try()
		if next.admits(score) {
			next.offer(s.current(score))
		}
		if score.Compare(s.bestScore) < 0 {
			copy(s.best, s.state)
			s.bestScore, s.atBest = score, false
		}
		s.undo()
	}
}
