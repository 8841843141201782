package reason

import (
	"context"
	"math/big"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/sat"
)

// Count is the number of solutions that differ in symbols that are not helpers.
func (r *Reasoner) Count(ctx context.Context) (*big.Int, error) {
	// Breaking symmetry would change a count, but may prove that it is zero.
	solution, err := r.Find(ctx, CDCL, term.True)
	if err != nil {
		return nil, err
	}
	if solution == nil {
		return new(big.Int), nil
	}
	e := newEncoding(r.model.Terms, encode.ForCounting, r.maxGround)
	if err := e.follow(ctx, r.model); err != nil {
		return nil, err
	}
	carriers, free := e.projection()
	count, err := sat.Count(ctx, e.encoder.Take().Joined(), carriers)
	if err != nil {
		return nil, err
	}
	return count.Mul(count, choices(e.model.Terms, free)), nil
}

// choices multiplies the sizes of the variables' domains, by halves so that
// long lists take no quadratic time.
func choices(terms *term.Store, vars []term.Var) *big.Int {
	switch len(vars) {
	case 0:
		return big.NewInt(1)
	case 1:
		return big.NewInt(terms.Domain(vars[0]).Len())
	}
	product := choices(terms, vars[:len(vars)/2])
	return product.Mul(product, choices(terms, vars[len(vars)/2:]))
}
