package sat

import "context"

// A branchingOrder lists all the variables of a connected problem. A counter is
// fast when each start of the list meets the rest at few variables, for then
// few different components are left.
type branchingOrder func(context.Context, *problem) []Var

func branchingOrders() []branchingOrder {
	return []branchingOrder{givenOrder, sweepOrder, dissectionOrder}
}

// givenOrder trusts the numbering, which follows the way the model was written:
// row by row, or day by day.
func givenOrder(_ context.Context, p *problem) []Var { return upTo[Var](p.vars()) }

// sweepOrder goes breadth first from one far end of the problem to the other.
// It follows a strip along its length, and interleaves the bits of numbers that
// are added or compared.
func sweepOrder(_ context.Context, p *problem) []Var {
	order := breadthFirst(p, 0)
	return breadthFirst(p, order[len(order)-1])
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
