package render

import (
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

// howToTake follows a hint, which changes nothing by itself.
func (p *printer) howToTake(steps []*result.Step) {
	last := steps[len(steps)-1]
	if last.Routine {
		p.say("Nothing more follows but bookkeeping.")
		return
	}
	if entry := strings.Join(lists.Map(last.Findings, func(fact result.Fact) string { return fact.Source }), " and "); entry != "" && len(entry) <= longestEntry {
		p.Suggest("To take this step: tell " + entry)
	}
}

func (p *printer) nudge(r *result.Nudge) {
	if len(r.Wrong) > 0 {
		p.wrongEntries(r.Wrong)
		p.sayIn(result.Faint, "`hint` shows why.")
		return
	}
	p.Pictures(r.Position)
	p.Skip()
	switch {
	case r.Look != "":
		p.say(prose.Ended("Look at " + r.Look))
	case len(r.Uses) > 0:
		p.say("Look at " + byCount(r.Uses, "this:", "these together:"))
		p.uses(r.Uses)
	default:
		p.say("Nothing more follows, apart from any bookkeeping.")
		return
	}
	switch {
	case !r.How:
		p.sayIn(result.Faint, "`hint how` says more, and `hint` shows the step.")
		return
	case r.Technique != "":
		p.say(strings.TrimSuffix(prose.Capitalised(r.Technique)+": "+r.Idea, ": "))
	case r.Idea != "":
		p.say(r.Idea)
	case len(r.Facts) > 0:
		p.say(prose.Ended("Bear in mind that " + wording.Told(r.Facts)))
	case len(r.Uses) > 0:
		p.say("Nothing else needs to be known.")
	default:
		p.say("Try each of its values in turn.")
	}
	p.sayIn(result.Faint, "`hint` shows the step.")
}

func (p *printer) wrongEntries(wrong []result.Use) {
	p.sayIn(result.Bad, "There is no solution "+byCount(wrong, "with this entry:", "until these entries are taken back:"))
	p.uses(wrong)
}

// whyWrong follows a list of wrong entries.
func (p *printer) whyWrong(r *result.Explanation) {
	p.Skip()
	p.say(prose.Ended("Suppose that " + wording.Statement(r.Wrong[0])))
	if p.Steps(r); !r.Steps[len(r.Steps)-1].Contradiction {
		p.say("That is the first step of a long proof; `explain` shows the whole way to the contradiction.")
	}
	p.Suggest("To take " + byCount(r.Wrong, "it", "them") + " back: retract it.drop")
}

func byCount[T any](uses []T, one, several string) string {
	if len(uses) == 1 {
		return one
	}
	return several
}
