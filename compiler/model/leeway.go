package model

import (
	"math"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// Unbounded is more than any amount by which a limit can give.
const Unbounded = math.MaxInt64

// Leeway is a statement read as limits that could give way, and the conditions around them.
// It is one Threshold, or else it holds when Rigid and all its Parts do.
type Leeway struct {
	Threshold *Threshold

	Rigid term.Formula
	Parts []*Leeway
	// Any makes it enough that Rigid, or one of the Parts, holds.
	Any bool
}

// Threshold is a limit as its author wrote it. Its Formula is not kept.
type Threshold struct {
	Limit
	// Figure is the number that the Bound was written as: 10 for `x < 10`.
	Figure int64
	// Sides are set where two unknown amounts are compared. The Amount is then their difference.
	Sides []Side
	// Resource is set in place of the Amount, where that is by how much its tasks exceed its capacity.
	Resource *term.Resource
	// Bindings are the variables of the statement's quantifiers.
	Bindings []value.Field
}

// Side is an amount with its source.
type Side struct {
	Text   string
	Amount term.Number
}

// Breach is how far a solution is on the wrong side of the threshold.
func (t *Threshold) Breach(solution *term.Evaluation) int64 {
	if t.Resource != nil {
		return t.Excess(t.Resource.Peak(solution) - solution.Value(t.Resource.Capacity))
	}
	return t.Excess(solution.Value(t.Amount))
}

// Moved is where a figure stands once the threshold has given by so much.
func (t *Threshold) Moved(figure, by int64) int64 {
	if t.Upper {
		return figure + by
	}
	return figure - by
}

func (t *Threshold) formula(terms *term.Store) term.Formula {
	switch {
	case t.Resource != nil:
		sum := terms.NewSum()
		sum.Add(1, t.Resource.Capacity)
		sum.AddConstant(t.Bound)
		capacity, err := sum.Total()
		if err != nil {
			return term.True // more than the tasks can ever need
		}
		return terms.Cumulative(term.Resource{Tasks: t.Resource.Tasks, Capacity: capacity})
	case t.Upper:
		return terms.AtMost(t.Amount, t.Bound)
	}
	return terms.AtLeast(t.Amount, t.Bound)
}

// Formula is what the statement says.
func (l *Leeway) Formula(terms *term.Store) term.Formula {
	if l.Threshold != nil {
		return l.Threshold.formula(terms)
	}
	parts := []term.Formula{l.Rigid}
	for _, part := range l.Parts {
		parts = append(parts, part.Formula(terms))
	}
	if l.Any {
		return terms.Or(parts...)
	}
	return terms.And(parts...)
}

// Eased is the statement once each of its limits has given by so much.
func (l *Leeway) Eased(by int64) *Leeway {
	if l.Threshold != nil {
		t := *l.Threshold
		if by >= t.Excess(t.Moved(0, term.MaxMagnitude)) { // no amount goes further
			return &Leeway{Rigid: term.True}
		}
		t.Bound, t.Figure = t.Moved(t.Bound, by), t.Moved(t.Figure, by)
		return &Leeway{Threshold: &t}
	}
	eased := &Leeway{Rigid: l.Rigid, Any: l.Any}
	for _, part := range l.Parts {
		eased.Parts = append(eased.Parts, part.Eased(by))
	}
	return eased
}

// Breach is the least by which the limits have to give for a solution to meet the statement, and
// lists those that it then breaks. It is Unbounded if the solution breaks something else.
func (l *Leeway) Breach(solution *term.Evaluation) (by int64, broken []*Threshold) {
	if l.Threshold != nil {
		if by = l.Threshold.Breach(solution); by <= 0 {
			return 0, nil
		}
		return by, []*Threshold{l.Threshold}
	}
	if !solution.Holds(l.Rigid) {
		by = Unbounded
	}
	for _, part := range l.Parts {
		if own, thresholds := part.Breach(solution); !l.Any {
			by, broken = max(by, own), append(broken, thresholds...)
		} else if own < by {
			by, broken = own, thresholds
		}
	}
	return by, broken
}

// required appends the limits that must hold whatever else does.
func (l *Leeway) required(terms *term.Store, limits []Limit) []Limit {
	if t := l.Threshold; t != nil && t.Resource == nil && t.Sides == nil {
		limit := t.Limit
		if limit.Formula = t.formula(terms); limit.Formula != term.True {
			limits = append(limits, limit)
		}
	}
	for _, part := range l.Parts {
		if !l.Any {
			limits = part.required(terms, limits)
		}
	}
	return limits
}

// Restated is a copy of the unit that says something else.
func (u *Unit) Restated(terms *term.Store, says *Leeway) *Unit {
	restated := *u
	restated.Formula, restated.Limits, restated.Instances = says.Formula(terms), slices.Clip(says.required(terms, nil)), nil
	restated.ReadLeeway = func() (*Leeway, error) { return says, nil }
	return &restated
}

// Leeway is nil if the unit has no limits.
func (u *Unit) Leeway() (*Leeway, error) {
	if u.ReadLeeway == nil {
		return nil, nil
	}
	return u.ReadLeeway()
}

// Loosened is a copy of the unit in which each limit has given by so much, or nil if it has none.
func (u *Unit) Loosened(terms *term.Store, by int64) (*Unit, error) {
	leeway, err := u.Leeway()
	if leeway == nil || err != nil {
		return nil, err
	}
	return u.Restated(terms, leeway.Eased(by)), nil
}
