package session

import (
	"cmp"
	"context"
	"fmt"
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
	outline := result.Outline{About: s.about(), HasUnknowns: len(s.evaluator.Model.Shown()) > 0, HasView: len(s.evaluator.Views()) > 0}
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
	for _, q := range s.ownQueries() {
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
		if b := s.resolver.Lookup(name); b != nil && b.Declaration != nil {
			if declared, ok := b.Declaration.(*syntax.Machine); ok && declared.Game {
				outline.Rules = append(outline.Rules, s.summary(declared.File)...)
				if len(declared.Params) == 0 {
					offer(result.Game{Subject: name})
				}
			}
		}
	}
	return outline
}

func (s *Session) ownQueries() (queries []*syntax.Query) {
	if s.first != nil {
		for _, statement := range s.first.Statements {
			if q, ok := statement.(*syntax.Query); ok {
				queries = append(queries, q)
			}
		}
	}
	return queries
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

// rules has a line for each `rule` statement, except that a standard module sums its own up.
func (s *Session) rules() (rules []string) {
	var firsts []*model.Unit
	counts := map[source.Span]int{}
	for _, unit := range s.evaluator.Model.Units {
		if unit.Kind == model.Rule {
			at := unit.At
			if s.files.Standard(at.File) {
				at = source.Span{File: at.File}
			}
			if counts[at]++; counts[at] == 1 {
				firsts = append(firsts, unit)
			}
		}
	}
	for _, unit := range firsts {
		switch more := counts[unit.At] - 1; {
		case s.files.Standard(unit.At.File):
			rules = append(rules, s.summary(unit.At.File)...)
		case more > 0:
			rules = append(rules, fmt.Sprintf("%s (and %s more like it)", unit.Text, prose.Whole(more)))
		default:
			rules = append(rules, unit.Text)
		}
	}
	if len(rules) > mostRules {
		return append(rules[:mostRules], fmt.Sprintf("and %s more", prose.Whole(len(rules)-mostRules)))
	}
	return rules
}

// summary gives the first paragraph of a standard module that is meant for users, and nothing for any other file.
func (s *Session) summary(file *source.File) []string {
	if !s.files.Standard(file) || strings.HasPrefix(file.Name, "<_") {
		return nil
	}
	paragraphs := prose.HeaderOf(file.Text).Paragraphs
	return paragraphs[:min(1, len(paragraphs))]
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
