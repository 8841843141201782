package render

import (
	"slices"

	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/wording"
)

func (p *printer) uses(uses []result.Use) {
	for _, use := range uses {
		p.cite("  - ", "    ", result.Strong, wording.Statement(use), use.At)
	}
}

func (p *printer) conflict(r *result.Conflict) {
	p.conflicts(r)
	switch {
	case len(r.Sets) == 0:
		p.say("There is no conflict: the model has a solution.")
	case r.Several:
		p.afterSets("conflict", r.Complete, slices.IndexFunc(r.Sets, func(set result.Clash) bool { return !set.Cheapest }))
	case !r.Sets[0].Cheapest && len(r.Uses()) > 0:
		p.sayIn(result.Notice, "A simpler conflict may exist.")
	}
}

// conflicts writes the sets that have not been written yet.
func (p *printer) conflicts(r *result.Conflict) {
	for ; p.told < len(r.Sets); p.told++ {
		p.conflictSet(p.numbered("Conflict", r.Several), r.Sets[p.told].Uses)
	}
}

func (p *printer) conflictSet(lead string, uses []result.Use) {
	if len(uses) == 0 {
		p.say(wording.BackgroundFails)
		return
	}
	p.say(lead + byCount(uses, "This cannot hold:", "These cannot all hold:"))
	p.uses(uses)
}

// numbered starts the next of several sets.
func (p *printer) numbered(noun string, several bool) string {
	if !several {
		return ""
	}
	p.Skip()
	return noun + " " + prose.Whole(p.told+1) + ". "
}

// afterSets says whether a list is whole, and from which place on, if any, its order is not proved.
func (p *printer) afterSets(noun string, complete bool, unproved int) {
	if p.Skip(); complete {
		p.say("There is no other " + noun + ".")
	}
	if unproved >= 0 {
		p.sayIn(result.Notice, "From "+noun+" "+prose.Whole(unproved+1)+" on, the order is not proved: a better one may come later.")
	}
}

func (p *printer) repair(r *result.Repair) {
	p.ways(r)
	switch {
	case len(r.Firm) > 0:
		p.say("Dropping does not help, since " + byCount(r.Firm, "a firm statement stands", "firm statements stand") + " in the way:")
		p.uses(r.Firm)
	case r.Hopeless && r.Keeping != "":
		p.say("Whatever is dropped, it cannot be that " + prose.Ended(r.Keeping))
	case r.Hopeless:
		p.say("Dropping does not help. " + wording.BackgroundFails)
	case len(r.Ways) == 0 && r.Keeping != "":
		p.say("Nothing has to go: there is a solution in which " + prose.Ended(r.Keeping))
	case len(r.Ways) == 0:
		p.say("There is nothing to repair: the model has a solution.")
	case r.Several:
		p.afterSets("repair", r.Complete, slices.IndexFunc(r.Ways, func(way result.Way) bool { return !way.Cheapest }))
	case !r.Ways[0].Cheapest:
		p.sayIn(result.Notice, "It may be possible to give up less.")
	}
	if r.Reason != nil {
		p.whyWrong(r.Reason)
	}
}

// ways writes the repairs that have not been written yet.
func (p *printer) ways(r *result.Repair) {
	for ; p.told < len(r.Ways); p.told++ {
		way, goal := r.Ways[p.told], "There is a solution"
		if r.Keeping != "" {
			goal += " in which " + r.Keeping + ","
		}
		if way.Entries {
			goal += " without " + byCount(way.Drop, "this entry:", "these entries:")
		} else {
			goal += " without " + byCount(way.Drop, "this:", "these:")
		}
		p.say(p.numbered("Repair", r.Several) + goal)
		for _, drop := range way.Drop {
			if p.uses([]result.Use{drop.Use}); drop.By > 0 || drop.Instead != "" {
				p.indented("    ", "    ", result.Good, concession(drop))
			}
		}
		if way.MaySpare && r.Several {
			p.sayIn(result.Notice, "That is enough, but it is not proved that all of it has to go.")
		}
		if cost := "That gives up a cost of " + prose.Whole(way.Cost); way.Cost > 0 && way.Cheapest && p.told == 0 {
			p.say(cost + ", the least that will do.")
		} else if way.Cost > 0 {
			p.say(cost + ".")
		}
		if p.told < drawnRepairs {
			p.Illustrate("One such solution", way.Example)
		}
		p.offerRepair(way)
	}
}

func concession(drop result.Dropped) string {
	if drop.By == 0 {
		return prose.Ended("Instead, it can be that " + drop.Instead)
	}
	text := "Its limits have to give by up to " + prose.Whole(drop.By)
	if drop.Move != nil {
		text = "It has to give by " + prose.Whole(drop.By) + ": " + prose.Whole(drop.Move.To) + " instead of " + prose.Whole(drop.Move.From)
	}
	if !drop.Least {
		text += ", though less may do"
	}
	return text + "."
}

func (p *printer) redundant(r *result.Redundant) {
	switch {
	case !r.Satisfiable:
		p.noSolution(nil)
	case len(r.Uses) == 0:
		p.say("Every clue and given is needed.")
	case len(r.Uses) == 1:
		p.say("This follows from the rest, so it is not needed:")
		p.uses(r.Uses)
	case len(r.Uses) == len(r.Together):
		p.say("These follow from the rest, so they are not needed:")
		p.uses(r.Uses)
	default:
		p.say("Each of these follows from the rest, so any one can go:")
		p.uses(r.Uses)
		p.Skip()
		p.say("They cannot all go. This much can, at once:")
		p.uses(r.Together)
	}
	if r.Ambiguous {
		p.sayIn(result.Notice, "There is more than one solution.")
	}
}
