package explanations

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
)

// knownAfter lists the givens, and what the first steps conclude. The uses of a technique that was asked for are alternatives, and add nothing.
func (x *explanation) knownAfter(steps int) []term.Formula {
	known := x.formulas(x.given)
	for _, step := range x.steps[:steps] {
		if step.found != nil && (x.answer.Asked == "" || step.Technique != x.answer.Asked) {
			known = append(known, x.formulas(step.found.Derives)...)
		}
	}
	return known
}

// drawOutcome draws what is known once all the steps are taken, if the model has a view.
func (x *explanation) drawOutcome() {
	if len(x.views) > 0 && len(x.steps) > 0 && !x.steps[len(x.steps)-1].Contradiction {
		x.answer.Outcome = describe.Draw(x.views[:1], ground.Partial(x.model.Terms, x.knownAfter(len(x.steps))))
	}
}

// drawForHint draws the position in which the last step is taken. A small model without views is drawn as tables, once they have something in them.
func (x *explanation) drawForHint(q Query) []result.Picture {
	if !q.Shown || len(x.steps) == 0 {
		return nil
	}
	steps := len(x.steps)
	if !x.steps[steps-1].Routine {
		steps--
	}
	views, known := x.views, x.knownAfter(steps)
	if len(views) == 0 && len(known) > 0 && len(x.model.Shown()) <= mostSquares {
		views = q.Describe.Views()
	}
	return drawPosition(&x.model, views, known, pencil)
}

// drawPosition draws what is known, with pencil marks. Of several pictures it leaves out those that are still blank.
func drawPosition(m *model.Model, views []ground.View, known []term.Formula, marks func(candidates []result.Square, ruledOut []int) string) []result.Picture {
	c := newCanvas(m, views)
	c.learn(lists.Map(known, func(f term.Formula) result.Fact { return result.Fact{Key: int(f)} }))
	var pictures []result.Picture
	number := 0
	for i, picture := range c.Pictures {
		changed := false
		for _, square := range picture.Squares() {
			now := c.drawn[number].Square
			if now.Open {
				now.Pencil = marks(c.Candidates[number], c.drawn[number].RuledOut)
			}
			changed, number = changed || now != *square, number+1
			if *square = now; now.Open && strings.TrimPrefix(now.Text, result.FalseMark)+now.Pencil == "" && now.Area != "" {
				square.Open, square.Text = false, " " // within borders, an empty square shows better than a question mark
			}
		}
		if changed || i == len(c.Pictures)-1 && len(pictures) == 0 {
			pictures = append(pictures, picture)
		}
	}
	return pictures
}

// pencil is marksLeft once something is ruled out. Until then the marks would say nothing.
func pencil(candidates []result.Square, ruledOut []int) string {
	if len(ruledOut) == 0 {
		return ""
	}
	return marksLeft(candidates, ruledOut)
}

func marksLeft(candidates []result.Square, ruledOut []int) string {
	var marks []string
	gap := ""
	for i, candidate := range candidates {
		if utf8.RuneCountInString(candidate.Text) > 1 {
			gap = " "
		}
		if !slices.Contains(ruledOut, i) {
			marks = append(marks, candidate.Text)
		}
	}
	return strings.Join(marks, gap)
}
