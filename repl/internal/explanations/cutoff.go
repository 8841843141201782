package explanations

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/sat"
)

// definition has the body of each atom of a derived symbol. Read as a graph, an
// atom is a node, and has an edge to each atom of the symbol that its body needs.
type definition struct {
	bodies    map[term.Var]term.Formula
	recursive bool
}

func (x *explanation) definitionOf(symbol *model.Symbol) *definition {
	if d, done := x.definitions[symbol]; done {
		return d
	}
	d := &definition{bodies: map[term.Var]term.Formula{}}
	for _, unit := range x.model.Units {
		if head, _ := x.model.Fact(unit.Head); unit.Kind == model.Definition && head.Symbol == symbol {
			d.bodies[head.Var] = unit.Body
			d.recursive = d.recursive || slices.Contains(x.mentionsOf(unit.Body).derived, symbol)
		}
	}
	x.definitions[symbol] = d
	return d
}

// cutOffs tells an inference by the nodes that would be cut off, if that accounts for
// all its conclusions. With none, the inference is a contradiction.
func (x *explanation) cutOffs(units []int, facts, conclusions []sat.Lit) (cuts []result.CutOff, err error) {
	if len(conclusions) > mostCutOffs {
		return nil, nil
	}
	var holding []term.Formula
	ownsCycle := false
	for _, u := range units {
		if unit := x.Units[u]; unit.Kind != model.Definition {
			holding = append(holding, unit.Formula)
		} else {
			ownsCycle = ownsCycle || unit.Head == term.True
		}
	}
	holding = slices.Clip(append(holding, lists.Map(facts, x.formula)...))
	// Equations without the principle about cycles are plainer as they stand.
	hidden := len(holding) == len(units)+len(facts)
	if len(conclusions) == 0 {
		if cut, _ := x.cutOff(holding, ownsCycle, hidden); cut != nil {
			cuts = append(cuts, *cut)
		}
	}
	for _, lit := range conclusions {
		cut, symbol := x.cutOff(append(holding, x.formula(lit.Not())), ownsCycle, hidden)
		if cut == nil {
			return nil, nil
		}
		i := slices.IndexFunc(cuts, func(other result.CutOff) bool { return slices.Equal(other.Nodes, cut.Nodes) })
		if i < 0 {
			i, cuts = len(cuts), append(cuts, *cut)
		}
		if about, _ := x.about(lit); about.Symbol != symbol {
			opposite, err := x.fact(lit.Not())
			if err != nil {
				return nil, err
			}
			cuts[i].If = append(cuts[i].If, opposite)
		}
	}
	return cuts, nil
}

// cutOff looks for a definition whose graph falls apart when some formulas hold. It must be
// one whose principle about cycles is cited, or a helper's, which is hidden in the background.
func (x *explanation) cutOff(holding []term.Formula, cited, hidden bool) (*result.CutOff, *model.Symbol) {
	var symbols []*model.Symbol
	for _, f := range holding {
		symbols = append(symbols, x.mentionsOf(f).derived...)
	}
	for _, symbol := range slices.Compact(symbols) {
		if symbol.Helper && !hidden || !symbol.Helper && !cited || !x.definitionOf(symbol).recursive {
			continue
		}
		g := newResidue(&x.model, x.definitionOf(symbol), holding)
		if part, other := g.smallestCut(); part != nil {
			name := func(v term.Var) string { return describe.Subject(&x.model, v) }
			cut := &result.CutOff{Nodes: lists.Map(part, name)}
			if other >= 0 {
				cut.From = name(other)
			}
			return cut, symbol
		}
	}
	return nil, nil
}

// residue is what some facts leave of a definition's graph.
type residue struct {
	*definition
	terms     *term.Store
	facts     []term.Formula
	valuation ground.Valuation
	// needs has the edges of each node that may still hold.
	needs map[term.Var][]term.Var
	// required are the nodes that have to hold.
	required []term.Var
}

func newResidue(m *model.Model, d *definition, holding []term.Formula) *residue {
	g := &residue{definition: d, terms: m.Terms, needs: map[term.Var][]term.Var{}}
	for _, f := range holding {
		if fact, isFact := m.Fact(f); isFact && (f.Negated() || !g.has(fact.Var)) {
			g.facts = append(g.facts, f)
		}
	}
	g.valuation = ground.Partial(g.terms, g.facts)
	for _, f := range holding {
		g.require(f)
	}
	for v, body := range d.bodies {
		if !isFalse(g.valuation, body) && !isFalse(g.valuation, g.terms.Atom(v)) {
			g.needs[v] = g.undecidedNodes(body, nil)
		}
	}
	g.required = slices.DeleteFunc(sorted(g.required), func(v term.Var) bool { return !g.isLive(v) })
	return g
}

func (d *definition) has(v term.Var) bool { _, found := d.bodies[v]; return found }

func (g *residue) isLive(v term.Var) bool { _, found := g.needs[v]; return found }

func isFalse(valuation ground.Valuation, f term.Formula) bool {
	holds, known := valuation.Truth(f)
	return known && !holds
}

// require notes the nodes that must plainly hold if f does.
func (g *residue) require(f term.Formula) {
	switch node := g.terms.Node(f.ID()); {
	case node.Op == term.OpAtom && !f.Negated() && g.has(node.Var()):
		g.required = append(g.required, node.Var())
	case node.Op == term.OpAnd && !f.Negated():
		for _, part := range node.Formulas {
			g.require(part)
		}
	case node.Op == term.OpAnd:
		ways := slices.DeleteFunc(lists.Map(node.Formulas, term.Formula.Not), func(way term.Formula) bool { return isFalse(g.valuation, way) })
		if len(ways) == 1 {
			g.require(ways[0])
		}
	}
}

// undecidedNodes appends the nodes on which the truth of f still hangs.
func (g *residue) undecidedNodes(f term.Formula, nodes []term.Var) []term.Var {
	if _, known := g.valuation.Truth(f); known {
		return nodes
	}
	node := g.terms.Node(f.ID())
	if node.Op != term.OpAnd {
		return append(nodes, slices.DeleteFunc(g.terms.VarsOf(f.ID()), func(v term.Var) bool { return !g.has(v) })...)
	}
	for _, part := range node.Formulas {
		nodes = g.undecidedNodes(part, nodes)
	}
	return nodes
}

// smallestCut finds few nodes, a required one among them, that nothing else can support. Where any node
// may be the root, it settles for nodes that have no way to another required one, and names that too.
func (g *residue) smallestCut() (part []term.Var, other term.Var) {
	other = -1
	bothWays := map[term.Var][]term.Var{}
	for v, needs := range g.needs {
		for _, need := range needs {
			bothWays[v], bothWays[need] = append(bothWays[v], need), append(bothWays[need], v)
		}
	}
	for _, v := range g.required[:min(len(g.required), mostCutOffs)] {
		piece := g.reach(v, bothWays)
		apart := slices.IndexFunc(g.required, func(w term.Var) bool { return !slices.Contains(piece, w) })
		if apart >= 0 && (part == nil || len(piece) < len(part)) {
			part, other = piece, g.required[apart]
		}
		if suppliers := g.reach(v, g.needs); (part == nil || len(suppliers) < len(part)) && g.isUnfounded(suppliers) {
			part, other = suppliers, -1
		}
	}
	return part, other
}

// reach lists in order the live nodes that some edges lead to from start.
func (g *residue) reach(start term.Var, edges map[term.Var][]term.Var) []term.Var {
	seen := map[term.Var]bool{start: true}
	for queue := []term.Var{start}; len(queue) > 0; queue = queue[1:] {
		for _, next := range edges[queue[0]] {
			if !seen[next] && g.isLive(next) {
				seen[next], queue = true, append(queue, next)
			}
		}
	}
	return slices.Sorted(maps.Keys(seen))
}

// isUnfounded reports whether none of the nodes can hold unless one of them already does.
func (g *residue) isUnfounded(nodes []term.Var) bool {
	facts := slices.Clone(g.facts)
	for v := range g.bodies {
		if _, among := slices.BinarySearch(nodes, v); among || !g.isLive(v) {
			facts = append(facts, g.terms.Atom(v).Not())
		}
	}
	without := ground.Partial(g.terms, facts)
	return !slices.ContainsFunc(nodes, func(v term.Var) bool { return !isFalse(without, g.bodies[v]) })
}
