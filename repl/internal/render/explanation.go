package render

import (
	"fmt"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) explanation(r *result.Explanation) {
	if r.Verdict != nil {
		p.verdict(r.Verdict, len(r.Steps) > 0)
	}
	if r.Supposing != "" {
		p.say(prose.Ended("Suppose that " + r.Supposing))
	}
	if len(r.Wrong) > 0 {
		p.wrongEntries(r.Wrong)
		p.whyWrong(r)
		return
	}
	p.steps(r)
	switch {
	case r.Verdict != nil:
	case r.Unfinished:
		p.sayIn(result.Notice, "Stopped after "+value.Plural(len(r.Steps), "step")+"; more may follow.")
	case r.Asked != "":
		if len(r.Steps) == 0 || r.Steps[len(r.Steps)-1].Technique != r.Asked {
			p.say("There is no use for “" + r.Asked + "” here.")
		}
	case len(r.Steps) == 0 && len(r.Cut) > 0:
	case len(r.Steps) == 0:
		p.say("Nothing more follows from what is known.")
	case (r.Argued || r.Verb == "explain") && r.Steps[len(r.Steps)-1].Contradiction:
		p.sayIn(result.Bad, "So there is no solution. `repair` says what to change.")
	case r.Verb == "explain":
		p.difficulty(r)
	case r.Hopeless:
		p.sayIn(result.Bad, "There is no solution; `explain` shows the whole way to the contradiction.")
	case r.Undecided:
		p.sayIn(result.Notice, "It takes a longer search to know whether there is a solution; `solve` makes it.")
	default:
		p.howToTake(r.Steps)
	}
	for _, name := range r.Cut {
		p.sayIn(result.Notice, "The steps for what the data settles about `"+name+"` are left out; `why` gives those for any one fact.")
	}
}

// steps says what rates are good for, if the first step has any.
func (p *printer) steps(r *result.Explanation) {
	if p.Steps(r); len(r.Steps) > 0 && r.Steps[0].Pricing != nil && len(r.Steps[0].Pricing.Rates) > 0 {
		p.sayIn(result.Faint, "The rates show what to change: if one of those figures gives way by 1, the bound moves by its rate.")
	}
}

func (p *printer) difficulty(r *result.Explanation) {
	d := r.Difficulty()
	const usualTop, mostNamed = 10, 2
	scale := " of about"
	if d.Rating > usualTop {
		scale = ", where few puzzles pass"
	}
	text := fmt.Sprintf("Difficulty: %s, rated %.1f%s %d.", d.Level, d.Rating, scale, usualTop)
	switch uses := lists.Map(d.Techniques, timesUsed); {
	case len(uses) > mostNamed && r.Folds():
		text += " Hardest: " + strings.Join(uses[:mostNamed], "; ") + "."
	case len(uses) > 0:
		text += " It needs " + prose.Listed(uses, "and") + "."
	case d.Hardest != nil:
		text += " The hardest step is number " + d.Hardest.Number + "."
	}
	p.say(text)
}

func timesUsed(t result.Tally) string {
	switch t.Steps {
	case 1:
		return t.Technique + " once"
	case 2:
		return t.Technique + " twice"
	}
	return t.Technique + " " + value.Plural(t.Steps, "time")
}

func (p *printer) verdict(v *result.Verdict, stepsFollow bool) {
	switch v.Answer {
	case result.Unknown:
		p.sayIn(result.Notice, "That does not follow.")
		p.example("Here is a solution in which "+v.Claim.Denial+":", v.Counterexample)
		return
	case result.Inconsistent:
		p.sayIn(result.Bad, "There is no solution, so anything follows. This is why there is none:")
		return
	}
	p.claim(v.Claim, v.Answer)
	p.grounds(v, stepsFollow)
}

// grounds says what settles a verdict that has no steps.
func (p *printer) grounds(v *result.Verdict, stepsFollow bool) {
	switch {
	case len(v.Given) > 0:
		p.say("That was given:")
		p.uses(v.Given)
	case !stepsFollow:
		p.say("That is so whatever the unknowns are.")
	}
}
