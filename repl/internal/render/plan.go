package render

import (
	"fmt"
	"strings"

	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

func (p *printer) planned(r *result.Planned) {
	switch r.Status {
	case result.PlanFound:
		p.sayIn(result.Good, planHeadline(r))
		p.route(r.Route)
		p.Skip()
		p.overestimate(r)
	case result.NoPlan:
		p.sayIn(result.Bad, "No plan: no state that can be reached is a goal.")
		if len(r.Unused) > 0 {
			p.say(prose.Listed(lists.Map(r.Unused, func(name string) string { return "`" + name + "`" }), "and") + " never applied.")
		}
	case result.PlanCutoff:
		p.sayIn(result.Notice, "Cut off: there is no plan of at most "+value.Plural(r.Limit, "action")+", but there may be a longer one.")
	default:
		p.sayIn(result.Notice, "Unknown: the search stopped before it found a plan.")
	}
	p.sayIn(result.Faint, planEffort(r))
}

func planHeadline(r *result.Planned) string {
	if len(r.Route.Legs) == 0 {
		return "The start is a goal already."
	}
	plan := "A plan of " + value.Plural(len(r.Route.Legs), "action")
	if priced(r.Route) {
		plan += " that costs " + prose.Figure(r.Route.Cost())
	}
	switch {
	case r.Guarantee == result.Cheapest:
		return plan + ". None is cheaper."
	case r.Guarantee == result.CheapestIfAdmissible:
		return plan + ". None is cheaper, if `" + r.Heuristic + "` never overestimates."
	case r.Shortest:
		return plan + ". None is shorter, but one may be cheaper."
	case r.Within > 0:
		return plan + ". It costs at most " + prose.Figure(r.Within) + " times the least, if `" + r.Heuristic + "` never overestimates."
	}
	return plan + ". There may be a cheaper one."
}

func (p *printer) overestimate(r *result.Planned) {
	if over := r.Overestimate; over != nil {
		where := "at the start"
		if over.Step > 0 {
			where = "after action " + prose.Whole(over.Step)
		}
		p.sayIn(result.Notice, fmt.Sprintf("`%s` overestimates: %s it says %s, and the rest of this plan costs %s.",
			r.Heuristic, where, prose.Figure(over.Estimate), prose.Figure(over.Cost)))
	}
}

func planEffort(r *result.Planned) string {
	text := r.Algorithm + " expanded " + value.Plural(r.Expanded, "state")
	if r.Reopened > 0 {
		text += ", reopened " + prose.Whole(r.Reopened)
	}
	return text + " and held at most " + prose.Whole(r.PeakFrontier) + " in its frontier."
}

func (p *printer) searchTrace(t *result.SearchTrace) {
	p.say(t.Introduction)
	p.Skip()
	for i, step := range t.Steps {
		if step.Round != "" {
			p.Skip()
			p.sayIn(result.Strong, step.Round)
		}
		p.indented(fmt.Sprintf("%2d. ", i+1), "    ", result.Plain, step.Headline)
		for _, line := range step.Lines {
			p.indented(fmt.Sprintf("    %-10s", line[0]+":"), strings.Repeat(" ", 14), result.Plain, line[1])
		}
	}
	if t.Cut {
		p.sayIn(result.Faint, "… The trace is cut after "+value.Plural(len(t.Steps), "step")+"; the search went on.")
	}
}

func (p *printer) plansCompared(r result.PlansCompared) {
	rows := [][]string{{"algorithm", "actions", "cost", "expanded", "peak frontier", "seconds", "guarantee"}}
	for _, run := range r.Runs {
		actions, cost, verdict := "-", "-", string(run.Guarantee)
		switch run.Status {
		case result.PlanFound:
			actions, cost = prose.Whole(len(run.Route.Legs)), prose.Figure(run.Route.Cost())
		case result.NoPlan:
			verdict = "(there is no plan)"
		case result.PlanCutoff:
			verdict = "(cut off)"
		default:
			verdict = "(stopped)"
		}
		if run.Overestimate != nil || run.Beaten {
			verdict += " (`" + run.Heuristic + "` overestimates)"
		}
		rows = append(rows, []string{run.Label, actions, cost, prose.Whole(run.Expanded), prose.Whole(run.PeakFrontier), fmt.Sprintf("%.3f", run.Time.Seconds()), verdict})
	}
	p.table(rows)
}

func (p *printer) improved(r *result.Improved) {
	if n := len(r.Route.Legs); n == 0 {
		p.sayIn(result.Notice, "Nothing better than the start was found. It is judged "+prose.Figure(r.Value)+".")
	} else {
		p.sayIn(result.Good, "The judgment goes from "+prose.Figure(r.Start)+" to "+prose.Figure(r.Value)+" in "+value.Plural(n, "action")+". There may be a better state.")
		p.say("Actions: " + routeInWords(r.Route))
	}
	if r.Route.Views == nil {
		p.say("State: " + r.Route.End)
	} else {
		p.Pictures(r.Route.Views[len(r.Route.Legs)])
	}
	if len(r.Terms) > 1 {
		rows := lists.Map(r.Terms, func(t result.Term) []string { return []string{t.Text, prose.Figure(t.Value)} })
		p.table(append([][]string{{"term", "value"}}, rows...))
	}
}
