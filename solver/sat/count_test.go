package sat

import (
	"context"
	"errors"
	"math/big"
	"testing"
	"time"
)

func power(base, exponent int64) *big.Int {
	return new(big.Int).Exp(big.NewInt(base), big.NewInt(exponent), nil)
}

func times(a, b *big.Int) *big.Int { return new(big.Int).Mul(a, b) }

func separateChoices(n, values int) *builder {
	b := new(builder)
	b.choices(n, values)
	b.unknowns(100)
	return b
}

// Enumeration would never finish any of these but the first.
func TestCountsKnownByFormula(t *testing.T) {
	for _, c := range []struct {
		name    string
		formula *builder
		want    *big.Int
	}{
		{"queens", queens(8), big.NewInt(92)},
		{"separate choices", separateChoices(500, 3), times(power(3, 500), power(2, 100))},
		{"path", gridColourings(1, 500, 3), times(big.NewInt(3), power(2, 499))},
		{"ladder numbered the long way", gridColourings(2, 100, 4), times(big.NewInt(12), power(7, 99))},
		{"exactly half", exactly(18, 36), new(big.Int).Binomial(36, 18)},
		{"comparison", lessOrEqual(30), big.NewInt(1 << 29 * (1<<30 + 1))},
		{"rota", rota(50), times(big.NewInt(7), power(1+6+15+20, 50))},
	} {
		if got, err := Count(t.Context(), &c.formula.CNF, c.formula.over); err != nil || got.Cmp(c.want) != 0 {
			t.Errorf("%s: %v, %v, want %v", c.name, got, err, c.want)
		}
	}
}

func TestImpossiblePartSparesCountingTheRest(t *testing.T) {
	b := queens(24)
	few := b.choices(3, 2)
	for i := range few {
		b.differ(few[i], few[(i+1)%3], 0)
	}
	if got, err := Count(t.Context(), &b.CNF, b.over); err != nil || got.Sign() != 0 {
		t.Errorf("got %v, %v, want 0", got, err)
	}
}

func TestCountStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	b := queens(20)
	if got, err := Count(ctx, &b.CNF, b.over); got != nil || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, %v", got, err)
	}
}
