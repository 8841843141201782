package result

import (
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Measure is one thing by which solutions are ranked, and how the best does on it.
type Measure struct {
	// Name is an objective, or a part of one, as written.
	Name      string
	Maximised bool
	Value     int64
	// Bound is a value that is proved impossible to better. It is nil for a method that proves nothing.
	Bound *int64
}

// Open reports whether a better value may exist.
func (m Measure) Open() bool { return m.Bound == nil || *m.Bound != m.Value }

// Score is measures, of which each outweighs all that follow it.
type Score []Measure

// Deciding is the first measure that is open, or else the last.
func (s Score) Deciding() Measure {
	if i := slices.IndexFunc(s, Measure.Open); i >= 0 {
		return s[i]
	}
	return s[len(s)-1]
}

// figures gives a number for each measure: a tuple if there are several, and null if there is none.
func (s Score) figures(of func(Measure) *int64) value.Value {
	var parts value.Tuple
	for _, m := range s {
		if figure := of(m); figure != nil {
			parts = append(parts, value.Int(*figure))
		}
	}
	switch len(parts) {
	case 0:
		return value.Null{}
	case 1:
		return parts[0]
	}
	return parts
}

func (s Score) values() value.Value { return s.figures(func(m Measure) *int64 { return &m.Value }) }
func (s Score) bounds() value.Value { return s.figures(func(m Measure) *int64 { return m.Bound }) }

// Optimised is the answer to `minimize` or `maximize`.
type Optimised struct {
	Verb string
	// Progress has how the search stood from time to time.
	Progress []Measure
	Solution *Solution
	Score    Score
	// Proved is true when nothing is better, or there is no solution at all.
	Proved   bool
	Conflict *Conflict
}

func (r *Optimised) Query() string { return r.Verb }

func (r *Optimised) Record() *value.Map {
	var solutions []Solution
	if r.Solution != nil {
		solutions = append(solutions, *r.Solution)
	}
	return cutFrom(solutions).noted(value.Record(field("status", statusOf(r.Solution != nil, r.Proved)),
		field("objective", r.Score.values()), field("bound", r.Score.bounds()), field("solutions", solutionsRecord(solutions))))
}

func statusOf(found, proved bool) value.Text {
	switch {
	case found && proved:
		return "optimal"
	case found:
		return "sat"
	case proved:
		return "unsat"
	}
	return "unknown"
}
