package render

import (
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
	if r.Satisfiable {
		p.say("There is no conflict: the model has a solution.")
		return
	}
	if p.conflictSet(r); !r.Cheapest && len(r.Uses) > 0 {
		p.sayIn(result.Notice, "A simpler conflict may exist.")
	}
}

func (p *printer) conflictSet(r *result.Conflict) {
	switch len(r.Uses) {
	case 0:
		p.say(wording.BackgroundFails)
	case 1:
		p.say("This cannot hold:")
	default:
		p.say("These cannot all hold:")
	}
	p.uses(r.Uses)
}

func (p *printer) repair(r *result.Repair) {
	switch {
	case r.Hopeless:
		p.say("Dropping does not help. " + wording.BackgroundFails)
		return
	case len(r.Drop) == 0:
		p.say("There is nothing to repair: the model has a solution.")
		return
	case r.Reason != nil:
		p.say("There is a solution without " + byCount(r.Drop, "this entry:", "these entries:"))
	default:
		p.say("There is a solution without " + byCount(r.Drop, "this:", "these:"))
	}
	p.uses(r.Drop)
	switch cost := "That gives up a cost of " + prose.Whole(r.Cost); {
	case r.Cost > 0 && r.Cheapest:
		p.say(cost + ", the least that will do.")
	case r.Cost > 0:
		p.sayIn(result.Notice, cost+"; less may do.")
	case !r.Cheapest:
		p.sayIn(result.Notice, "It may be possible to give up less.")
	}
	if r.Reason != nil {
		p.whyWrong(r.Reason)
	}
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
