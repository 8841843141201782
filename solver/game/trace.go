package game

import "slices"

// Source says where the value of a state came from.
type Source uint8

// The sources of a value.
const (
	Searched   Source = iota // its moves
	Ended                    // the utility
	Judged                   // the judgment, or 0 for lack of one
	Remembered               // the transposition table
	Tabled                   // a Table
	Repeated                 // it stands higher on the path, and is worth 0
	Bounded                  // the bounds on the utility
)

// Step is one visit to a state below the root. Steps come parent first.
type Step[M any] struct {
	Ply         int // 1 for a first move
	Move        M
	Alpha, Beta float64 // on arrival
	Source      Source
	Mover       int // if Searched

	// Value is the state's, or with AtMost or AtLeast, a bound on it.
	Value           float64
	AtMost, AtLeast bool
	// Pruned has the state's moves that were never tried.
	Pruned []M
}

// Pass is one round of deepening.
type Pass[M any] struct {
	Depth, Nodes int
	Move         M
	Value        float64
}

// tracer keeps as many whole levels of the tree as fit, and always the first. Nil keeps nothing.
type tracer[M any] struct {
	steps         []*Step[M]
	most, deepest int
}

func newTracer[M any](most int) *tracer[M] {
	if most == 0 {
		return nil
	}
	return &tracer[M]{most: most, deepest: most}
}

func (t *tracer[M]) enter(ply int, move M, alpha, beta score) *Step[M] {
	if t == nil || ply > t.deepest {
		return nil
	}
	step := &Step[M]{Ply: ply, Move: move, Alpha: alpha.value, Beta: beta.value}
	t.steps = append(t.steps, step)
	for len(t.steps) > t.most && t.deepest > 1 {
		t.deepest--
		t.steps = slices.DeleteFunc(t.steps, func(s *Step[M]) bool { return s.Ply > t.deepest })
	}
	return step
}

func (t *tracer[M]) kept() []*Step[M] {
	if t == nil {
		return nil
	}
	return t.steps
}

func (step *Step[M]) leave(f *frame[M], s, alpha, beta score) {
	if step == nil {
		return
	}
	step.Source, step.Mover, step.Value = f.source, f.mover, s.value
	if f.source == Searched || f.source == Remembered || f.source == Bounded {
		step.AtMost, step.AtLeast = !alpha.less(s), !s.less(beta)
	}
	if f.source == Searched {
		for _, t := range f.order[f.tried:] {
			step.Pruned = append(step.Pruned, f.moves[t.place()])
		}
	}
}
