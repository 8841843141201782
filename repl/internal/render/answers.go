package render

import (
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

func (p *printer) asked(r *result.Asked) {
	switch r.Answer {
	case result.Inconsistent:
		p.sayIn(result.Bad, "Inconsistent: there is no solution, so anything follows.")
		p.say(noSolutionAdvice)
	case result.Unknown:
		p.sayIn(result.Notice, "Unknown: it holds in some solutions and fails in others.")
		p.example("Here "+r.Claim.Words+":", r.Holds)
		p.example("Here "+r.Claim.Denial+":", r.Fails)
	default:
		p.claim(r.Claim, r.Answer)
	}
}

func (p *printer) claim(c result.Claim, answer result.Answer) {
	if answer == result.Yes {
		p.sayIn(result.Good, "Yes: "+prose.Ended(c.Words))
	} else {
		p.sayIn(result.Bad, "No: "+prose.Ended(c.Denial))
	}
}

func (p *printer) example(heading string, example *result.Solution) {
	if example != nil {
		p.Skip()
		p.say(heading)
		p.Pictures(example.Pictures)
	}
}

func (p *printer) consequences(r *result.Consequences) {
	switch {
	case !r.Satisfiable:
		p.noSolution(nil)
	case len(r.Facts) == 0 && len(r.Cut) > 0:
	case len(r.Facts) == 0:
		p.say("No fact holds in every solution.")
	default:
		p.say("In every solution:")
		for _, phrase := range wording.Phrases(r.Facts) {
			p.indented("  ", "    ", result.Plain, phrase)
		}
	}
	for _, name := range r.Cut {
		p.sayIn(result.Notice, "The list is cut short, since `"+name+"` has too many facts; `ask` answers for any of them.")
	}
}

func (p *printer) refuted(r result.Refuted) {
	p.sayIn(result.Bad, "That cannot be right: there is no solution now.")
	p.say("`explain` shows why, and `:undo` takes it back.")
	if r.Choice != "" {
		p.offerToKeep(r.Choice)
	}
}
