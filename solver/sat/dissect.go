package sat

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// dissectionOrder starts with a few variables that cut the problem in halves,
// and goes on likewise in each half. It finds the hubs on which otherwise
// independent parts hang, and keeps a long chain from costing quadratic time.
// The cuts are bags of a tree decomposition made by minimum-degree elimination.
func dissectionOrder(ctx context.Context, p *problem) []Var {
	graph := newPrimalGraph(p)
	eliminated, bags := graph.eliminate(ctx)
	d := dissection{
		bags:   bags,
		tree:   make([][]Var, p.vars()),
		sizes:  make([]int, p.vars()),
		cut:    make([]bool, p.vars()),
		listed: make([]bool, p.vars()),
	}
	core := slices.DeleteFunc(upTo[Var](p.vars()), func(v Var) bool { return graph[v] == nil })
	slices.SortStableFunc(core, func(a, b Var) int { return len(graph[b]) - len(graph[a]) })
	d.list(core...)

	ranks := ranksOf(append(slices.Clone(eliminated), core...))
	var roots []Var
	for _, v := range eliminated {
		slices.SortFunc(bags[v], func(a, b Var) int { return cmp.Compare(ranks[b], ranks[a]) })
		if n := len(bags[v]); n == 0 || d.listed[bags[v][n-1]] {
			roots = append(roots, v)
		} else {
			parent := bags[v][n-1]
			d.tree[v], d.tree[parent] = append(d.tree[v], parent), append(d.tree[parent], v)
		}
	}
	for _, root := range roots {
		d.dissect(root)
	}
	return d.order
}

// primalGraph holds the neighbours of each variable, or nil once it is eliminated.
type primalGraph []map[Var]struct{}

func newPrimalGraph(p *problem) primalGraph {
	g := make(primalGraph, p.vars())
	for v := range g {
		g[v] = map[Var]struct{}{}
	}
	for c := range p.cnf.Len() {
		clause := p.cnf.Clause(c)
		reach := len(clause)
		if reach > maxClique {
			reach = 1
		}
		for i, l := range clause {
			for _, earlier := range clause[max(0, i-reach):i] {
				g.link(l.Var(), earlier.Var())
			}
		}
	}
	return g
}

func (g primalGraph) link(a, b Var) { g[a][b], g[b][a] = struct{}{}, struct{}{} }

// eliminate removes a variable of least degree and links its neighbours, which
// are its bag, until only variables of more than maxBag neighbours are left.
func (g primalGraph) eliminate(ctx context.Context) (order []Var, bags [][]Var) {
	bags = make([][]Var, len(g))
	var byDegree [maxBag + 1][]Var // with stale entries
	least := 0
	enqueue := func(v Var) {
		if degree := len(g[v]); degree <= maxBag {
			byDegree[degree] = append(byDegree[degree], v)
			least = min(least, degree)
		}
	}
	for v := range Var(len(g)) {
		enqueue(v)
	}
	for least <= maxBag && ctx.Err() == nil {
		if len(byDegree[least]) == 0 {
			least++
			continue
		}
		v := byDegree[least][0]
		byDegree[least] = byDegree[least][1:]
		if g[v] != nil && len(g[v]) == least {
			order, bags[v] = append(order, v), g.remove(v)
			for _, neighbour := range bags[v] {
				enqueue(neighbour)
			}
		}
	}
	return order, bags
}

func (g primalGraph) remove(v Var) (bag []Var) {
	bag = slices.Sorted(maps.Keys(g[v]))
	g[v] = nil
	for i, a := range bag {
		delete(g[a], v)
		for _, b := range bag[:i] {
			g.link(a, b)
		}
	}
	return bag
}

// A dissection lists the bags of a tree decomposition, central ones first.
type dissection struct {
	bags, tree [][]Var
	sizes      []int
	cut        []bool
	listed     []bool
	order      []Var
}

func (d *dissection) list(vars ...Var) {
	for _, v := range vars {
		if !d.listed[v] {
			d.listed[v] = true
			d.order = append(d.order, v)
		}
	}
}

// dissect lists the piece of the tree around start that no cut has reached.
func (d *dissection) dissect(start Var) {
	centre := d.centre(start)
	d.cut[centre] = true
	d.list(d.bags[centre]...)
	d.list(centre)
	for _, next := range d.tree[centre] {
		if !d.cut[next] {
			d.dissect(next)
		}
	}
}

// centre is a node that leaves no more than half of its piece on any side.
func (d *dissection) centre(start Var) Var {
	type step struct{ node, from Var }
	walk := []step{{start, start}}
	for i := 0; i < len(walk); i++ {
		at := walk[i]
		d.sizes[at.node] = 1
		for _, next := range d.tree[at.node] {
			if next != at.from && !d.cut[next] {
				walk = append(walk, step{next, at.node})
			}
		}
	}
	for _, at := range slices.Backward(walk[1:]) {
		if 2*d.sizes[at.node] > len(walk) {
			return at.node
		}
		d.sizes[at.from] += d.sizes[at.node]
	}
	return start
}
