package session

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/internal/explanations"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// mostRules and mostChanges are as many as a reader takes in at a glance, and mostClues as many as anyone would solve by hand.
const mostRules, mostChanges, mostClues = 12, 6, 200

// Outline says what the model is about, and what its first file asks of it.
func (s *Session) Outline() result.Outline {
	outline := result.Outline{About: s.about(), HasUnknowns: len(s.evaluator.Model.Shown()) > 0}
	outline.IsPuzzle = len(s.evaluator.Views()) > 0 && explanations.Fillable(s.evaluator.Model, s.describe.Views())
	for _, unit := range s.evaluator.Model.Units {
		// A module draws its clues on the board.
		if unit.Kind == model.Clue && !s.files.Standard(unit.At.File) && len(outline.Clues) < mostClues {
			outline.Clues = append(outline.Clues, unit.Text)
		}
	}
	offer := func(game result.Game) {
		if !slices.ContainsFunc(outline.Games, func(other result.Game) bool { return other.Subject == game.Subject }) {
			outline.Games = append(outline.Games, game)
		}
	}
	for _, q := range ownStatements[*syntax.Query](s) {
		switch {
		case q.Verb == syntax.Minimize, q.Verb == syntax.Maximize:
			outline.Objective = q.Source()
		case q.Verb == syntax.Play && len(q.Using) > 0:
			offer(result.Game{Subject: q.Subject.Where().Source(), Using: q.Using[0].Source()})
		case q.Verb == syntax.Play, q.Verb == syntax.Best, q.Verb == syntax.Rank:
			offer(result.Game{Subject: q.Subject.Where().Source()})
		}
	}
	for _, name := range s.Names() {
		if b := s.resolver.Lookup(name); b != nil {
			if declared, ok := b.Declaration.(*syntax.Machine); ok && declared.Game && len(declared.Params) == 0 {
				offer(result.Game{Subject: name})
			}
		}
	}
	for _, use := range ownStatements[*syntax.Use](s) {
		if use.Standard != "" {
			outline.Modules = append(outline.Modules, use.Standard)
		}
	}
	return outline
}

// ownStatements lists those of one type at the top level of the first file.
func ownStatements[T syntax.Statement](s *Session) (found []T) {
	if s.first != nil {
		for _, statement := range s.first.Statements {
			if one, ok := statement.(T); ok {
				found = append(found, one)
			}
		}
	}
	return found
}

func (s *Session) about() result.About {
	about := result.About{Rules: s.rules()}
	if s.first == nil || strings.IndexAny(s.firstName, "<-") == 0 {
		return about
	}
	name := filepath.Base(s.firstName)
	about.Title = prose.Capitalised(strings.ReplaceAll(strings.TrimSuffix(name, filepath.Ext(name)), "_", " "))
	header := prose.HeaderOf(s.first.Source.Text)
	about.Title, about.Story = cmp.Or(header.Title, about.Title), header.Paragraphs
	return about
}

// rules has a line for each standard puzzle or game that the model uses, and for each of its own `rule` statements.
func (s *Session) rules() (rules []string) {
	for _, use := range ownStatements[*syntax.Use](s) {
		if use.Standard != "" && use.Module != nil && slices.ContainsFunc(use.Module.Statements, isPlayed) {
			paragraphs := prose.HeaderOf(use.Module.Source.Text).Paragraphs
			rules = append(rules, paragraphs[:min(1, len(paragraphs))]...)
		}
	}
	var firsts []*model.Unit
	counts := map[source.Span]int{}
	for _, unit := range s.evaluator.Model.Units {
		if unit.Kind == model.Rule && !s.files.Standard(unit.At.File) {
			if counts[unit.At]++; counts[unit.At] == 1 {
				firsts = append(firsts, unit)
			}
		}
	}
	for _, unit := range firsts {
		text := unit.Text
		if more := counts[unit.At] - 1; more > 0 {
			text += " (and " + prose.Whole(more) + " more like it)"
		}
		rules = append(rules, text)
	}
	if len(rules) > mostRules {
		return append(rules[:mostRules], "and "+prose.Whole(len(rules)-mostRules)+" more")
	}
	return rules
}

// isPlayed tells a module that is a puzzle or a game from one that only helps to write them.
func isPlayed(statement syntax.Statement) bool {
	switch statement.(type) {
	case *syntax.View, *syntax.Machine:
		return true
	}
	return false
}

// question introduces a query's answer on a page.
func (s *Session) question(q *syntax.Query) result.Question {
	asked, units := result.Question{Text: string(q.Verb)}, slices.Clip(s.evaluator.Model.Statements())
	if q.File != nil {
		asked.Text = q.Source()
	}
	if s.questioned == nil {
		asked.About = new(s.about())
	} else {
		asked.Added, asked.Removed = s.beyond(units, *s.questioned), s.beyond(*s.questioned, units)
	}
	s.questioned = &units
	return asked
}

// beyond cites the units that are not among the others. Both lists are in the order in which they were made.
func (s *Session) beyond(units, others []*model.Unit) (some result.Some) {
	if len(units) == 0 || len(others) > 0 && &units[0] == &others[0] {
		units, others = units[min(len(units), len(others)):], nil
	}
	known := map[*model.Unit]bool{}
	for _, unit := range others {
		known[unit] = true
	}
	for _, unit := range units {
		if known[unit] {
			continue
		}
		if some.Count++; some.Count <= mostChanges {
			use, _ := s.describe.Cite(unit) // a `says` that fails leaves the source, and must not cost the answer
			some.Uses = append(some.Uses, use)
		}
	}
	return some
}

// Form lists the unknowns with their values.
func (s *Session) Form(ctx context.Context) ([]result.Field, error) {
	s.evaluator.Begin(ctx, source.Span{}) // wording a fact runs its `says`
	return s.describe.Form()
}

// Sheet is the model as a puzzle to fill in.
func (s *Session) Sheet() *result.Sheet {
	return explanations.Sheet(s.evaluator.Model, s.describe.Views())
}

// Known is what the given facts and the entries do to the pictures of the Sheet.
func (s *Session) Known() []result.Change {
	return explanations.Known(s.evaluator.Model, s.describe.Views())
}
