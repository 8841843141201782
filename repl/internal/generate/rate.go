package generate

import (
	"context"
	"errors"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/session"
	"github.com/thus-lang/thus/repl/internal/setting"
)

var errTooHard = errors.New("a step is above the level")

// examiner is the Output of a puzzle's run. It ends the explanation at the first step that is too hard.
type examiner struct {
	ceiling    int
	solved     *result.Solved
	difficulty result.Difficulty
}

func (x *examiner) Update(r result.Result) error {
	if explanation, ok := r.(*result.Explanation); ok {
		if last := explanation.Steps[len(explanation.Steps)-1]; !last.Routine && last.Hardness() >= x.ceiling {
			return errTooHard
		}
	}
	return nil
}

func (x *examiner) Show(r result.Result) error {
	switch r := r.(type) {
	case *result.Solved:
		x.solved = r
	case *result.Explanation:
		x.difficulty = r.Difficulty()
	}
	return nil
}

// rate writes a selection down and runs it afresh. It gives nil if that is above the level.
func (s *setter) rate(ctx context.Context, draft *setting.Draft, kept setting.Selection) (*Puzzle, error) {
	written, err := draft.Write(ctx, kept)
	if err != nil {
		return nil, err
	}
	puzzle, err := s.recipe.write(ctx, s.session, written)
	if err != nil {
		return nil, err
	}
	x := &examiner{ceiling: s.Level.Ceiling()}
	afresh := session.New(session.Options{
		Output: x, RecordsOnly: true, Files: s.Options.Files, MaxGround: s.Options.MaxGround, MaxMemory: s.Options.MaxMemory, Seed: 1,
	})
	err = afresh.Run(ctx, source.NewFile("the generated puzzle", puzzle.Model+"explain\nsolve 2\n"))
	switch {
	case errors.Is(err, errTooHard):
		return nil, nil
	case err != nil:
		return nil, err
	case len(x.solved.Solutions) != 1:
		return nil, source.Errorf(draft.Puzzle.Span, "the offers leave one solution, but the puzzle that is written from them has %s; "+
			"its params must state just what those offers show, and all that was drawn at random:\n\n%s",
			[]string{"none", "one", "several"}[len(x.solved.Solutions)], puzzle.Model)
	}
	puzzle.Difficulty = x.difficulty
	return &puzzle, nil
}
