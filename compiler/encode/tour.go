package encode

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/solver/global"
	"github.com/thus-lang/thus/solver/sat"
)

// requiredTour is a round trip that must visit all its nodes.
type requiredTour struct {
	term.Tour
	arcs   [][]sat.Lit
	leaves map[term.Number]int // the node whose successor a number is
}

// addTour hands a round trip to the solver.
func (e *Encoder) addTour(to target, t term.Tour) {
	if to == required && slices.ContainsFunc(e.tours, func(known requiredTour) bool {
		return slices.Equal(known.Next, t.Next) && slices.Equal(known.Codes, t.Codes)
	}) && isComplete(t) {
		return
	}
	e.expand(to, e.lower(e.terms.Permutation(t)))
	tour, leaves := global.Tour{}, map[term.Number]int{}
	for from, next := range t.Next {
		e.charge(len(t.Codes))
		n, visited := e.number(next), e.lower(t.Visited[from])
		e.prepareValues(n)
		arcs := make([]sat.Lit, len(t.Codes))
		for i, code := range t.Codes {
			arcs[i] = e.useBothWays(e.and(visited, n.is(e, code)))
		}
		tour.Arcs, tour.Visited, leaves[next] = append(tour.Arcs, arcs), append(tour.Visited, e.useBothWays(visited)), from
	}
	global.AddCircuit(e.leave(len(t.Codes)), e.condition(to), tour)
	if to == required && isComplete(t) {
		e.tours = append(e.tours, requiredTour{t, tour.Arcs, leaves})
	}
}

func isComplete(t term.Tour) bool {
	return !slices.ContainsFunc(t.Visited, func(visited term.Formula) bool { return visited != term.True })
}

// sumWithTour gives a sum in which most nodes of a tour have a cost that depends on their
// successors, or else nil. Those parts become one integer, the tour's length.
func (e *Encoder) sumWithTour(node term.Node) *number {
	for _, tour := range e.tours {
		if len(node.Formulas)+len(node.Numbers) <= len(tour.Next)/2 {
			continue
		}
		costs, rest := tour.split(e.terms, node)
		if costs == nil {
			continue
		}
		// The solver bounds short tours only, and a comparison may have turned the sum round.
		v, sign := rangeOfLength(costs), int64(1)
		if v.low < -v.high {
			v, sign = between(-v.high, -v.low), -1
			for _, row := range costs {
				for i := range row {
					row[i] = -row[i]
				}
			}
		}
		length := e.fromInteger(v, e.newInt(v))
		global.AddLength(e.leave(len(costs)*len(costs)), tour.arcs, costs, length.integer(e))
		return e.linear(0, part{sign, length}, part{1, e.lowerSum(rest, e.numbersOf(rest.Numbers))})
	}
	return nil
}

// split takes the costs of arcs out of a sum. They are nil unless most nodes have some.
func (t requiredTour) split(terms *term.Store, sum term.Node) (costs [][]int64, rest term.Node) {
	costs, priced := make([][]int64, len(t.Codes)), map[int]bool{}
	for from := range costs {
		costs[from] = make([]int64, len(t.Codes))
	}
	leaving := func(node term.Node, op term.Op) (from int, ok bool) {
		if node.Op == op {
			if from, ok = t.leaves[node.Numbers[0]]; ok {
				priced[from] = true
			}
		}
		return from, ok
	}
	formulaWeights, numberWeights, constant := sum.Linear()
	for i, f := range sum.Formulas {
		node := terms.Node(f.ID())
		if from, ok := leaving(node, term.OpEqual); !ok {
			rest.Formulas, rest.Ints = append(rest.Formulas, f), append(rest.Ints, formulaWeights[i])
		} else if to, found := slices.BinarySearch(t.Codes, node.Ints[0]); found {
			costs[from][to] += formulaWeights[i]
		}
	}
	for i, n := range sum.Numbers {
		node := terms.Node(n.ID())
		from, ok := leaving(node, term.OpTable)
		if !ok {
			rest.Numbers, rest.Ints = append(rest.Numbers, n), append(rest.Ints, numberWeights[i])
			continue
		}
		keys, values := node.Table()
		for to, code := range t.Codes {
			at, found := slices.BinarySearch(keys, code)
			if !found {
				at = 0 // any value will do
			}
			costs[from][to] += numberWeights[i] * values[at]
		}
	}
	if rest.Ints = append(rest.Ints, constant); len(priced) <= len(t.Codes)/2 {
		return nil, sum
	}
	return costs, rest
}

func rangeOfLength(costs [][]int64) values {
	v := between(0, 0)
	for _, row := range costs {
		v.low, v.high = v.low+slices.Min(row), v.high+slices.Max(row)
	}
	return v
}
