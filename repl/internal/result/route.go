package result

import "github.com/thus-lang/thus/lang/value"

// Route is the actions that lead from one state of a problem or game to another.
type Route struct {
	Legs []Leg
	// Start and End describe the first and the last state.
	Start, End string
	// Views has the pictures of each state, if the model has a view. Of a long route only the ends are drawn.
	Views [][]Picture
	// AllViews, if set, has the pictures that Views leaves out too. A page has room for them.
	AllViews Lazy[[][]Picture]
}

// Leg is one action of a Route. Only Action and Cost are set if no one will read it.
type Leg struct {
	Action, Says string
	Cost         float64
	Changes      []string
}

// Cost is the sum of the costs.
func (r Route) Cost() (sum float64) {
	for _, leg := range r.Legs {
		sum += leg.Cost
	}
	return sum
}

func (r Route) actions() value.Value {
	return value.ListOf(r.Legs, func(leg Leg) value.Value { return value.Text(leg.Action) })
}

// record is one side of a `why`.
func (r Route) record(worth value.Value) value.Value {
	return value.Record(field("actions", r.actions()), field("value", worth))
}
