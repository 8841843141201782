package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

func (p *printer) supposed(r *result.Supposed) {
	claim := r.Claim.Words
	if r.Facts != nil && len(wording.Phrases(r.Facts)) <= mostSupposed {
		claim = wording.Told(r.Facts)
	}
	switch a := r.Alternative; {
	case r.Refusal != nil && r.Refusal.Verdict.Answer == result.Inconsistent:
		p.sayIn(result.Bad, "There is no solution at all. This is why:")
		p.Steps(r.Refusal)
	case r.Refusal != nil:
		p.sayIn(result.Bad, "It cannot be that "+prose.Ended(claim))
		p.grounds(r.Refusal.Verdict, len(r.Refusal.Steps) > 0)
		if p.Steps(r.Refusal); len(r.Refusal.Steps) > 0 {
			p.Skip()
			p.offerToKeep(r.Source)
		}
	case a == nil:
		p.sayIn(result.Notice, "No solution was found in which "+claim+", but there may be one.")
	case r.First:
		p.say("If " + claim + ", " + pick(len(a.Score) > 0 && a.Score.Compare(a.Before) == 0, "the best solution is as good as without it", price(a, r.Proved)) + ":")
		p.Skip()
		p.Pictures(a.Solution.Pictures)
		p.Skip()
		p.broken(a.Solution)
		p.doubt(r.Proved, a)
	case len(a.Changes) == 0:
		p.say("Nothing has to change: in the last solution, " + prose.Ended(claim))
		p.doubt(r.Proved, a)
	default:
		p.alternative("If "+claim+", "+price(a, r.Proved), a, r.Proved)
		p.Suggest("To adopt this, `tell " + r.Source + "` and then `" + r.Again + "`.")
	}
}

// contrast answers `why` about something that is not forced.
func (p *printer) contrast(r *result.Contrast) {
	a, lead, other := r.Alternative, "It need not be so", "without it"
	if !r.Holds {
		lead, other = "It is not so in the last solution. It could be", "with it"
	} else if r.Denies {
		lead, other = "It could be that "+r.Claim.Denial, "with it"
	}
	switch order := a.Score.Compare(a.Before); {
	case len(a.Score) == 0:
		lead += ": there is a solution " + other
	case order == 0:
		lead += ": " + pick(r.Holds && !r.Denies, "another", "that") + " choice is just as good"
	default:
		lead += fmt.Sprintf(", %s the best %s%s is %s: %s", pick(order > 0, "but", "and"), pick(r.Proved, "", "that was found "), other, pick(order > 0, "worse", "better"), moves(a))
	}
	p.alternative(lead, a, r.Proved)
}

// alternative says what it costs, then which wishes that touches, and then what to change.
func (p *printer) alternative(cost string, a *result.Alternative, proved bool) {
	p.say(cost + ".")
	if a.Outdated {
		p.sayIn(result.Notice, "The model has changed since the last solution, and some of this may be due to that.")
	}
	if len(a.Breaks) > 0 {
		p.say("It breaks:")
		p.wishes(a.Breaks)
	}
	if len(a.Frees) > 0 {
		p.say("It grants:")
		p.wishes(a.Frees)
	}
	if len(a.Changes) == 0 {
		p.say("Only helpers have to change.")
	} else {
		p.changes(a, "It takes "+value.Plural(len(a.Changes), "change")+pick(a.Nearest, "", ", though fewer may do"))
	}
	p.doubt(proved, a)
}

// changes lists them, or marks them in the pictures if they are too many to take in.
func (p *printer) changes(a *result.Alternative, lead string) {
	if len(a.Changes) > shownChanges && a.Compared != nil {
		if pictures := a.Compared(); len(pictures) > 0 && !slices.ContainsFunc(pictures, func(picture result.Picture) bool { return picture.Chart != nil }) {
			p.say(lead + ". They are marked here, and `it.changes` lists them.")
			p.Skip()
			p.Pictures(pictures)
			p.Skip()
			return
		}
	}
	p.say(lead + ":")
	for _, change := range a.Changes[:min(len(a.Changes), shownChanges)] {
		p.indented("  - ", "    ", result.Plain, change.Words+pick(change.Was == "", "", " "+prose.Glued("(was "+change.Was+")")))
	}
	if more := len(a.Changes) - shownChanges; more > 0 {
		p.indented("    ", "    ", result.Faint, "and "+prose.Whole(more)+" more; `it.changes` has them all.")
	}
	p.Illustrate("", a.Compared)
}

func (p *printer) doubt(proved bool, a *result.Alternative) {
	if !proved {
		p.proved(nil, false, a.Score)
	}
}

// price says what an alternative costs.
func price(a *result.Alternative, proved bool) string {
	switch {
	case len(a.Score) == 0:
		return "there is still a solution"
	case a.Score.Compare(a.Before) == 0:
		return "another solution is just as good"
	}
	return pick(proved, "at best ", "in the best solution found, ") + moves(a)
}

// moves says how the measures move.
func moves(a *result.Alternative) string {
	var moves []string
	for i := range a.Score {
		if m, before := a.Score[i].Plainly(), a.Before[i].Plainly().Value; m.Value != before {
			moves = append(moves, fmt.Sprintf("%s %s by %d, from %d to %d", m.Name, pick(m.Value > before, "rises", "falls"), max(m.Value-before, before-m.Value), before, m.Value))
		}
	}
	return strings.Join(moves, "; ")
}
