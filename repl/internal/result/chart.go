package result

// Chart is a picture that is drawn to scale. It has Lanes, as a Gantt chart does, or else Nodes and Arrows.
type Chart struct {
	Lanes []Lane `json:"lanes,omitempty"`
	// Ticks are round times, evenly spaced. The lanes run from the first to End.
	Ticks []float64 `json:"ticks,omitempty"`
	End   float64   `json:"end"`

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
}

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
