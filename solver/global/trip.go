package global

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// trip is a round trip that local search shortens.
type trip struct {
	costs     [][]int64
	near      [][]int // by node, the cheapest to go to
	symmetric bool

	order, place []int
	length       int64 // less that of the first order
	unsettled    []int // nodes whose arcs have changed
	work         int
}

// shortTrip orders three or more nodes by iterated local search. A move exchanges two
// stretches that follow each other, or if the costs are the same both ways reverses one.
func shortTrip(costs [][]int64) (order []int, work int) {
	t, n := newTrip(costs), len(costs)
	t.descend()
	best, bestLength := slices.Clone(t.order), t.length
	random := rand.New(rand.NewPCG(1, 2))
	for range min(kicksPerNode*n, mostKickWork/n) {
		reach := min(kickReach, (n-1)/2)
		first := 1 + random.IntN(reach)
		t.exchange(random.IntN(n), first, first+1+random.IntN(reach))
		if t.descend(); t.length <= bestLength {
			best, bestLength = append(best[:0], t.order...), t.length
			continue
		}
		t.length, t.work = bestLength, t.work+n/8
		for place, node := range best {
			t.order[place], t.place[node] = node, place
		}
	}
	return best, t.work
}

// newTrip always goes on to the nearest node that is left.
func newTrip(costs [][]int64) *trip {
	n := len(costs)
	t := &trip{costs: costs, symmetric: true, order: make([]int, n), place: make([]int, n)}
	for node := range n {
		t.order[node] = node
	}
	from := func(node int) func(a, b int) int {
		return func(a, b int) int { return cmp.Or(cmp.Compare(costs[node][a], costs[node][b]), cmp.Compare(a, b)) }
	}
	for node := range n {
		others := slices.Delete(slices.Clone(t.order), node, node+1)
		slices.SortFunc(others, from(node))
		t.near = append(t.near, slices.Clone(others[:min(neighbours, n-1)]))
		t.symmetric = t.symmetric && !slices.ContainsFunc(others, func(other int) bool { return costs[node][other] != costs[other][node] })
	}
	for place := 1; place < n; place++ {
		nearest := slices.Index(t.order, slices.MinFunc(t.order[place:], from(t.order[place-1])))
		t.order[place], t.order[nearest], t.place[t.order[nearest]] = t.order[nearest], t.order[place], place
	}
	t.unsettled = slices.Clone(t.order)
	return t
}

// after is the node that comes some steps after another, and steps its inverse.
func (t *trip) after(node, steps int) int { return t.order[(t.place[node]+steps)%len(t.order)] }
func (t *trip) steps(from, to int) int {
	return (t.place[to] - t.place[from] + len(t.order)) % len(t.order)
}

func (t *trip) descend() {
	for len(t.unsettled) > 0 {
		node := t.unsettled[len(t.unsettled)-1]
		t.unsettled = t.unsettled[:len(t.unsettled)-1]
		t.improve(node)
	}
}

// improve makes the first move that shortens the trip and gives a a nearer successor.
func (t *trip) improve(a int) {
	c, n, afterA := t.costs, len(t.order), t.after(a, 1)
	for _, near := range t.near[a] {
		gain := c[a][afterA] - c[a][near]
		if gain <= 0 {
			return
		}
		t.work += neighbours
		toNear := t.steps(a, near)
		if beyond := t.after(near, 1); t.symmetric && gain+c[near][beyond]-c[afterA][beyond] > 0 {
			t.length -= gain + c[near][beyond] - c[afterA][beyond]
			t.unsettled = append(t.unsettled, a, afterA, near, beyond)
			t.reverse(t.place[a]+1, toNear)
			return
		}
		b := t.after(near, n-1)
		for _, beyond := range t.near[b] {
			last, toLast := t.after(beyond, n-1), (t.steps(a, beyond)+n-1)%n
			if toLast >= toNear && gain+c[b][near]-c[b][beyond]+c[last][beyond]-c[last][afterA] > 0 {
				t.exchange(a, toNear-1, toLast)
				return
			}
		}
	}
}

// exchange swaps the stretch that ends first steps after a with the next, which ends second steps after a.
func (t *trip) exchange(a, first, second int) {
	afterA, b, afterB, last, beyond := t.after(a, 1), t.after(a, first), t.after(a, first+1), t.after(a, second), t.after(a, second+1)
	c, start := t.costs, t.place[a]+1
	t.length += c[a][afterB] + c[last][afterA] + c[b][beyond] - c[a][afterA] - c[b][afterB] - c[last][beyond]
	t.unsettled = append(t.unsettled, a, afterA, b, afterB, last, beyond)
	t.reverse(start, first)
	t.reverse(start+first, second-first)
	t.reverse(start, second)
}

func (t *trip) reverse(start, count int) {
	t.work += count / 4
	for i, j := start, start+count-1; i < j; i, j = i+1, j-1 {
		p, q := i%len(t.order), j%len(t.order)
		t.order[p], t.order[q] = t.order[q], t.order[p]
		t.place[t.order[p]], t.place[t.order[q]] = p, q
	}
}
