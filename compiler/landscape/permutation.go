package landscape

import (
	"cmp"
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/local"
)

// makePermutation reports whether it has made f hold by construction. It does
// so for an all_different of variables with one domain that are in no permutation yet.
func (c *compiler) makePermutation(f term.Formula) bool {
	node := c.terms.Node(f.ID())
	if f.Negated() || node.Op != term.OpDistinct {
		return false
	}
	members, taken, ok := c.membersOf(node.Numbers)
	if !ok || len(members) < 2 {
		return false
	}
	domain := c.terms.Domain(members[0])
	if domain.Len() > int64(2*len(node.Numbers)+mostSpare) || slices.ContainsFunc(members, func(v term.Var) bool {
		other := c.terms.Domain(v)
		return other.Low != domain.Low || other.High != domain.High || !slices.Equal(other.Listed, domain.Listed)
	}) {
		return false
	}
	pool, ok := filtered(domain, func(k int64) bool { return !taken[k] })
	if !ok || pool.Len() < int64(len(members)) {
		return false
	}
	c.Space.Permutations = append(c.Space.Permutations, local.Permutation{First: len(c.slots), Len: int(pool.Len()), Used: len(members)})
	for _, v := range members {
		c.variables[v], c.permutation[v] = c.choose(v, pool), len(c.Space.Permutations)
	}
	for range int(pool.Len()) - len(members) {
		c.addSlot(slot{domain: pool})
	}
	return true
}

// membersOf splits numbers into variables that are free to join a permutation, and different constants.
func (c *compiler) membersOf(numbers []term.Number) (members []term.Var, taken map[int64]bool, ok bool) {
	taken = map[int64]bool{}
	for _, n := range numbers {
		k, fixed := c.terms.Fixed(n)
		v, isVariable := variableOf(c.terms, n)
		if isVariable {
			k, fixed = c.domain(v).Low, c.domain(v).Len() == 1
		}
		switch {
		case isVariable && c.permutation[v] != 0:
			return nil, nil, false
		case fixed && !taken[k]:
			taken[k] = true
		case isVariable && !fixed:
			members = append(members, v)
		default:
			return nil, nil, false
		}
	}
	return members, taken, true
}

// findNeighbours looks in the cost for a table of two consecutive places of a
// permutation, as a tour has. It says which values are worth bringing together.
// The cost rises with the gate if sign is 1, and falls if it is -1.
func (c *compiler) findNeighbours(id int32, sign int64) {
	switch g := &c.gates[id]; g.kind {
	case solved:
		c.findNeighbours(g.inputs[0].gate, sign*int64(cmp.Compare(g.k, 0)))
	case sum:
		for _, part := range g.inputs {
			// Only the cost's own equation is followed, since chains of them share their parts.
			if c.gates[part.gate].kind == matrix || id == c.cost.gate {
				c.findNeighbours(part.gate, sign*int64(cmp.Compare(part.weight, 0)))
			}
		}
	case matrix:
		a, isSlot := c.slotOf[g.inputs[0].gate]
		b, isSlotToo := c.slotOf[g.inputs[1].gate]
		if !isSlot || !isSlotToo || max(a-b, b-a) != 1 || !c.build.apart(c.slots[a].variable, c.slots[b].variable) {
			return
		}
		if p := &c.Space.Permutations[c.permutation[c.slots[a].variable]-1]; p.Near == nil {
			p.Near = nearest(c.build.ctx, c.slots[a].domain, func(x, y int64) int64 { return sign * g.table.at(x, y) })
		}
	}
}

func nearest(ctx context.Context, values term.Domain, distance func(x, y int64) int64) [][]int64 {
	near := make([][]int64, values.Len())
	var others []int64
	for i := range values.Len() {
		stopIfAsked(ctx)
		others = others[:0]
		for j := range values.Len() {
			if j != i {
				others = append(others, j)
			}
		}
		slices.SortStableFunc(others, func(j, k int64) int {
			return cmp.Compare(distance(values.At(i), values.At(j)), distance(values.At(i), values.At(k)))
		})
		near[i] = slices.Clone(others[:min(neighbours, len(others))])
	}
	return near
}
