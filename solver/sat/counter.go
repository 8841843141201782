package sat

import (
	"context"
	"math/big"
	"slices"
)

// A counter counts by branching on projected variables in a fixed order, and
// remembers the count of each formula that is left. It runs as a coroutine, and
// pauses whenever its allowance of work is spent.
type counter struct {
	*splitter
	cache     countCache
	pause     func() bool // false means give up
	allowance int64       // the work at which to pause next
	stopped   bool        // counts are meaningless from here on
	depth     int
	deadEnds  int      // branches that have failed since the last one with a model
	largest   *big.Int // the highest count of a part so far
	key       []byte
}

// A countingMethod counts the models of a counter's connected problem.
type countingMethod func(context.Context, *counter) *big.Int

func countingMethods() []countingMethod {
	return []countingMethod{
		// The numbering follows the way the model was written: row by row, or day by day.
		sweeping((*problem).projection),
		sweeping(endToEndOrder),
		// Helpers that are only half defined leave fewer formulas one way than the other.
		sweeping(func(p *problem) []Var {
			order := endToEndOrder(p)
			slices.Reverse(order)
			return order
		}),
		dissecting,
	}
}

func sweeping(order func(*problem) []Var) countingMethod {
	return func(ctx context.Context, c *counter) *big.Int { return c.sweep(ctx, c.whole(), order(c.problem)) }
}

func dissecting(ctx context.Context, c *counter) *big.Int {
	return c.product(ctx, c.whole(), ranksOf(dissectionOrder(ctx, c.problem)))
}

// sweep counts without looking for components, which makes each step cheap. It
// is fast when the variables behind meet those ahead at a narrow front, for
// then few different formulas are left.
func (c *counter) sweep(ctx context.Context, whole component, ahead []Var) *big.Int {
	for len(ahead) > 0 && c.values[ahead[0].Lit()] != unset {
		ahead = ahead[1:]
	}
	c.key = c.appendState(c.key[:0])
	return c.remember(func() *big.Int {
		if len(ahead) == 0 {
			return c.oneIfSatisfiable(ctx, whole)
		}
		return c.branch(ctx, whole, ahead[0], func() *big.Int { return c.sweep(ctx, whole, ahead[1:]) })
	})
}

// product multiplies the counts of the components that are left of parent.
func (c *counter) product(ctx context.Context, parent component, ranks []int32) *big.Int {
	parts, free := c.split(parent)
	slices.SortStableFunc(parts, func(a, b component) int { return len(a.clauses) - len(b.clauses) })
	total := big.NewInt(1)
	for _, part := range parts {
		c.key = c.appendKey(c.key[:0], part)
		n := c.remember(func() *big.Int {
			v, ok := c.firstProjected(part, ranks)
			if !ok {
				return c.oneIfSatisfiable(ctx, part)
			}
			return c.branch(ctx, part, v, func() *big.Int { return c.product(ctx, part, ranks) })
		})
		if total.Mul(total, n).Sign() == 0 {
			break
		}
	}
	return total.Lsh(total, free)
}

func (c *counter) firstProjected(part component, ranks []int32) (first Var, ok bool) {
	for _, v := range part.vars {
		if c.projected[v] && (!ok || ranks[v] < ranks[first]) {
			first, ok = v, true
		}
	}
	return first, ok
}

// remember returns the count of the formula that c.key names, calling count only
// if it is not known. The result must not be changed.
func (c *counter) remember(count func() *big.Int) *big.Int {
	c.work += lookupWork
	if known := c.cache.get(c.key); known != nil {
		return known
	}
	key := string(c.key)
	total := count()
	c.cache.put(key, total)
	if total.Cmp(c.largest) > 0 {
		c.largest = total
	}
	return total
}

// branch adds up what rest counts under each value of v.
func (c *counter) branch(ctx context.Context, part component, v Var, rest func() *big.Int) *big.Int {
	total, before := new(big.Int), c.checkpoint()
	c.stopped = c.stopped || c.depth == maxDepth
	c.depth++
	for _, l := range [...]Lit{v.Lit(), v.Lit().Not()} {
		if !c.mayGoOn() || c.deadEnds > maxDeadEnds && total.Sign() == 0 && !c.satisfiable(ctx, part) {
			break
		}
		if !c.assume(l) {
			c.deadEnds++
		} else if n := rest(); n.Sign() > 0 {
			total.Add(total, n)
			c.deadEnds = 0
		}
		c.restore(before)
	}
	c.depth--
	return total
}

func (c *counter) oneIfSatisfiable(ctx context.Context, part component) *big.Int {
	if len(c.closings) == c.cnf.Len() || c.satisfiable(ctx, part) {
		return big.NewInt(1)
	}
	return new(big.Int)
}

func (c *counter) satisfiable(ctx context.Context, part component) bool {
	s := c.extract(part).newSolver()
	c.work += int64(len(part.clauses)) + 2*s.size()
	for c.mayGoOn() {
		before := s.Work()
		s.SetBudget(c.allowance - c.work)
		status := s.search(ctx)
		c.work += s.Work() - before
		if status != Unknown {
			return status == Sat
		}
		c.stopped = ctx.Err() != nil
	}
	return false
}

func (c *counter) mayGoOn() bool {
	for !c.stopped && c.work >= c.allowance {
		c.stopped = !c.pause()
	}
	return !c.stopped
}
