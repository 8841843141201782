package reason

import (
	"context"
	"io"
	"time"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/sat"
)

// Size is what one statement adds to the encoding, over all its executions.
// What statements share is put down to the first that needs it.
type Size struct {
	At                source.Span
	Units             int
	Variables         int
	Clauses, Literals int
	Time              time.Duration
}

// Sizes encodes the model afresh, and lists its statements in the order in which they first ran.
// If it is cancelled, it gives the sizes so far with the error.
func (r *Reasoner) Sizes(ctx context.Context) ([]Size, error) {
	var sizes []Size
	places := map[source.Span]int{}
	e := newEncoding(r.model.Terms, encode.ForSearch, r.maxGround)
	for _, unit := range r.model.Units {
		place, known := places[unit.At]
		if !known {
			place, places[unit.At] = len(sizes), len(sizes)
			sizes = append(sizes, Size{At: unit.At})
		}
		start, vars := time.Now(), e.encoder.Vars()
		if err := e.require(ctx, unit.At, unit.Formula); err != nil {
			return sizes, err
		}
		size := &sizes[place]
		size.Time += time.Since(start)
		size.Units++
		size.Variables += e.encoder.Vars() - vars
		size.add(e.encoder.Take())
	}
	return sizes, nil
}

// add counts a constraint that is left to the solver as one clause.
func (s *Size) add(clauses *encode.Clauses) {
	for _, cnf := range clauses.All() {
		s.Clauses, s.Literals = s.Clauses+cnf.Len(), s.Literals+cnf.Literals()
	}
	s.Clauses, s.Literals = s.Clauses+clauses.Propagators, s.Literals+clauses.Operands
	for _, sum := range clauses.Sums {
		s.Clauses, s.Literals = s.Clauses+1, s.Literals+len(sum.Parts)
	}
}

// WriteDIMACS writes the model's clauses, with comments that name the atom of
// each predicate, each value of a narrow function, and each bit of a wide one.
// Another lists those that tell solutions apart, if any variable does not.
func (r *Reasoner) WriteDIMACS(ctx context.Context, w io.Writer) error {
	e := newEncoding(r.model.Terms, encode.Portable, r.maxGround)
	names := map[sat.Var]string{}
	for _, symbol := range r.model.Symbols {
		for i := range symbol.Len() {
			if err := e.encoder.Name(ctx, symbol, symbol.Var(i), names); err != nil {
				return err
			}
		}
	}
	if err := e.follow(ctx, r.model); err != nil {
		return err
	}
	if shown, _ := e.projection(); len(shown) < e.encoder.Vars() {
		if err := sat.WriteShown(w, shown); err != nil {
			return err
		}
	}
	return sat.WriteDIMACS(w, e.encoder.Vars(), e.encoder.Take().Joined(), names)
}
