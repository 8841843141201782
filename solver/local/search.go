package local

import (
	"context"
	"math/rand/v2"
	"slices"
)

// search is the current state of a Landscape, and the best that it has had.
type search struct {
	Space
	Options
	neighbourhood
	ctx       context.Context
	err       error
	landscape Landscape
	random    *rand.Rand

	state   State
	score   Score    // of the state as last kept
	journal []change // since then
	moves   []Move   // likewise

	best          State
	bestScore     Score
	atBest        bool // the kept state is the best, and not copied yet: a descent copies once
	experimenting bool // states are only being sampled, and do not count

	round, tries int
	startWork    int64
	announced    *int64 // the last cost that Improved heard of
	nextNews     int64  // the work at which it may hear again
}

// change is a variable and a value that it had or is to have.
type change struct {
	variable int
	value    int64
}

func newSearch(ctx context.Context, space Space, landscape Landscape, options Options) *search {
	s := &search{
		Space: space, Options: options, neighbourhood: newNeighbourhood(space), ctx: ctx, landscape: landscape,
		random: rand.New(rand.NewPCG(options.Seed, 0)), state: make(State, len(space.Sizes)), startWork: landscape.Work(),
	}
	for variable := range s.state {
		landscape.Set(variable, 0) // an earlier search may have left it elsewhere
	}
	s.score = landscape.Score()
	landscape.Keep()
	return s
}

func (s *search) work() int64 { return s.landscape.Work() - s.startWork + workOfTry*int64(s.tries) }

func (s *search) spent() bool { return s.work() >= budget }

func (s *search) solved() bool { return s.best != nil && s.bestScore.Violation == 0 }

// over reports whether the search is cancelled, or has nothing left to gain.
func (s *search) over() bool {
	return s.err != nil || s.solved() && (!s.Optimise || s.bestScore.Cost <= s.Floor)
}

// wantsRound decides whether to start again when the user has not said how often.
func (s *search) wantsRound(roundsToOptimise int) bool {
	return !s.over() && (s.round == 0 || !s.spent() && s.round < roundsToSolve && (!s.solved() || s.round < roundsToOptimise))
}

func (s *search) set(variable int, value int64) {
	if old := s.state[variable]; old != value {
		s.journal = append(s.journal, change{variable, old})
		s.state[variable] = value
		s.landscape.Set(variable, value)
	}
}

// keep accepts the pending changes, which have the given score.
func (s *search) keep(score Score) {
	if s.atBest && (s.experimenting || score.Compare(s.bestScore) > 0) {
		s.saveBest()
	}
	if !s.experimenting && (s.best == nil || score.Compare(s.bestScore) < 0) {
		if s.best == nil {
			s.best = make(State, len(s.state))
		}
		s.bestScore, s.atBest = score, true
	}
	s.score, s.journal = score, s.journal[:0]
	s.landscape.Keep()
}

func (s *search) undo() {
	s.revert(s.state)
	s.journal = s.journal[:0]
	s.landscape.Undo()
}

func (s *search) revert(state State) {
	for _, c := range slices.Backward(s.journal) {
		state[c.variable] = c.value
	}
}

func (s *search) saveBest() {
	if s.atBest {
		copy(s.best, s.state)
		s.revert(s.best)
		s.atBest = false
	}
}

// load goes to any state.
func (s *search) load(state State) {
	for variable, value := range state {
		s.set(variable, value)
	}
	s.keep(s.landscape.Score())
	s.check()
}

// restart goes to a random state.
func (s *search) restart() {
	state := make(State, len(s.Sizes))
	for variable, size := range s.Sizes {
		state[variable] = s.random.Int64N(size)
	}
	for _, p := range s.Permutations {
		for i, value := range s.random.Perm(p.Len) {
			state[p.First+i] = int64(value)
		}
	}
	s.load(state)
}

// beginRound starts from a random state.
func (s *search) beginRound() {
	s.round++
	s.restart()
	s.observe(Event{Happening: Started})
}

// experiment runs moves whose states are no part of the search.
func (s *search) experiment(run func()) {
	observe, tries := s.Observe, s.tries
	s.experimenting, s.Observe = true, nil
	run()
	s.experimenting, s.Observe, s.tries = false, observe, tries
}

// observe reports a step that ended in the current state.
func (s *search) observe(event Event) {
	if s.Observe != nil {
		event.Round, event.Step, event.State, event.Score = s.round, s.tries, s.state, s.score
		s.Observe(event)
	}
}

// check looks for cancellation, and passes on news.
func (s *search) check() {
	if s.err = s.ctx.Err(); s.experimenting {
		return
	}
	if s.Progress != nil {
		s.Progress(s.tries)
	}
	if work := s.work(); work >= s.nextNews && s.solved() {
		s.nextNews = work + min(3*work, budget/newsInABudget)
		s.announce()
	}
}

func (s *search) announce() {
	if s.Improved != nil && s.solved() && (s.announced == nil || s.bestScore.Cost < *s.announced) {
		s.announced = new(s.bestScore.Cost)
		s.Improved(s.bestScore.Cost)
	}
}
