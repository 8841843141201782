package result

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// Measure is one thing by which solutions are ranked, and how the best does on it.
type Measure struct {
	// Name is an objective or a part of one, as written, or else words for the broken wishes of one priority.
	Name string
	// Opposite is x, for a part that is written -x.
	Opposite  string
	OfWishes  bool
	Maximised bool
	Value     int64
	// Bound is a value that is proved impossible to better. It is nil for a method that proves nothing.
	Bound *int64
}

// Plainly speaks of making x small, where this speaks of making -x large, and the reverse.
func (m Measure) Plainly() Measure {
	if m.Opposite == "" {
		return m
	}
	plain := Measure{Name: m.Opposite, Maximised: !m.Maximised, Value: -m.Value}
	if m.Bound != nil {
		plain.Bound = new(-*m.Bound)
	}
	return plain
}

// Open reports whether a better value may exist.
func (m Measure) Open() bool { return m.Bound == nil || *m.Bound != m.Value }

func (m Measure) record() value.Value {
	return value.Record(field("of", value.Text(m.Name)), field("value", value.Int(m.Value)), field("bound", intOrNull(m.Bound)))
}

// Score is measures, of which each outweighs all that follow it.
type Score []Measure

// Compare is negative if s is the better, and positive if the other is.
func (s Score) Compare(other Score) int {
	return slices.CompareFunc(s, other, func(a, b Measure) int {
		if a.Maximised {
			a, b = b, a
		}
		return cmp.Compare(a.Value, b.Value)
	})
}

// Deciding is the first measure that is open, or else the last.
func (s Score) Deciding() Measure {
	if i := slices.IndexFunc(s, Measure.Open); i >= 0 {
		return s[i]
	}
	return s[len(s)-1]
}

// Objective is the measures that are not of wishes; or those, if there is no other.
func (s Score) Objective() Score {
	return s[max(0, slices.IndexFunc(s, func(m Measure) bool { return !m.OfWishes })):]
}

// figures gives a number for each measure of the Objective: a tuple if there are several, and null if there is none.
func (s Score) figures(of func(Measure) *int64) value.Value {
	var parts value.Tuple
	for _, m := range s.Objective() {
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

// Wish is a statement that should hold.
type Wish struct {
	Use
	Weight, Priority int64
	// Weighted and Ranked say that the model's wishes differ in those, so that they are worth showing.
	Weighted, Ranked bool
	// Broken is set in a clash, for those that the best solution breaks.
	Broken bool
}

func wishesRecord(wishes []Wish) value.Value {
	return value.ListOf(wishes, func(wish Wish) value.Value {
		fields := useRecord(wish.Use)
		fields.Put(value.Text("weight"), value.Int(wish.Weight))
		fields.Put(value.Text("priority"), value.Int(wish.Priority))
		return fields
	})
}

// Optimised is the answer to `minimize` or `maximize`, and to `solve` where there are wishes.
type Optimised struct {
	Verb string
	// Progress has how the search stood from time to time.
	Progress []Measure
	// Solved has solutions that are equally good. It is Complete if it is proved that no other is.
	Solved
	Score Score
	// Proved is true when nothing is better, or there is no solution at all.
	Proved bool
}

func (r *Optimised) Query() string { return r.Verb }

func (r *Optimised) Record() *value.Map { return bestRecord(r.Solutions, r.Score, r.Proved) }

func bestRecord(solutions []Solution, score Score, proved bool) *value.Map {
	var broken []Wish
	if len(solutions) > 0 {
		broken = solutions[len(solutions)-1].Broken
	}
	return cutFrom(solutions).noted(value.Record(field("status", statusOf(len(solutions) > 0, proved)), field("objective", score.values()),
		field("bound", score.bounds()), field("measures", value.ListOf(score, Measure.record)),
		field("broken", wishesRecord(broken)), field("solutions", solutionsRecord(solutions))))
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
