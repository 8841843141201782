package render

import (
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func planFilms(r *result.PlanReason) []Film {
	if !r.Reaches {
		return nil
	}
	return append(filmsOf(r.Chosen, "The plan"), filmsOf(*r.Other, "The other way")...)
}

func (p *printer) planReason(r *result.PlanReason) {
	chosen, step := r.Chosen.Legs[r.Step-1].Says, "step "+prose.Whole(r.Step)
	switch {
	case r.Other == nil:
		p.sayIn(result.Good, "At "+step+", "+chosen+" is the only action there is.")
	case !r.Reaches && r.RunnerUp:
		p.sayIn(result.Good, "At "+step+", "+chosen+" is the only action after which a goal can be reached.")
	case !r.Reaches:
		p.sayIn(result.Good, "After "+r.Other.Legs[r.Step-1].Says+" at "+step+", no goal can be reached.")
	default:
		p.planVerdict(r, chosen, step)
		p.routesBeside(r)
		if r.Heuristic != "" {
			p.sayIn(result.Faint, "The other way is the cheapest of its kind if `"+r.Heuristic+"` never overestimates.")
		}
	}
}

func (p *printer) planVerdict(r *result.PlanReason, chosen, step string) {
	other, ours, theirs := r.Other.Legs[r.Step-1].Says, r.Chosen.Cost(), r.Other.Cost()
	if r.RunnerUp {
		other = "the best other action, " + other + ","
	}
	opening := "With " + chosen + " at " + step + " the plan costs " + prose.Figure(ours) + ". With " + other + " it "
	switch {
	case prose.Figure(theirs) == prose.Figure(ours):
		p.sayIn(result.Notice, opening+"can cost the same; the search met this one first.")
	case theirs > ours:
		p.sayIn(result.Good, opening+"costs at least "+prose.Figure(theirs)+".")
	default:
		p.sayIn(result.Notice, opening+"can cost "+prose.Figure(theirs)+": the search did not find the cheapest.")
	}
}

// routesBeside sets the routes side by side from the step at which they part.
func (p *printer) routesBeside(r *result.PlanReason) {
	rows, totals := [][]string{{"", "the plan", "total", "the other way", "total"}}, [2]float64{}
	for i := range max(len(r.Chosen.Legs), len(r.Other.Legs)) {
		row := []string{prose.Whole(i + 1), "", "", "", ""}
		for k, legs := range [][]result.Leg{r.Chosen.Legs, r.Other.Legs} {
			if i < len(legs) {
				totals[k] += legs[i].Cost
				row[1+2*k], row[2+2*k] = legs[i].Says, prose.Figure(totals[k])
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
