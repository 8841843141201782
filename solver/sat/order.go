package sat

import "slices"

// endToEndOrder lists the projected variables of a connected problem breadth
// first, from one far end to the other. It follows a strip along its length,
// and interleaves the bits of numbers that are added or compared.
func endToEndOrder(p *problem) []Var {
	order := breadthFirst(p, 0)
	order = breadthFirst(p, order[len(order)-1])
	return slices.DeleteFunc(order, func(v Var) bool { return !p.projected[v] })
}

func breadthFirst(p *problem, start Var) []Var {
	order := append(make([]Var, 0, p.vars()), start)
	seenVar, seenClause := membership(p.vars(), order), make([]bool, p.cnf.Len())
	visit := func(clauses []int32) {
		for _, c := range clauses {
			if seenClause[c] {
				continue
			}
			seenClause[c] = true
			for _, l := range p.cnf.Clause(int(c)) {
				if !seenVar[l.Var()] {
					seenVar[l.Var()] = true
					order = append(order, l.Var())
				}
			}
		}
	}
	for i := 0; i < len(order); i++ {
		visit(p.clausesWith(order[i].Lit()))
		visit(p.clausesWith(order[i].Lit().Not()))
	}
	return order
}

// ranksOf inverts an order.
func ranksOf(order []Var) []int32 {
	ranks := make([]int32, len(order))
	for rank, v := range order {
		ranks[v] = int32(rank)
	}
	return ranks
}
