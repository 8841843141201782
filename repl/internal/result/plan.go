package result

import (
	"time"

	"github.com/thus-lang/thus/lang/value"
)

// PlanStatus is how a search ended.
type PlanStatus string

// The statuses, as the record has them. A search that was stopped has "unknown".
const (
	PlanFound  PlanStatus = "found"
	NoPlan     PlanStatus = "none"
	PlanCutoff PlanStatus = "cutoff"
)

// Guarantee is what is known of the cost of a plan.
type Guarantee string

// The guarantees, as the record has them.
const (
	Cheapest             Guarantee = "cheapest"
	CheapestIfAdmissible Guarantee = "cheapest if admissible"
	NoGuarantee          Guarantee = "none"
)

// Planned is the answer to `plan`.
type Planned struct {
	Status    PlanStatus
	Algorithm string
	Heuristic string // "" if none was used
	Limit     int    // on the actions, where the search was cut off
	Route     Route
	State     Value    // at the end; null without a plan
	Unused    []string // the actions that never applied

	Guarantee Guarantee
	// Failing a guarantee, no plan may have fewer actions, or an admissible heuristic may hold the cost within a factor of the least.
	Shortest     bool
	Within       float64
	Overestimate *Overestimate

	Expanded, Reopened, PeakFrontier int
}

// Overestimate is the first state of a plan, after so many steps, whose estimate is above the cost of the rest.
type Overestimate struct {
	Step           int
	Estimate, Cost float64
}

func (*Planned) Query() string { return "plan" }

func (r *Planned) Record() *value.Map {
	return value.Record(
		field("status", value.Text(r.Status)), field("actions", r.Route.actions()), field("cost", r.cost()),
		field("state", r.State.Value), field("expanded", value.Int(r.Expanded)), field("guarantee", value.Text(r.Guarantee)))
}

func (r *Planned) cost() value.Value { return numberIf(r.Status == PlanFound, r.Route.Cost()) }

// numberIf gives a cost or a score, or null if there is none.
func numberIf(known bool, x float64) value.Value {
	if !known {
		return value.Null{}
	}
	return value.Number(x)
}

// PlansCompared is the answer to `compare` for a problem.
type PlansCompared struct{ Runs []PlanRun }

// PlanRun is one algorithm's part in a comparison.
type PlanRun struct {
	*Planned
	Label string
	Time  time.Duration
	// Beaten is true if another run shows that the heuristic overestimates.
	Beaten bool
}

func (PlansCompared) Query() string { return "compare" }

func (r PlansCompared) Record() *value.Map {
	return record("runs", value.ListOf(r.Runs, func(run PlanRun) value.Value {
		return value.Record(
			field("algorithm", value.Text(run.Label)), field("status", value.Text(run.Status)), field("actions", run.Route.actions()),
			field("cost", run.cost()), field("expanded", value.Int(run.Expanded)), field("frontier", value.Int(run.PeakFrontier)),
			field("seconds", value.Real(run.Time.Seconds())), field("guarantee", value.Text(run.Guarantee)))
	}))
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
	other := value.Value(value.Null{})
	if r.Other != nil {
		other = r.Other.record(numberIf(r.Reaches, r.Other.Cost()))
	}
	return value.Record(field("chosen", r.Chosen.record(value.Number(r.Chosen.Cost()))), field("other", other), field("terms", value.List{}))
}

// HeuristicAudit is the answer to `audit` for a heuristic.
type HeuristicAudit struct {
	Heuristic string
	Others    []string // the problem's other heuristics
	States    int
	AtStart   float64 // the estimate there
	// Excess is nil if the heuristic is admissible, and Inconsistency if it is consistent.
	Excess        *Excess
	Inconsistency *Inconsistency
}

// Excess is a state whose estimate is above the cost of the cheapest way from it to a goal.
type Excess struct {
	To, From Route // from the start, and on to the goal
	Estimate float64
	Name     string // of that estimate, as in `h(3, 0)`; "" if states have no short names
}

// Inconsistency is the last action of a route, along which the estimate falls by more than the cost.
// With AtGoal it is instead the route's end, a goal whose estimate is not 0.
type Inconsistency struct {
	Route                 Route
	AtGoal                bool
	Before, After         float64
	BeforeName, AfterName string // as an Excess has one
}

func (*HeuristicAudit) Query() string { return "audit" }

func (r *HeuristicAudit) Record() *value.Map {
	return value.Record(
		field("admissible", value.Bool(r.Excess == nil)), field("consistent", value.Bool(r.Inconsistency == nil)),
		field("start", value.Number(r.AtStart)))
}

// Improved is the answer to `improve`.
type Improved struct {
	Route        Route
	Start, Value float64
	State        Value
	Terms        []Term // of Value
}

func (*Improved) Query() string { return "improve" }

func (r *Improved) Record() *value.Map {
	return value.Record(field("actions", r.Route.actions()), field("value", value.Number(r.Value)), field("state", r.State.Value))
}

// SearchTrace is the working of `plan`, ahead of the answer.
type SearchTrace struct {
	Remark
	Introduction string
	Steps        []SearchStep
	Cut          bool // whether the search went on past them
}

// SearchStep is one node taken from the frontier.
type SearchStep struct {
	Round    string // a heading, before the first step of one
	Headline string
	Lines    [][2]string // a label and its text
}
