package sat

import (
	"context"
	"math/big"
	"slices"
)

// A counter counts by branching on projected variables in a fixed order,
// multiplying the counts of components and remembering them. It runs as a
// coroutine, and pauses whenever its allowance of work is spent.
type counter struct {
	*splitter
	ranks     []int32 // by variable: its place in the order of branching
	cache     *countCache
	pause     func() bool // false means give up
	allowance int64       // the work at which to pause next
	stopped   bool        // counts are meaningless from here on
	deadEnds  int         // branches that have failed since the last one with a model
	largest   *big.Int    // the highest count of a component so far
	key       []byte
}

// maxDeadEnds is how long plain backtracking may flounder before the Solver is
// asked whether there is anything to find.
const maxDeadEnds = 32

// product counts the models of what is left of a component. The result is new.
func (c *counter) product(ctx context.Context, parent component) *big.Int {
	parts, free := c.split(parent)
	slices.SortStableFunc(parts, func(a, b component) int { return len(a.clauses) - len(b.clauses) })
	total := big.NewInt(1)
	for _, part := range parts {
		if total.Mul(total, c.count(ctx, part)).Sign() == 0 {
			return total
		}
	}
	c.deadEnds = 0
	return total.Lsh(total, free)
}

// count counts the models of a component. The result must not be changed.
func (c *counter) count(ctx context.Context, part component) *big.Int {
	c.key = c.appendKey(c.key[:0], part)
	if known := c.cache.get(c.key); known != nil {
		return known
	}
	key := string(c.key)
	total := new(big.Int)
	if v, ok := c.branchVar(part); ok {
		c.branch(ctx, part, v, total)
	} else if c.satisfiable(ctx, part) {
		total.SetInt64(1)
	}
	if !c.stopped {
		c.cache.put(key, total)
	}
	if total.Cmp(c.largest) > 0 {
		c.largest = total
	}
	return total
}

// branch adds to total the models of a component under each value of v.
func (c *counter) branch(ctx context.Context, part component, v Var, total *big.Int) {
	before := c.checkpoint()
	for _, l := range [...]Lit{v.Lit(), v.Lit().Not()} {
		if !c.mayGoOn() || c.deadEnds > maxDeadEnds && total.Sign() == 0 && !c.satisfiable(ctx, part) {
			return
		}
		if c.assume(l) {
			total.Add(total, c.product(ctx, part))
		} else {
			c.deadEnds++
		}
		c.restore(before)
	}
}

// branchVar is the component's first projected variable, if it has one.
func (c *counter) branchVar(part component) (best Var, ok bool) {
	for _, v := range part.vars {
		if c.projected[v] && (!ok || c.ranks[v] < c.ranks[best]) {
			best, ok = v, true
		}
	}
	return best, ok
}

func (c *counter) satisfiable(ctx context.Context, part component) bool {
	s := c.extract(part).newSolver()
	c.work += 4 * s.size()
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

// countCache remembers counts in bounded memory. When the young generation is
// full it replaces the old one, so what is lost has not been used for a while.
type countCache struct {
	young, old map[string]*big.Int
	bytes      int
}

const (
	generationBytes = 96 << 20
	entryBytes      = 96 // the map's slot and the number's header
)

func (c *countCache) get(key []byte) *big.Int {
	if n := c.young[string(key)]; n != nil {
		return n
	}
	n := c.old[string(key)]
	if n != nil {
		c.put(string(key), n)
	}
	return n
}

func (c *countCache) put(key string, n *big.Int) {
	if c.young == nil || c.bytes > generationBytes {
		c.young, c.old, c.bytes = map[string]*big.Int{}, c.young, 0
	}
	c.young[key] = n
	c.bytes += len(key) + n.BitLen()/8 + entryBytes
}
