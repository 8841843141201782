package totals

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// apart says that two numbers differ, or that two formulas do not both hold.
type apart[T comparable] struct {
	a, b T
	by   Pin
}

// clique is some things of which each two are apart. Together they say more than their pairs do in fractions.
type clique[T comparable] struct {
	members []T
	pairs   []Pin
}

func pairsIn(terms *term.Store, units []*model.Unit) (different []apart[term.Number], exclusive []apart[term.Formula]) {
	for _, unit := range units {
		for _, f := range terms.Conjuncts(nil, unit.Formula) {
			by, node := Pin{Unit: unit, Formula: f}, terms.Node(f.ID())
			if node.Op == term.OpAnd && len(node.Formulas) == 2 {
				exclusive = append(exclusive, apart[term.Formula]{node.Formulas[0], node.Formulas[1], by})
			} else if node.Op == term.OpEqual && f.Negated() && node.Ints[0] == 0 {
				if sum := terms.Node(node.Numbers[0].ID()); sum.IsDifference() {
					different = append(different, apart[term.Number]{sum.Numbers[0], sum.Numbers[1], by})
				}
			}
		}
	}
	return different, exclusive
}

// HasClique reports whether some statements keep so many things apart, pair by pair, that to count them may be the plainest argument.
func HasClique(terms *term.Store, units []*model.Unit) bool {
	different, exclusive := pairsIn(terms, units)
	return len(cliquesOf(different, largeClique))+len(cliquesOf(exclusive, largeClique)) > 0
}

func (t *Tally) readCliques(units []*model.Unit) {
	different, exclusive := pairsIn(t.terms, units)
	for _, c := range cliquesOf(different, smallClique) {
		t.jointly(c.pairs, func(f term.Formula) { t.readDistinct(c.pairs[0].Unit, f, c.members) })
	}
	for _, c := range cliquesOf(exclusive, smallClique) {
		t.jointly(c.pairs, func(f term.Formula) { t.addRow(c.pairs[0].Unit, f, Total, atMost(1, c.members...)) })
	}
}

// jointly reads limits that follow from parts of several statements.
func (t *Tally) jointly(parts []Pin, read func(term.Formula)) {
	var formulas []term.Formula
	var units []*model.Unit
	for _, part := range parts {
		formulas, units = append(formulas, part.Formula), append(units, part.Unit)
	}
	first := len(t.entries)
	read(t.terms.And(formulas...))
	for i := first; i < len(t.entries); i++ {
		t.entries[i].With = slices.Compact(units)
	}
}

// cliquesOf grows each pair that no clique has yet, by those with most neighbours first.
func cliquesOf[T comparable](pairs []apart[T], fewest int) (cliques []clique[T]) {
	places, neighbours := map[[2]T]int{}, map[T][]T{}
	for i, p := range pairs {
		if _, again := places[[2]T{p.a, p.b}]; !again {
			places[[2]T{p.a, p.b}], places[[2]T{p.b, p.a}] = i, i
			neighbours[p.a], neighbours[p.b] = append(neighbours[p.a], p.b), append(neighbours[p.b], p.a)
		}
	}
	for _, others := range neighbours {
		slices.SortStableFunc(others, func(x, y T) int { return len(neighbours[y]) - len(neighbours[x]) })
	}
	covered, work := make([]bool, len(pairs)), cliqueWork*len(pairs)
	for i := 0; i < len(pairs) && work > 0; i++ {
		if p := pairs[i]; covered[i] || min(len(neighbours[p.a]), len(neighbours[p.b])) < fewest-1 {
			continue
		}
		members := []T{pairs[i].a, pairs[i].b}
		for _, other := range neighbours[members[0]] {
			if !slices.ContainsFunc(members, func(member T) bool { work--; _, isApart := places[[2]T{member, other}]; return !isApart }) {
				members = append(members, other)
			}
		}
		var own []int
		for j, a := range members {
			for _, b := range members[:j] {
				own, covered[places[[2]T{a, b}]] = append(own, places[[2]T{a, b}]), true
			}
		}
		if slices.Sort(own); len(members) >= fewest {
			c := clique[T]{members: members}
			for _, place := range own {
				c.pairs = append(c.pairs, pairs[place].by)
			}
			cliques = append(cliques, c)
		}
	}
	return cliques
}
