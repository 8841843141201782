package render

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// StepCharts draws the figures of a step by totals or about a schedule. Rates are each in a unit of their own, so no chart compares them.
func StepCharts(step *result.Step) []result.Picture {
	switch {
	case step.Balance != nil:
		return balanceChart(step.Balance)
	case step.Timing != nil:
		return timingChart(step.Timing, pick(len(step.Nested) > 0 && step.Nested[0].Supposes(), ", as that case ends", ""))
	}
	return nil
}

func pictureOf(title string, chart *result.Chart) []result.Picture {
	chart.FitAxis()
	return []result.Picture{{Title: title, Chart: chart}}
}

func bar(text string, group int, from, to int64, role result.BarRole) result.Bar {
	return result.Bar{Label: result.Label{Text: text, Group: group}, From: float64(from), To: float64(to), Role: role}
}

// balanceChart lays the needs end to end over the supplies. An empty side, or an amount below zero, leaves the step to its words.
func balanceChart(b *result.Balance) []result.Picture {
	if len(b.Needs) == 0 || len(b.Supplies) == 0 || slices.ContainsFunc(slices.Concat(b.Needs, b.Supplies), func(a result.Amount) bool { return a.Size < 0 }) {
		return nil
	}
	chart := &result.Chart{}
	side := func(heading string, amounts []result.Amount) (total int64) {
		var bars []result.Bar
		for _, amount := range amounts {
			chart.Key = append(chart.Key, amount.Of)
			bars, total = append(bars, bar(prose.Whole(amount.Size), len(chart.Key), total, total+amount.Size, "")), total+amount.Size
		}
		chart.Lanes = append(chart.Lanes, result.Lane{Heading: heading + prose.Whole(total), Bars: bars})
		return total
	}
	if need, supply := side("Needed: ", b.Needs), side("At most: ", b.Supplies); need > supply {
		chart.Stretches = []result.Bar{bar(prose.Whole(need-supply)+" too few", 0, supply, need, result.Overrun)}
	}
	return pictureOf("", chart)
}

// timingChart gives each task a lane, with its window and its length.
func timingChart(t *result.Timing, titleEnd string) []result.Picture {
	tasks := slices.DeleteFunc(slices.Clone(t.Tasks), func(task result.Task) bool { return task.Earliest == nil && task.Latest == nil })
	chart, title := &result.Chart{}, "When each can start"
	for i, task := range tasks {
		lane := result.Lane{Heading: task.Name}
		if start := placeOf(task, t.Load); task.Duration > 0 {
			lane.Bars = append(lane.Bars, bar(prose.Whole(task.Duration), pick(t.Path, 0, i+1), start, start+task.Duration, ""))
		}
		if task.Earliest != nil && task.Latest != nil && *task.Latest < *task.Earliest {
			chart.Stretches = append(chart.Stretches, bar(prose.Whole(*task.Earliest-*task.Latest)+" too late", 0, *task.Latest, *task.Earliest, result.Overrun))
			lane.Bars = append(lane.Bars, windowOf(result.Task{Latest: task.Latest}))
			task.Latest = nil
		}
		if !t.Path || task.Duration == 0 {
			lane.Bars = slices.Insert(lane.Bars, 0, windowOf(task))
		}
		chart.Lanes = append(chart.Lanes, lane)
	}
	switch {
	case t.Load != nil:
		title = "The tasks in their windows, and their load"
		addLoad(chart, t, tasks)
	case t.Path && chart.Stretches != nil:
		title = "The critical path"
	case t.Path:
		title = "Each task waits for the one above"
	case chart.Stretches != nil:
		title = "No time is left"
	case len(tasks) < 2: // the sentence says it as well
		return nil
	}
	return pictureOf(title+titleEnd, withOpenEnds(chart))
}

// withOpenEnds draws each window that has no end, or no beginning, some way past all else.
func withOpenEnds(chart *result.Chart) *result.Chart {
	chart.FitAxis()
	const share = 5 // of the axis, which is room for a label
	first := chart.Ticks[0]
	room := math.Ceil((chart.End - first) / share)
	for _, lane := range chart.Lanes {
		for i, window := range lane.Bars {
			switch {
			case window.Role == result.Onwards:
				lane.Bars[i].To = max(window.To, window.From+room)
			case window.Role == result.Until && window.From-room >= min(0, first):
				lane.Bars[i].From -= room
			}
		}
	}
	return chart
}

// placeOf puts a task at the end of its window that leaves the least of it in the load's stretch, or else as early as it can be.
func placeOf(task result.Task, load *result.Load) int64 {
	early, late := *cmp.Or(task.Earliest, task.Latest), *cmp.Or(task.Latest, task.Earliest)
	inside := func(start int64) int64 { return min(start+task.Duration, load.To) - max(start, load.From) }
	return pick(load != nil && inside(late) < inside(early), late, early)
}

// windowOf reaches from the earliest start to the latest end. It is labelled unless the task's own bar lies over it.
func windowOf(task result.Task) result.Bar {
	from, to := *cmp.Or(task.Earliest, task.Latest), *cmp.Or(task.Latest, task.Earliest)
	text, role := prose.Whole(from)+" to "+prose.Whole(to), result.Window
	switch {
	case task.Latest == nil:
		text, role = "from "+prose.Whole(from), result.Onwards
	case task.Earliest == nil:
		text, role = "by "+prose.Whole(to), result.Until
	}
	return bar(pick(task.Duration > 0, "", text), 0, from, to+task.Duration, role)
}

// addLoad marks the stretch, and packs into it what each task needs of it, as if the resource were never idle.
func addLoad(chart *result.Chart, t *result.Timing, drawn []result.Task) {
	load, packed := t.Load, result.Lane{Heading: "Together: " + prose.Whole(t.Need())}
	end := float64(load.From)
	for _, task := range t.Tasks {
		if share := task.Need * task.Inside; share > 0 {
			from := end
			end += float64(share) / float64(max(1, load.Capacity))
			packed.Bars = append(packed.Bars, result.Bar{Label: result.Label{Text: prose.Whole(share), Group: slices.Index(drawn, task) + 1}, From: from, To: end})
		}
	}
	chart.Lanes = append(chart.Lanes, packed)
	chart.Stretches = append(chart.Stretches, bar("room for "+prose.Whole(load.Room()), 0, load.From, load.To, ""))
	if over := t.Need() - load.Room(); over > 0 {
		chart.Stretches = append(chart.Stretches, result.Bar{Label: result.Label{Text: prose.Whole(over) + " too much"}, From: float64(load.To), To: end, Role: result.Overrun})
	}
}

// accountChart leads from what a measure would be if nothing clashed to its value; or, where one clash is all of it, adds up its parts.
func accountChart(a result.Account) []result.Picture {
	if len(a.Causes) == 1 && a.Causes[0].Subtotals != nil {
		return waterfall("What "+a.Measure.Name+" is made of", 0, lists.Map(a.Causes[0].Subtotals, func(s result.Subtotal) result.Amount {
			return result.Amount{Of: cmp.Or(s.Fact.Words, "the rest") + prose.MoreLike(len(s.Amounts)), Size: s.Total()}
		}))
	}
	sign := pick[int64](a.Measure.Maximised, -1, 1)
	parts := lists.Map(a.Causes, func(c result.Cause) result.Amount {
		return result.Amount{Of: fmt.Sprint("Clash ", c.Number), Size: sign * c.Cost}
	})
	if a.Unexplained > 0 {
		parts = append(parts, result.Amount{Of: "Not explained", Size: sign * a.Unexplained})
	}
	return waterfall(fmt.Sprintf("How the clashes lead from %d to %d", a.Floor, a.Measure.Value), a.Floor, parts)
}

// waterfall starts each amount where the one before it ends. The last of very many are lumped together.
func waterfall(title string, sum int64, amounts []result.Amount) []result.Picture {
	if len(amounts) < 2 {
		return nil
	}
	if len(amounts) > mostLanes {
		rest := result.Amount{Of: "the other " + prose.Whole(len(amounts)-mostLanes+1)}
		for _, amount := range amounts[mostLanes-1:] {
			rest.Size += amount.Size
		}
		amounts = append(amounts[:mostLanes-1], rest)
	}
	chart := &result.Chart{}
	for _, amount := range amounts {
		next := sum + amount.Size
		chart.Lanes = append(chart.Lanes, result.Lane{Heading: amount.Of, Bars: []result.Bar{bar(prose.Whole(amount.Size), 0, min(sum, next), max(sum, next), "")}})
		sum = next
	}
	return pictureOf(title, chart)
}
