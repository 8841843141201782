package encode

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/lang/value"
)

// maxTreeMagnitude keeps all arithmetic on the bounds of a tree far from overflow.
const maxTreeMagnitude = 1 << 60

// planTree arranges a sum as a tree of pairs, or gives nil if a part is too wide.
//
// Parts whose values have the same spacing form a balanced tree, a totalizer,
// whose partial sums take few values. These are then chained, widest spacing
// first as in a decision diagram, where each choice narrows what the rest may add.
func (e *Encoder) planTree(parts []part) *number {
	total := 0.0
	for _, p := range parts {
		total += float64(magnitude(p.weight)) * float64(max(magnitude(p.n.low), magnitude(p.n.high)))
		if p.n.count() > e.limits.narrow || total > maxTreeMagnitude {
			return nil
		}
	}
	var links, dense []*number
	for _, p := range parts {
		if leaf := e.scale(p.weight, p.n, 0); leaf.span()/leaf.step < 2*leaf.count() {
			dense = append(dense, leaf)
		} else {
			links = append(links, leaf)
		}
	}
	bySpacing := func(a, b *number) int { return cmp.Compare(spacing(a), spacing(b)) }
	slices.SortStableFunc(dense, func(a, b *number) int { return cmp.Compare(a.step, b.step) })
	for len(dense) > 0 {
		alike := 1
		for alike < len(dense) && dense[alike].step == dense[0].step {
			alike++
		}
		links, dense = append(links, e.totalizer(dense[:alike])), dense[alike:]
	}
	slices.SortStableFunc(links, bySpacing)
	tree := links[0]
	for _, link := range links[1:] {
		tree = e.newPair(link, tree)
	}
	return tree
}

// spacing is the mean distance between a number's values.
func spacing(n *number) uint64 { return n.span() / (n.count() - 1) }

func (e *Encoder) totalizer(leaves []*number) *number {
	if len(leaves) == 1 {
		return leaves[0]
	}
	split := len(leaves) / 2
	if e.style == ForCounting {
		split = len(leaves) - 1
	}
	return e.newPair(e.totalizer(leaves[:split]), e.totalizer(leaves[split:]))
}

// pair is the sum of two numbers, of which left has no more values than right.
// Its gates go through the values of left.
type pair struct {
	left, right       *number
	bounds, equations familyID
}

type (
	pairBounds    pair
	pairEquations pair
)

func (e *Encoder) newPair(left, right *number) *number {
	if left.count() > right.count() {
		left, right = right, left
	}
	p := &pair{left: left, right: right}
	p.bounds, p.equations = e.addFamily((*pairBounds)(p)), e.addFamily((*pairEquations)(p))
	v := values{low: left.low + right.low, high: left.high + right.high, step: value.GCD(left.step, right.step)}
	return e.newNumber(v, float64(left.count()), p)
}

func (p *pair) is(e *Encoder, _ *number, k int64) signal     { return e.member(p.equations, k) }
func (p *pair) atMost(e *Encoder, _ *number, k int64) signal { return e.member(p.bounds, k) }

func (p *pair) bits(e *Encoder, n *number) []signal {
	return e.addUp(n.width(), -n.origin(), part{1, p.left}, part{1, p.right})
}

// expand bounds right for each value of left at which that says something new.
func (p *pairBounds) expand(e *Encoder, to target, k int64, holds bool) {
	for a := range p.left.from(p.left.place(k - p.right.high)) {
		rest := p.right.atMost(e, k-a)
		if holds && rest != always {
			e.clause(to, p.left.atMost(e, a-1), rest)
		} else if !holds && rest != never {
			e.clause(to, p.left.atMost(e, a).not(), rest.not())
		}
		if rest == never {
			return
		}
	}
}

// expand ties each value of left to its partner in right.
func (p *pairEquations) expand(e *Encoder, to target, k int64, holds bool) {
	for a := range p.left.all() {
		if partner := p.right.is(e, k-a); holds || partner != never {
			e.clause(to, p.left.is(e, a).not(), partner.flipped(!holds))
		}
	}
	if holds && p.right.count() > 2 {
		for b := range p.right.all() {
			e.clause(to, p.right.is(e, b).not(), p.left.is(e, k-b))
		}
	}
}

// treeCost estimates the clauses for at most `asked` bounds on n, all within low..high.
func treeCost(n *number, low, high int64, asked float64) float64 {
	low, high = max(low, n.low), min(high, n.high-1)
	if low > high {
		return 0
	}
	asked = min(asked, float64(n.place(high)-n.place(low)+1))
	p, isPair := n.form.(*pair)
	if !isPair {
		return asked * n.effort
	}
	left, right := p.left, p.right
	leftLow, leftHigh := low-right.high, high-right.low
	clauses := asked * min(float64(left.place(leftHigh)-left.place(leftLow)+1), float64(right.span()/spacing(left)+2))
	return clauses + treeCost(left, leftLow, leftHigh, clauses) + treeCost(right, low-left.high, high-left.low, clauses)
}
