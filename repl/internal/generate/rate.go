package generate

import (
	"context"
	"errors"
	"slices"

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

// ease takes the thinnest selection of a draft, which is too hard, and gives a puzzle that is not, or nil.
// It goes back to the last point of the thinning that was easy enough, and from there drops only what keeps it so.
func (s *setter) ease(ctx context.Context, draft *setting.Draft, thinnest setting.Selection) (eased *Puzzle, err error) {
	accept := func(kept setting.Selection) (bool, error) {
		s.progress()
		puzzle, err := s.rate(ctx, draft, kept)
		if puzzle != nil {
			eased = puzzle
		}
		return puzzle != nil, err
	}
	var dropped []int
	for i, kept := range thinnest {
		if !kept {
			dropped = append(dropped, i)
		}
	}
	before := func(i int) setting.Selection { return slices.Concat(thinnest[:i], draft.Everything()[i:]) }
	easy, hard := -1, len(dropped) // how many of those can go, and how many cannot
	for hard-easy > 1 {
		middle := (easy + hard) / 2
		switch ok, err := accept(before(dropped[middle])); {
		case err != nil:
			return nil, err
		case ok:
			easy = middle
		default:
			hard = middle
		}
	}
	if easy >= 0 {
		_, err = draft.Thin(ctx, before(dropped[easy]), dropped[easy]+1, accept)
	}
	return eased, err
}
