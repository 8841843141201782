package render

import (
	"fmt"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) supposed(r *result.Supposed) {
	switch a := r.Alternative; {
	case r.Refusal != nil && r.Refusal.Verdict.Answer == result.Inconsistent:
		p.sayIn(result.Bad, "There is no solution at all. This is why:")
		p.Steps(r.Refusal)
	case r.Refusal != nil:
		p.sayIn(result.Bad, "It cannot be that "+prose.Ended(r.Claim.Words))
		p.grounds(r.Refusal.Verdict, len(r.Refusal.Steps) > 0)
		p.Steps(r.Refusal)
	case a == nil:
		p.sayIn(result.Notice, "No solution was found in which "+r.Claim.Words+", but there may be one.")
	case len(a.Changes) == 0:
		p.say("Nothing has to change: in the last solution, " + prose.Ended(r.Claim.Words))
		p.doubt(r.Proved, a)
	default:
		p.alternative("If "+r.Claim.Words+", ", a, r.Proved)
	}
}

// alternative says what it costs, then which wishes that touches, and then what to change.
func (p *printer) alternative(lead string, a *result.Alternative, proved bool) {
	p.say(prose.Capitalised(lead + price(a, proved) + "."))
	if len(a.Breaks) > 0 {
		p.say("It breaks:")
		p.wishes(a.Breaks)
	}
	if len(a.Frees) > 0 {
		p.say("It grants:")
		p.wishes(a.Frees)
	}
	p.say("It takes " + value.Plural(len(a.Changes), "change") + pick(a.Nearest || !proved, ":", ", though fewer may do:"))
	for _, change := range a.Changes[:min(len(a.Changes), shownChanges)] {
		p.indented("  - ", "    ", result.Plain, change.Words+pick(change.Was == "", "", " "+prose.Glued("(was "+change.Was+")")))
	}
	if more := len(a.Changes) - shownChanges; more > 0 {
		p.indented("    ", "    ", result.Faint, "and "+prose.Whole(more)+" more; `it.changes` has them all.")
	}
	p.Illustrate("", a.Compared)
	p.doubt(proved, a)
}

func (p *printer) doubt(proved bool, a *result.Alternative) {
	if !proved {
		p.proved(nil, false, a.Score)
	}
}

// price says how the measures move.
func price(a *result.Alternative, proved bool) string {
	var moves []string
	for i, m := range a.Score {
		if before := a.Before[i].Value; m.Value != before {
			moves = append(moves, fmt.Sprintf("%s %s by %d, from %d to %d", m.Name, pick(m.Value > before, "rises", "falls"), max(m.Value-before, before-m.Value), before, m.Value))
		}
	}
	switch {
	case len(a.Score) == 0:
		return "there is still a solution"
	case len(moves) == 0:
		return "another solution is just as good"
	}
	return pick(proved, "at best ", "in the best solution found, ") + strings.Join(moves, "; ")
}
