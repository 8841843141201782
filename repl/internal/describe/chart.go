package describe

import (
	"cmp"
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// drawChart places the marks that a valuation settles.
func drawChart(marks []ground.Mark, valuation ground.Valuation) *result.Chart {
	var drawn []ground.Mark
	for _, m := range marks {
		if m, ok := m.Under(valuation); ok {
			drawn = append(drawn, m)
		}
	}
	chart, groups, named := &result.Chart{}, map[string]int{}, true
	labels := make([]result.Label, len(drawn))
	for i, m := range drawn {
		labels[i].Text = squareText(cmp.Or(m.Show, m.Node))
		if group := squareText(m.Group); group != "" {
			if groups[group] == 0 {
				chart.Key = append(chart.Key, group)
				groups[group] = len(chart.Key)
			}
			labels[i].Group, named = groups[group], named && (group == labels[i].Text || group == squareText(m.Row))
		}
	}
	if named {
		chart.Key = nil
	}
	if marks[0].Row != nil {
		placeBars(chart, drawn, labels)
	} else {
		placeNodes(chart, drawn, labels)
	}
	return chart
}

func placeBars(chart *result.Chart, marks []ground.Mark, labels []result.Label) {
	var headings []string
	rows := map[string][]result.Bar{}
	for i, m := range marks {
		from, isTime := value.Float(m.From)
		to, isTimeToo := value.Float(m.To)
		if !isTime || !isTimeToo || to < from {
			continue
		}
		heading := squareText(m.Row)
		if rows[heading] == nil {
			headings = append(headings, heading)
		}
		rows[heading] = append(rows[heading], result.Bar{Label: labels[i], From: from, To: to})
	}
	for _, heading := range headings {
		chart.Lanes = append(chart.Lanes, stacked(heading, rows[heading])...)
	}
	chart.FitAxis()
}

// stacked puts each bar in the first lane that is free by then.
func stacked(heading string, bars []result.Bar) (lanes []result.Lane) {
	slices.SortStableFunc(bars, func(a, b result.Bar) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) })
	for _, bar := range bars {
		free := slices.IndexFunc(lanes, func(lane result.Lane) bool { return lane.Bars[len(lane.Bars)-1].To <= bar.From })
		if free < 0 {
			free, lanes = len(lanes), append(lanes, result.Lane{})
		}
		lanes[free].Bars = append(lanes[free].Bars, bar)
	}
	lanes[0].Heading = heading
	return lanes
}

func placeNodes(chart *result.Chart, marks []ground.Mark, labels []result.Label) {
	places := value.NewMap()
	left, bottom, size := math.Inf(1), math.Inf(1), 0.0
	for i, m := range marks {
		if at, _ := value.Parts(m.At); len(at) == 2 {
			x, _ := value.Float(at[0])
			y, _ := value.Float(at[1])
			x, y = x/2, y/2 // so that no distance overflows
			places.Put(m.Node, value.Int(len(chart.Nodes)))
			chart.Nodes, left, bottom = append(chart.Nodes, result.Node{Label: labels[i], X: x, Y: y}), min(left, x), min(bottom, y)
		}
	}
	for _, node := range chart.Nodes {
		size = max(size, node.X-left, node.Y-bottom)
	}
	for i, node := range chart.Nodes {
		chart.Nodes[i].X, chart.Nodes[i].Y = (node.X-left)/cmp.Or(size, 1), (node.Y-bottom)/cmp.Or(size, 1)
	}
	for i, m := range marks {
		if m.Node != nil {
			continue
		}
		from, leaves := places.Get(m.From)
		if to, enters := places.Get(m.To); leaves && enters && from != to {
			chart.Arrows = append(chart.Arrows, result.Arrow{Label: labels[i], From: int(from.(value.Int)), To: int(to.(value.Int))})
		}
	}
}
