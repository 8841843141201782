package symmetry

import "github.com/thus-lang/thus/compiler/term"

// graph is the part of a store that some constraints reach, with edges upwards.
type graph struct {
	constraints []term.Formula
	required    []bool    // by formula
	reached     []bool    // by node
	nodes       []term.ID // those reached, children first

	parents []term.ID
	ends    []int32 // the parents of node i are parents[ends[i]:ends[i+1]]
}

func newGraph(terms *term.Store, constraints []term.Formula) *graph {
	g := &graph{required: make([]bool, 2*terms.Len()), reached: make([]bool, terms.Len()), ends: make([]int32, terms.Len()+1)}
	for _, f := range constraints {
		if !g.required[f] {
			g.constraints = append(g.constraints, f)
		}
		g.required[f], g.reached[f.ID()] = true, true
	}
	for id := term.ID(terms.Len() - 1); id > 0; id-- {
		if g.reached[id] {
			eachChild(terms.Node(id), func(child term.ID) {
				g.reached[child] = true
				g.ends[child]++
			})
		}
	}
	for id, reached := range g.reached {
		g.ends[id+1] += g.ends[id]
		if reached {
			g.nodes = append(g.nodes, term.ID(id))
		}
	}
	g.parents = make([]term.ID, g.ends[terms.Len()])
	for _, id := range g.nodes {
		eachChild(terms.Node(id), func(child term.ID) {
			g.ends[child]--
			g.parents[g.ends[child]] = id
		})
	}
	return g
}

func eachChild(node term.Node, visit func(term.ID)) {
	for _, f := range node.Formulas {
		visit(f.ID())
	}
	for _, n := range node.Numbers {
		visit(n.ID())
	}
}

func (g *graph) parentsOf(id term.ID) []term.ID { return g.parents[g.ends[id]:g.ends[id+1]] }

// has reports whether a node, which may be newer than the graph, is in it.
func (g *graph) has(id term.ID) bool { return int(id) < len(g.reached) && g.reached[id] }
