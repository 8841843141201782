package render

import (
	"fmt"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

// Planned is the answer to `plan`.
type Planned struct {
	search.Result
	Options   search.Options
	Heuristic string // "" if none was used
	Route     Route
	State     *value.Map // at the end; nil without a plan
	// Unused names the actions that never applied.
	Unused []string
}

func (*Planned) Query() string { return "plan" }

func (r *Planned) Record() *value.Map {
	state := value.Value(value.Null{})
	if r.State != nil {
		state = r.State
	}
	return value.Record(
		field("status", value.Text(r.Status)), field("actions", r.Route.actions()), field("cost", r.costRecord()),
		field("state", state), field("expanded", value.Int(r.Expanded)), field("guarantee", value.Text(r.Guarantee)))
}

func (r *Planned) costRecord() value.Value {
	if r.Status != search.Found {
		return value.Null{}
	}
	return machine.Number(r.Route.cost())
}

func (r *Planned) films() []Film { return r.Route.films("") }

func (r *Planned) write(p *printer) {
	switch r.Status {
	case search.Found:
		p.sayIn(result.Good, r.headline())
		r.Route.write(p)
		p.Skip()
		r.writeOverestimate(p)
	case search.None:
		p.sayIn(result.Bad, "No plan: no state that can be reached is a goal.")
		if len(r.Unused) > 0 {
			p.say(prose.Listed(lists.Map(r.Unused, func(name string) string { return "`" + name + "`" }), "and") + " never applied.")
		}
	case search.Cutoff:
		p.sayIn(result.Notice, "Cut off: there is no plan of at most "+value.Plural(r.Options.Limit, "action")+", but there may be a longer one.")
	default:
		p.sayIn(result.Notice, "Unknown: the search stopped before it found a plan.")
	}
	p.sayIn(result.Faint, r.effort())
}

func (r *Planned) headline() string {
	if len(r.Route.Legs) == 0 {
		return "The start is a goal already."
	}
	plan := "A plan of " + value.Plural(len(r.Route.Legs), "action")
	if r.Route.priced() {
		plan += " that costs " + figure(r.Route.cost())
	}
	switch algorithm := r.Options.Algorithm; {
	case r.Guarantee == search.Cheapest:
		return plan + ". None is cheaper."
	case r.Guarantee == search.CheapestIfAdmissible:
		return plan + ". None is cheaper, if `" + r.Heuristic + "` never overestimates."
	case algorithm == search.BreadthFirst || algorithm == search.IterativeDeepening:
		return plan + ". None is shorter, but one may be cheaper."
	case r.Options.Weight > 1 && r.Overestimate == nil && !r.Options.NoReopening:
		return plan + ". It costs at most " + figure(r.Options.Weight) + " times the least, if `" + r.Heuristic + "` never overestimates."
	}
	return plan + ". There may be a cheaper one."
}

func (r *Planned) writeOverestimate(p *printer) {
	if over := r.Overestimate; over != nil {
		where := "at the start"
		if over.Step > 0 {
			where = "after action " + prose.Whole(over.Step)
		}
		p.sayIn(result.Notice, fmt.Sprintf("`%s` overestimates: %s it says %s, and the rest of this plan costs %s.",
			r.Heuristic, where, figure(over.Estimate), figure(over.Cost)))
	}
}

func (r *Planned) effort() string {
	text := string(r.Options.Algorithm) + " expanded " + value.Plural(r.Expanded, "state")
	if r.Reopened > 0 {
		text += ", reopened " + prose.Whole(r.Reopened)
	}
	return text + " and held at most " + prose.Whole(r.PeakFrontier) + " in its frontier."
}
