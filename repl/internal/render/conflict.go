package render

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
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
	p.goOn(conflicts(r))
	switch {
	case len(r.Sets) == 0:
		p.say("There is no conflict: the model has a solution.")
	case r.Several:
		p.sumUp(conflicts(r), r.Complete, slices.IndexFunc(r.Sets, func(set result.Clash) bool { return !set.Cheapest }))
	case !r.Sets[0].Cheapest && len(r.Uses()) > 0:
		p.sayIn(result.Notice, "A simpler conflict may exist.")
	}
}

func conflicts(r *result.Conflict) series {
	return series{"conflict", r.Several, len(r.Sets), func(i int) listing {
		uses := r.Sets[i].Uses
		set := listing{Kinship: r.Sets[i].Kinship, items: lists.Map(uses, func(use result.Use) item { return item{Use: use} })}
		if set.lead = byCount(uses, "This cannot hold:", "These cannot all hold:"); len(uses) == 0 {
			set.lead = wording.BackgroundFails
		}
		return set
	}}
}

func (p *printer) repair(r *result.Repair) {
	p.goOn(repairs(r))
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
		p.sumUp(repairs(r), r.Complete, slices.IndexFunc(r.Ways, func(way result.Way) bool { return !way.Cheapest }))
	case !r.Ways[0].Cheapest:
		p.sayIn(result.Notice, "It may be possible to give up less.")
	}
	if r.Reason != nil {
		p.whyWrong(r.Reason)
	} else if len(r.Ways) > 0 {
		p.Suggest(toApply(r))
	}
}

func toApply(r *result.Repair) string {
	text := "To apply it: relax it.drop"
	if len(r.Ways) > 1 {
		text = "To apply the first: relax it.repairs[1]"
	}
	if kept := r.Ways[0].Kept; kept != "" {
		text += "; tell " + kept
	}
	return text
}

func repairs(r *result.Repair) series {
	return series{"repair", r.Several, len(r.Ways), func(i int) listing {
		way := r.Ways[i]
		set := listing{Kinship: way.Kinship, lead: "There is a solution", way: &way}
		if r.Keeping != "" {
			set.lead += " in which " + r.Keeping + ","
		}
		if way.Entries {
			set.lead += " without " + byCount(way.Drop, "this entry:", "these entries:")
		} else {
			set.lead += " without " + byCount(way.Drop, "this:", "these:")
		}
		set.items = lists.Map(way.Drop, func(drop result.Dropped) item { return item{drop.Use, concession(drop)} })
		if way.MaySpare && r.Several {
			set.remarks = []Sentence{{Tone: result.Notice, Text: "That is enough, but it is not proved that all of it has to go."}}
		}
		if cost := "That gives up a cost of " + prose.Whole(way.Cost); way.Cost > 0 && way.Cheapest && i == 0 {
			set.remarks = append(set.remarks, Sentence{Text: cost + ", the least that will do."})
		} else if way.Cost > 0 {
			set.remarks = append(set.remarks, Sentence{Text: cost + "."})
		}
		return set
	}}
}

// concession is the note on a dropped statement. There is none if all of it has to go.
func concession(drop result.Dropped) []string {
	switch {
	case drop.Instead != "":
		return []string{prose.Ended("Instead, it can be that " + drop.Instead)}
	case drop.Exceptions != "":
		return []string{"It needs only an exception, for instance" + where(drop.Exceptions) + "."}
	case drop.By == 0:
		return nil
	}
	text, moves := "It has to give by "+prose.Whole(drop.By), lists.Map(drop.Moves[:min(len(drop.Moves), shownMoves)], moveText)
	if !drop.Least {
		text += " at most"
	}
	switch more := len(drop.Moves) - len(moves); {
	case len(moves) == 0:
		return []string{text + "."}
	case len(moves) == 1 && drop.Moves[0].Cases == "" && drop.Moves[0].Sides == nil:
		return []string{text + ": " + moves[0] + "."}
	case len(moves) == 1:
		return []string{text + ". One way: " + moves[0] + "."}
	case more > 0:
		moves = append(moves, "and "+prose.Whole(more)+" more like these")
	}
	return append([]string{text + ". One way is to allow all of these:"}, moves...)
}

func moveText(m result.Move) string {
	from, to := prose.Whole(m.From), prose.Whole(m.To)
	text := to + " instead of " + from
	switch {
	case m.Sides != nil:
		text = m.Sides[0] + " is " + to + " while " + m.Sides[1] + " is " + from
	case m.Capacity:
		text = "room for " + to + " at once instead of " + from
	}
	if m.Cases != "" && m.Sides == nil {
		text += where(m.Cases)
	}
	switch {
	case m.Unnamed == 1:
		text += ", and likewise in another case"
	case m.Unnamed > 1:
		text += ", and likewise in " + prose.Whole(m.Unnamed) + " other cases"
	}
	return text
}

func where(cases string) string {
	return " where " + strings.ReplaceAll(cases, " = ", prose.Glued(" = "))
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
