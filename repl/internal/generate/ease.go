package generate

import (
	"context"
	"slices"

	"github.com/thus-lang/thus/repl/internal/setting"
)

// ease takes a thinned selection that may be too hard, and gives one that is not, or nil. It goes back
// to the last point of the thinning that was easy enough, and from there drops only what keeps it so.
func (s *setter) ease(ctx context.Context, draft *setting.Draft, thinned setting.Selection) (setting.Selection, error) {
	accept := func(kept setting.Selection) (bool, error) { return s.isEasyEnough(ctx, draft, kept) }
	var dropped []int
	for i, kept := range thinned {
		if !kept {
			dropped = append(dropped, i)
		}
	}
	before := func(i int) setting.Selection { return slices.Concat(thinned[:i], draft.Everything()[i:]) }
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
	if easy < 0 {
		return nil, nil
	}
	eased, _, err := draft.Thin(ctx, before(dropped[easy]), setting.Thinning{First: dropped[easy], Accept: accept})
	return eased, err
}

// isEasyEnough goes by a skim where that can tell.
func (s *setter) isEasyEnough(ctx context.Context, draft *setting.Draft, kept setting.Selection) (bool, error) {
	s.progress()
	forecast, err := s.skim(ctx, draft, kept)
	if err != nil || forecast != nil {
		return err == nil && forecast.Hardest < s.Level.Ceiling(), err
	}
	puzzle, err := s.rate(ctx, draft, kept)
	return puzzle != nil, err
}
