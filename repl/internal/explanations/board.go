package explanations

import (
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// setting is what the steps of an explanation are drawn against.
type setting struct {
	model *model.Model
	views []ground.View
	given []result.Given
	clues []result.Use
}

func (x *explanation) newSetting(q Query) *setting {
	s := &setting{model: new(x.model), views: q.Describe.Views()}
	for _, lit := range x.given {
		fact, err := x.fact(lit)
		if err != nil {
			// A `says` that fails on a fact which no step cites must not cost the answer.
			fact.Words = fact.Source
		}
		s.given = append(s.given, result.Given{Fact: fact, By: q.Describe.Mention(x.givenBy[lit][0])})
	}
	for _, unit := range x.Units {
		if unit.Kind == model.Clue {
			s.clues = append(s.clues, q.Describe.Mention(unit))
		}
	}
	return s
}

// board draws some steps, once a page is written.
func (s *setting) board(steps []*result.Step) result.Lazy[*result.Board] {
	if s == nil || len(steps) == 0 {
		return nil
	}
	return func() *result.Board {
		c := newCanvas(s.model, s.views)
		c.Clues, c.Given = s.clues, s.given
		known := lists.Map(s.given, func(given result.Given) result.Fact { return given.Fact })
		for _, fact := range steps[0].Facts {
			if !slices.ContainsFunc(known, func(given result.Fact) bool { return given.Key == fact.Key }) {
				c.Earlier = append(c.Earlier, fact)
			}
		}
		c.Start = c.learn(append(known, c.Earlier...))
		c.drawSteps(steps)
		return c.Board
	}
}

func (c *canvas) drawSteps(steps []*result.Step) {
	for _, step := range steps {
		for _, fact := range slices.Concat(step.Facts, step.Candidates) {
			c.locate(fact.Key)
		}
		for _, link := range step.Chain {
			for _, fact := range link.Findings {
				c.locate(fact.Key)
			}
		}
		for _, use := range step.Uses {
			for _, key := range use.Keys {
				c.locate(key)
			}
		}
		// The cases are drawn first: inside them, the conclusion is not known yet.
		for _, refutation := range step.Nested {
			rewind := c.mark()
			c.Supposed[refutation.Steps[0].Number] = c.learn([]result.Fact{refutation.Assume})
			c.drawSteps(refutation.Steps)
			rewind()
		}
		c.Concluded[step.Number] = c.learn(step.Needed())
	}
}
