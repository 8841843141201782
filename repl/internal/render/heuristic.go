package render

import (
	"fmt"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) heuristicAudit(r *result.HeuristicAudit) {
	name := "`" + r.Heuristic + "`"
	switch {
	case r.Inconsistency == nil:
		p.sayIn(result.Good, name+" is admissible and consistent.")
	case r.Excess == nil:
		p.sayIn(result.Notice, name+" is admissible, but not consistent.")
	default:
		p.sayIn(result.Bad, name+" is neither admissible nor consistent.")
	}
	if r.Excess != nil {
		p.excess(r.Excess)
	}
	if r.Inconsistency != nil {
		p.inconsistency(r.Inconsistency)
	}
	note := "It says " + prose.Figure(r.AtStart) + " at the start. All " + value.Plural(r.States, "state") + " that a search can reach were checked."
	if len(r.Others) > 0 {
		note += " For another heuristic add `using " + r.Others[0] + "`."
	}
	p.sayIn(result.Faint, note)
}

// whereabouts names the state at the end of a route.
func whereabouts(r result.Route) string {
	if len(r.Legs) == 0 {
		return "at the start"
	}
	return "after " + routeInWords(r)
}

func (p *printer) excess(flaw *result.Excess) {
	estimate, cost, truth := prose.Figure(flaw.Estimate), prose.Figure(flaw.From.Cost()), "that is a goal"
	if len(flaw.From.Legs) > 0 {
		truth = "a goal can be reached for " + cost + ", by " + routeInWords(flaw.From)
	}
	p.indented("  ", "    ", result.Plain, fmt.Sprintf("Not admissible: %s it says %s, but %s.", whereabouts(flaw.To), estimate, truth))
	if flaw.Name != "" {
		p.indented("    ", "    ", result.Plain, flaw.Name+" = "+estimate+" > "+cost)
	}
	if views := flaw.To.Views; views != nil {
		p.Pictures(views[len(views)-1])
		p.Skip()
	}
}

func (p *printer) inconsistency(flaw *result.Inconsistency) {
	before, after, legs := prose.Figure(flaw.Before), prose.Figure(flaw.After), flaw.Route.Legs
	if flaw.AtGoal {
		p.indented("  ", "    ", result.Plain, fmt.Sprintf("Not consistent: %s it says %s, though that is a goal.", whereabouts(flaw.Route), after))
		return
	}
	last := len(legs) - 1
	cost := prose.Figure(legs[last].Cost)
	p.indented("  ", "    ", result.Plain, fmt.Sprintf("Not consistent: %s it says %s; %s costs %s, and then it says %s.",
		whereabouts(result.Route{Legs: legs[:last]}), before, legs[last].Says, cost, after))
	if flaw.BeforeName != "" {
		p.indented("    ", "    ", result.Plain, fmt.Sprintf("%s = %s > %s + %s = %s + %s", flaw.BeforeName, before, cost, flaw.AfterName, cost, after))
	}
}
