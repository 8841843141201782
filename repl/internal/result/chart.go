package result

import (
	"math"
	"slices"
)

// mostTicks leaves room for the numbers along a chart's axis.
const mostTicks = 10

// Chart is a picture that is drawn to scale. It has Lanes, as a Gantt chart does, or else Nodes and Arrows.
type Chart struct {
	Lanes []Lane `json:"lanes,omitempty"`
	// Ticks are round times, evenly spaced. The lanes run from the first to End.
	Ticks []float64 `json:"ticks,omitempty"`
	End   float64   `json:"end"`
	// Stretches are marked across all the lanes.
	Stretches []Bar `json:"stretches,omitempty"`

	Nodes  []Node  `json:"nodes,omitempty"`
	Arrows []Arrow `json:"arrows,omitempty"`

	// Key names the groups, unless the texts of the marks already do.
	Key []string `json:"key,omitempty"`
}

// Label is what a part of a chart says, and which group it belongs to.
type Label struct {
	Text  string `json:"text"`
	Group int    `json:"group"` // from 1; 0 is none
}

// Lane is bars in order of time. One without a Heading takes those that would overlap in the lane above.
type Lane struct {
	Heading string `json:"heading"`
	Bars    []Bar  `json:"bars"`
}

// Bar is a span of time.
type Bar struct {
	Label
	From float64 `json:"from"`
	To   float64 `json:"to"`
	Role BarRole `json:"role,omitempty"`
}

// BarRole says what a bar stands for, if not just itself. Its value is its class in a page's style sheet.
type BarRole string

// The roles.
const (
	Window  BarRole = "window"  // the time within which another bar has to lie
	Onwards BarRole = "onwards" // a window with no end
	Until   BarRole = "until"   // a window with no beginning
	Former  BarRole = "former"  // where a bar was
	Moved   BarRole = "moved"   // a bar that was not there before
	Overrun BarRole = "overrun" // what there is no room for
)

// Node is a point. X runs to the right and Y upwards, each from 0, and the longer to 1.
type Node struct {
	Label
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Arrow joins two nodes, given by their places in the chart.
type Arrow struct {
	Label
	From int `json:"from"`
	To   int `json:"to"`
}

// FitAxis makes room for all the bars. The ticks are whole multiples of 1, 2 or 5 times a power of ten.
func (c *Chart) FitAxis() {
	bars := slices.Clone(c.Stretches)
	for _, lane := range c.Lanes {
		bars = append(bars, lane.Bars...)
	}
	if len(bars) == 0 {
		return
	}
	first, last := math.Inf(1), math.Inf(-1)
	for _, bar := range bars {
		first, last = min(first, bar.From), max(last, bar.To)
	}
	if last == first {
		last++
	}
	least := max(1, last/mostTicks-first/mostTicks)
	power := math.Pow(10, math.Floor(math.Log10(least)))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	step := steps[max(0, slices.IndexFunc(steps, func(step float64) bool { return step >= least }))]
	c.Ticks, c.End = nil, last
	for i := range mostTicks + 2 {
		if time := (math.Floor(first/step) + float64(i)) * step; time <= last || i == 0 {
			c.Ticks = append(c.Ticks, time)
		}
	}
}
