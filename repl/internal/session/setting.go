package session

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/setting"
)

// Drafter is for setting puzzles in the model as it stands. It is nil if the model has no `puzzle`.
func (s *Session) Drafter() *setting.Drafter {
	declared := func(name string) *syntax.Name {
		if binding := s.resolver.Lookup(name); binding != nil {
			return binding.Name
		}
		return nil
	}
	if declared("puzzle") == nil {
		return nil
	}
	return &setting.Drafter{
		Evaluator: s.evaluator, Reasoner: s.reasoner, Skimmer: s.reasoner.Of(s.evaluator.Model),
		Offers: declared("offers"), Puzzle: declared("puzzle"), Solution: &s.models.Solution, Random: s.random(),
	}
}

// Settings gives the params that were set from outside, with their values.
func (s *Session) Settings() *value.Map {
	settings := value.NewMap()
	for _, name := range slices.Sorted(maps.Keys(s.params.settings)) {
		settings.Put(value.Text(name), s.params.settings[name])
	}
	return settings
}
