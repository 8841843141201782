package sat

import (
	"math"
	"math/bits"
)

// AddProduct requires z = x * y. None of the three may be able to be negative.
func (s *Solver) AddProduct(z, x, y Int) {
	h := s.register(&product{z, x, y}, Cheap)
	for _, n := range [...]Int{z, x, y} {
		s.WakeOnLow(n, h)
		s.WakeOnHigh(n, h)
	}
}

// product keeps z between the products of the bounds of x and y, and each factor
// between the quotients of the other bounds, or for a square between the roots.
// The reason is the bounds that went into the result.
type product struct{ z, x, y Int }

func (p *product) Propagate(s *Solver) bool {
	z, x, y := p.z, p.x, p.y
	s.work += 4
	tooLarge := s.High(z) + 1
	if !s.tightenBy(z.AtLeast(cappedProduct(s.Low(x), s.Low(y), tooLarge)), x.AtLeast(s.Low(x)), y.AtLeast(s.Low(y))) ||
		!s.tightenBy(z.AtMost(cappedProduct(s.High(x), s.High(y), tooLarge)), x.AtMost(s.High(x)), y.AtMost(s.High(y))) {
		return false
	}
	if x != y {
		return p.divide(s, x, y) && p.divide(s, y, x)
	}
	most := squareRoot(s.High(z))
	if !s.tightenBy(x.AtMost(most), z.AtMost((most+1)*(most+1)-1)) {
		return false
	}
	if s.Low(z) == 0 {
		return true
	}
	below := squareRoot(s.Low(z) - 1)
	return s.tightenBy(x.AtLeast(below+1), z.AtLeast(below*below+1))
}

// divide bounds the factor x by the product and the other factor.
func (p *product) divide(s *Solver, x, y Int) bool {
	if low := s.Low(y); low > 0 {
		most := s.High(p.z) / low
		if !s.tightenBy(x.AtMost(most), y.AtLeast(low), p.z.AtMost((most+1)*low-1)) {
			return false
		}
	}
	high := s.High(y)
	if high == 0 || s.Low(p.z) == 0 {
		return true
	}
	below := (s.Low(p.z) - 1) / high
	return s.tightenBy(x.AtLeast(below+1), y.AtMost(high), p.z.AtLeast(below*high+1))
}

func (s *Solver) tightenBy(b, first Bound, more ...Bound) bool {
	if s.ints.holds(b) {
		return true
	}
	why := s.Because()
	why.Bound(first)
	why.Bound(more...)
	return s.Tighten(b, why)
}

func cappedProduct(a, b, most int64) int64 {
	if over, product := bits.Mul64(uint64(a), uint64(b)); over == 0 && product < uint64(most) {
		return int64(product)
	}
	return most
}

// squareRoot rounds down.
func squareRoot(k int64) int64 {
	root := int64(math.Sqrt(float64(k))) + 1
	for root*root > k {
		root--
	}
	return root
}
