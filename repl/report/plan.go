package report

import (
	"fmt"
	"time"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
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
		p.indented("", "", good, r.headline())
		r.Route.write(p)
		p.skip()
		r.writeOverestimate(p)
	case search.None:
		p.indented("", "", bad, "No plan: no state that can be reached is a goal.")
		if len(r.Unused) > 0 {
			p.say(listed(mapped(r.Unused, func(name string) string { return "`" + name + "`" }), "and") + " never applied.")
		}
	case search.Cutoff:
		p.indented("", "", notice, "Cut off: there is no plan of at most "+value.Plural(r.Options.Limit, "action")+", but there may be a longer one.")
	default:
		p.indented("", "", notice, "Unknown: the search stopped before it found a plan.")
	}
	p.indented("", "", faint, r.effort())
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
	case r.Options.Weight > 1 && r.Overestimate == nil:
		return plan + ". It costs at most " + figure(r.Options.Weight) + " times the least, if `" + r.Heuristic + "` never overestimates."
	}
	return plan + ". There may be a cheaper one."
}

func (r *Planned) writeOverestimate(p *printer) {
	if over := r.Overestimate; over != nil {
		where := "at the start"
		if over.Step > 0 {
			where = "after action " + whole(over.Step)
		}
		p.indented("", "", notice, fmt.Sprintf("`%s` overestimates: %s it says %s, and the rest of this plan costs %s.",
			r.Heuristic, where, figure(over.Estimate), figure(over.Cost)))
	}
}

func (r *Planned) effort() string {
	text := string(r.Options.Algorithm) + " expanded " + value.Plural(r.Expanded, "state")
	if r.Reopened > 0 {
		text += ", reopened " + whole(r.Reopened)
	}
	return text + " and held at most " + whole(r.PeakFrontier) + " in its frontier."
}

// Compared is the answer to `compare` for a problem.
type Compared struct{ Runs []ComparedRun }

// ComparedRun is one algorithm's part in a comparison.
type ComparedRun struct {
	Label string
	*Planned
	Time time.Duration
}

func (Compared) Query() string { return "compare" }

func (r Compared) Record() *value.Map {
	return record("runs", value.ListOf(r.Runs, func(run ComparedRun) value.Value {
		return value.Record(
			field("algorithm", value.Text(run.Label)), field("status", value.Text(run.Status)), field("actions", run.Route.actions()),
			field("cost", run.costRecord()), field("expanded", value.Int(run.Expanded)), field("frontier", value.Int(run.PeakFrontier)),
			field("seconds", value.Real(run.Time.Seconds())), field("guarantee", value.Text(run.Guarantee)))
	}))
}

func (r Compared) write(p *printer) {
	rows := [][]string{{"algorithm", "actions", "cost", "expanded", "peak frontier", "seconds", "guarantee"}}
	for _, run := range r.Runs {
		actions, cost, verdict := "-", "-", string(run.Guarantee)
		switch run.Status {
		case search.Found:
			actions, cost = whole(len(run.Route.Legs)), figure(run.Route.cost())
		case search.None:
			verdict = "(there is no plan)"
		case search.Cutoff:
			verdict = "(cut off)"
		default:
			verdict = "(stopped)"
		}
		if run.Overestimate != nil {
			verdict += " (`" + run.Heuristic + "` overestimates)"
		}
		rows = append(rows, []string{run.Label, actions, cost, whole(run.Expanded), whole(run.PeakFrontier), fmt.Sprintf("%.3f", run.Time.Seconds()), verdict})
	}
	workingPart{rows: rows, headed: true}.writeTable(p)
}

// PlanReason is the answer to `why` about an action of a plan.
type PlanReason struct {
	Step   int // from 1
	Chosen Route
	// Other is the best route with another action at that step. It is nil if there is none to take.
	Other *Route
	// Reaches is false if no plan goes that way, and Other then ends with the step.
	Reaches bool
	// RunnerUp is true if Other is the best of all the other actions, not one that was asked about.
	RunnerUp bool
	// Heuristic is set if Other is the cheapest only provided that it is admissible.
	Heuristic string
}

func (*PlanReason) Query() string { return "why" }

func (r *PlanReason) Record() *value.Map {
	line := func(route Route, cost value.Value) value.Value {
		return value.Record(field("actions", route.actions()), field("value", cost))
	}
	other := value.Value(value.Null{})
	if r.Reaches {
		other = line(*r.Other, machine.Number(r.Other.cost()))
	} else if r.Other != nil {
		other = line(*r.Other, value.Null{})
	}
	return value.Record(field("chosen", line(r.Chosen, machine.Number(r.Chosen.cost()))), field("other", other), field("terms", value.List{}))
}

func (r *PlanReason) films() []Film {
	if !r.Reaches {
		return nil
	}
	return append(r.Chosen.films("The plan"), r.Other.films("The other way")...)
}

func (r *PlanReason) write(p *printer) {
	chosen, step := r.Chosen.Legs[r.Step-1].Says, "step "+whole(r.Step)
	switch {
	case r.Other == nil:
		p.indented("", "", good, "At "+step+", "+chosen+" is the only action there is.")
	case !r.Reaches && r.RunnerUp:
		p.indented("", "", good, "At "+step+", "+chosen+" is the only action after which a goal can be reached.")
	case !r.Reaches:
		p.indented("", "", good, "After "+r.Other.Legs[r.Step-1].Says+" at "+step+", no goal can be reached.")
	default:
		r.writeVerdict(p, chosen, step)
		r.writeLines(p)
		if r.Heuristic != "" {
			p.indented("", "", faint, "The other way is the cheapest of its kind if `"+r.Heuristic+"` never overestimates.")
		}
	}
}

func (r *PlanReason) writeVerdict(p *printer, chosen, step string) {
	other, ours, theirs := r.Other.Legs[r.Step-1].Says, r.Chosen.cost(), r.Other.cost()
	if r.RunnerUp {
		other = "the best other action, " + other + ","
	}
	opening := "With " + chosen + " at " + step + " the plan costs " + figure(ours) + ". With " + other + " it "
	switch {
	case figure(theirs) == figure(ours):
		p.indented("", "", notice, opening+"can cost the same; the search met this one first.")
	case theirs > ours:
		p.indented("", "", good, opening+"costs at least "+figure(theirs)+".")
	default:
		p.indented("", "", notice, opening+"can cost "+figure(theirs)+": the search did not find the cheapest.")
	}
}

// writeLines sets the routes side by side from the step at which they part.
func (r *PlanReason) writeLines(p *printer) {
	rows, totals := [][]string{{"", "the plan", "total", "the other way", "total"}}, [2]float64{}
	for i := range max(len(r.Chosen.Legs), len(r.Other.Legs)) {
		row := []string{whole(i + 1), "", "", "", ""}
		for k, legs := range [][]Leg{r.Chosen.Legs, r.Other.Legs} {
			if i < len(legs) {
				totals[k] += legs[i].Cost
				row[1+2*k], row[2+2*k] = legs[i].Says, figure(totals[k])
			}
		}
		if i >= r.Step-1 && len(rows) <= mostLegs {
			rows = append(rows, row)
		} else if len(rows) == mostLegs+1 {
			rows = append(rows, []string{"⋮"})
		}
	}
	workingPart{rows: rows, headed: true}.writeTable(p)
}

// Improved is the answer to `improve`.
type Improved struct {
	Route        Route
	Start, Value float64
	State        *value.Map
	Terms        []machine.Term // of Value
}

func (*Improved) Query() string { return "improve" }

func (r *Improved) Record() *value.Map {
	return value.Record(field("actions", r.Route.actions()), field("value", machine.Number(r.Value)), field("state", r.State))
}

func (r *Improved) films() []Film { return r.Route.films("") }

func (r *Improved) write(p *printer) {
	if n := len(r.Route.Legs); n == 0 {
		p.indented("", "", notice, "Nothing better than the start was found. It is judged "+figure(r.Value)+".")
	} else {
		p.indented("", "", good, "The judgment goes from "+figure(r.Start)+" to "+figure(r.Value)+" in "+value.Plural(n, "action")+". There may be a better state.")
		p.say("Actions: " + r.Route.inWords())
	}
	if r.Route.Views == nil {
		p.say("State: " + r.Route.End)
	} else if p.page == nil {
		p.pictures(r.Route.Views[len(r.Route.Legs)])
	}
	if len(r.Terms) > 1 {
		rows := mapped(r.Terms, func(t machine.Term) []string { return []string{t.Text, figure(t.Value)} })
		workingPart{rows: append([][]string{{"term", "value"}}, rows...), headed: true}.writeTable(p)
	}
}
