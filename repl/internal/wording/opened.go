package wording

import (
	"slices"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Claim is what a step sets out to show, where its reasons are about to follow.
func Claim(s *result.Step) []Line {
	return only(prose.Capitalised(s.Technique)+": "+Told(s.Findings), nil)
}

// Aim says what a refutation sets out to show.
func Aim(s *result.Step, r result.Refutation) string {
	if !r.Supposes() {
		return "Part by part:"
	}
	if s.Contradiction {
		return prose.Ended("Suppose that " + r.Assume.Words)
	}
	return prose.Ended("To show that " + r.Shows.Words + ", suppose that " + r.Assume.Words)
}

// Likewise sums up a step's refutation if it goes through the same statements as an earlier one, and otherwise gives "".
func Likewise(s *result.Step, i int) string {
	r := s.Nested[i]
	sameUse := func(a, b result.Use) bool { return a.Text == b.Text && a.At == b.At }
	sameStep := func(a, b *result.Step) bool {
		return !a.Openable && !b.Openable && slices.EqualFunc(a.Uses, b.Uses, sameUse)
	}
	model := slices.IndexFunc(s.Nested[:i], func(earlier result.Refutation) bool { return slices.EqualFunc(earlier.Steps, r.Steps, sameStep) })
	if model < 0 || len(r.Steps) < shortestRun {
		return ""
	}
	outcome := r.Shows.Words
	if s.Contradiction {
		outcome = "it cannot be that " + r.Assume.Words
	}
	return "As in " + stepRange(s.Nested[model].Steps) + ", " + outcome + " [" + stepRange(r.Steps) + "]."
}

func stepRange(steps []*result.Step) string {
	return prose.Glued("steps " + steps[0].Number + "-" + steps[len(steps)-1].Number)
}

// Outcome ends the opening of a step.
func Outcome(s *result.Step) string {
	if !s.Nested[0].Supposes() {
		return "That is what step " + s.Number + " sums up."
	}
	if s.Contradiction {
		return "Every case fails, which is what step " + s.Number + " says."
	}
	return "That shows what step " + s.Number + " says: " + prose.Ended(Told(s.Findings))
}
