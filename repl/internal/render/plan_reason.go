package render

import (
	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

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
	chosen, step := r.Chosen.Legs[r.Step-1].Says, "step "+prose.Whole(r.Step)
	switch {
	case r.Other == nil:
		p.sayIn(result.Good, "At "+step+", "+chosen+" is the only action there is.")
	case !r.Reaches && r.RunnerUp:
		p.sayIn(result.Good, "At "+step+", "+chosen+" is the only action after which a goal can be reached.")
	case !r.Reaches:
		p.sayIn(result.Good, "After "+r.Other.Legs[r.Step-1].Says+" at "+step+", no goal can be reached.")
	default:
		r.writeVerdict(p, chosen, step)
		r.writeLines(p)
		if r.Heuristic != "" {
			p.sayIn(result.Faint, "The other way is the cheapest of its kind if `"+r.Heuristic+"` never overestimates.")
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
		p.sayIn(result.Notice, opening+"can cost the same; the search met this one first.")
	case theirs > ours:
		p.sayIn(result.Good, opening+"costs at least "+figure(theirs)+".")
	default:
		p.sayIn(result.Notice, opening+"can cost "+figure(theirs)+": the search did not find the cheapest.")
	}
}

// writeLines sets the routes side by side from the step at which they part.
func (r *PlanReason) writeLines(p *printer) {
	rows, totals := [][]string{{"", "the plan", "total", "the other way", "total"}}, [2]float64{}
	for i := range max(len(r.Chosen.Legs), len(r.Other.Legs)) {
		row := []string{prose.Whole(i + 1), "", "", "", ""}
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
	p.table(rows)
}
