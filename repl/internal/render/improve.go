package render

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/search"
)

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
		p.sayIn(result.Notice, "Nothing better than the start was found. It is judged "+figure(r.Value)+".")
	} else {
		p.sayIn(result.Good, "The judgment goes from "+figure(r.Start)+" to "+figure(r.Value)+" in "+value.Plural(n, "action")+". There may be a better state.")
		p.say("Actions: " + r.Route.inWords())
	}
	if r.Route.Views == nil {
		p.say("State: " + r.Route.End)
	} else {
		p.Pictures(r.Route.Views[len(r.Route.Legs)])
	}
	if len(r.Terms) > 1 {
		rows := lists.Map(r.Terms, func(t machine.Term) []string { return []string{t.Text, figure(t.Value)} })
		p.table(append([][]string{{"term", "value"}}, rows...))
	}
}

// ClimbTrace is the working of `improve`.
type ClimbTrace struct {
	names   stateNames
	strides result.Excerpt[search.ClimbStep]
}

// NewClimbTrace is the trace of a local search of m.
func NewClimbTrace(m *machine.Machine) *ClimbTrace { return &ClimbTrace{names: newStateNames(m)} }

// Observe notes a move.
func (t *ClimbTrace) Observe(stride search.ClimbStep) {
	stride.From, stride.To = slices.Clone(stride.From), slices.Clone(stride.To)
	t.strides.Add(stride)
}

// Working lists the moves.
func (t *ClimbTrace) Working() *result.Working {
	w := &result.Working{}
	w.Say("The moves that were taken. Both scores of a move use the same coefficients.")
	t.strides.Tabulate(w, []string{"run", "action", "before", "after", "state"}, func(s search.ClimbStep) []string {
		action := ""
		if actions := t.names.actions(s.From); s.Choice < len(actions) {
			action = actions[s.Choice]
		}
		return []string{prose.Whole(s.Run + 1), action, figure(s.Before), figure(s.After), t.names.details(s.To)}
	})
	return w
}
