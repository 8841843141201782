package render

import (
	"fmt"
	"strings"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// HeuristicAudit is the answer to `audit` for a heuristic.
type HeuristicAudit struct {
	search.Verdict
	Machine   *machine.Machine
	Heuristic string
	Others    []string // the problem's other heuristics
	// The routes of the counterexamples that the verdict has.
	ToExcess, FromExcess, ToInconsistency Route
}

func (*HeuristicAudit) Query() string { return "audit" }

func (r *HeuristicAudit) Record() *value.Map {
	return value.Record(
		field("admissible", value.Bool(r.Excess == nil)), field("consistent", value.Bool(r.Inconsistency == nil)),
		field("start", machine.Number(r.AtStart)))
}

func (r *HeuristicAudit) write(p *printer) {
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
		r.writeExcess(p)
	}
	if r.Inconsistency != nil {
		r.writeInconsistency(p)
	}
	note := "It says " + figure(r.AtStart) + " at the start. All " + value.Plural(r.States, "state") + " that a search can reach were checked."
	if len(r.Others) > 0 {
		note += " For another heuristic add `using " + r.Others[0] + "`."
	}
	p.sayIn(result.Faint, note)
}

// whereabouts names the state at the end of a route.
func (r Route) whereabouts() string {
	if len(r.Legs) == 0 {
		return "at the start"
	}
	return "after " + r.inWords()
}

func (r *HeuristicAudit) writeExcess(p *printer) {
	truth := "that is a goal"
	if len(r.FromExcess.Legs) > 0 {
		truth = "a goal can be reached for " + figure(r.FromExcess.cost()) + ", by " + r.FromExcess.inWords()
	}
	p.indented("  ", "    ", result.Plain, fmt.Sprintf("Not admissible: %s it says %s, but %s.", r.ToExcess.whereabouts(), figure(r.Excess.Estimate), truth))
	r.writeInequality(p, r.Excess.From.States[:1], "%s = "+figure(r.Excess.Estimate)+" > "+figure(r.FromExcess.cost()))
	if views := r.ToExcess.Views; views != nil {
		p.Pictures(views[len(views)-1])
		p.Skip()
	}
}

func (r *HeuristicAudit) writeInconsistency(p *printer) {
	flaw, route := r.Inconsistency, r.ToInconsistency
	text := fmt.Sprintf("%s it says %s, though that is a goal", route.whereabouts(), figure(flaw.After))
	if last := len(route.Legs) - 1; !flaw.AtGoal {
		text = fmt.Sprintf("%s it says %s; %s costs %s, and then it says %s", Route{Legs: route.Legs[:last]}.whereabouts(),
			figure(flaw.Before), route.Legs[last].Says, figure(route.Legs[last].Cost), figure(flaw.After))
	}
	p.indented("  ", "    ", result.Plain, "Not consistent: "+text+".")
	if last := len(route.Legs) - 1; !flaw.AtGoal {
		cost := figure(route.Legs[last].Cost)
		r.writeInequality(p, flaw.Path.States[last:], "%s = "+figure(flaw.Before)+" > "+cost+" + %s = "+cost+" + "+figure(flaw.After))
	}
}

// writeInequality puts h of each state into a format, if states have short names.
func (r *HeuristicAudit) writeInequality(p *printer, states []search.State, format string) {
	if names := newStateNames(r.Machine); names.numbers == nil {
		p.indented("    ", "    ", result.Plain, fmt.Sprintf(format, lists.Map(states, func(state search.State) any {
			if strings.HasPrefix(names.Shape(), "(") {
				return "h" + names.name(state)
			}
			return "h(" + names.name(state) + ")"
		})...))
	}
}
