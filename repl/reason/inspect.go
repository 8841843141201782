package reason

import (
	"context"
	"io"
	"time"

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
func (r *Reasoner) Sizes(ctx context.Context) ([]Size, error) {
	var sizes []Size
	places := map[source.Span]int{}
	e := r.newEncoding()
	for _, unit := range r.model.Units {
		place, known := places[unit.At]
		if !known {
			place, places[unit.At] = len(sizes), len(sizes)
			sizes = append(sizes, Size{At: unit.At})
		}
		start, vars := time.Now(), e.encoder.Vars()
		if err := e.require(ctx, unit.At, unit.Formula); err != nil {
			return nil, err
		}
		size := &sizes[place]
		size.Time += time.Since(start)
		size.Units++
		size.Variables += e.encoder.Vars() - vars
		for _, cnf := range e.encoder.Take().All() {
			size.Clauses += cnf.Len()
			size.Literals += cnf.Literals()
		}
	}
	return sizes, nil
}

// WriteDIMACS writes the model's clauses, with comments that name the atom of
// each predicate, each value of a narrow function, and each bit of a wide one.
func (r *Reasoner) WriteDIMACS(ctx context.Context, w io.Writer) error {
	e := r.newEncoding()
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
	return sat.WriteDIMACS(w, e.encoder.Vars(), e.encoder.Take().Joined(), names)
}
