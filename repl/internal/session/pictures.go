package session

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/explanations"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Pictures draws the model's own views, or else its tables. They hold the last solution if
// that is wanted and there is one, and otherwise only what is given.
func (s *Session) Pictures(solved bool) []result.Picture {
	m, views := s.evaluator.Model, s.evaluator.Views()
	if len(views) == 0 {
		views = s.describe.Views()
	}
	if solved && s.models.Solution != nil {
		return describe.Draw(views, ground.Total(m.Terms, s.models.Solution))
	}
	return explanations.Puzzle(m, views)
}
