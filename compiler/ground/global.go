package ground

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// isGlobal reports whether a built-in is a constraint on a schedule or a tour.
func isGlobal(builtin *value.Builtin) bool {
	return isResource(builtin) || builtin.Name == "circuit"
}

func isResource(builtin *value.Builtin) bool {
	return builtin.Name == "no_overlap" || builtin.Name == "cumulative"
}

// globalConstraint is such a constraint on the items whose guards hold.
// It is false where a part of one of those has no value.
func (e *Evaluator) globalConstraint(builtin *value.Builtin, args []value.Value, guards guards, x *syntax.Call) (value.Value, error) {
	e.touched++
	if builtin.Name == "circuit" {
		return e.circuit(args[0], guards, x)
	}
	e.met.amounts = true
	resource, conditions, err := e.resource(builtin, args, guards, x)
	if err != nil {
		return nil, err
	}
	return formula{term: e.terms.And(append(conditions, e.terms.Cumulative(resource))...)}, nil
}

// resource reads the arguments of `no_overlap` or `cumulative`, and gives the conditions under which they make sense.
func (e *Evaluator) resource(builtin *value.Builtin, args []value.Value, guards guards, x *syntax.Call) (resource term.Resource, conditions []term.Formula, err error) {
	sequence, ok := args[0].(value.Sequence)
	if !ok {
		return resource, nil, fmt.Errorf("`%s` needs a list of tasks, not %s", builtin.Name, value.Describe(args[0]))
	}
	items := e.spelledOut(sequence, x)
	shape, capacity := value.MachineTask, value.Value(value.Int(1))
	if builtin.Name == "cumulative" {
		shape, capacity = value.ResourceTask, args[1]
	}
	most := e.wholeNumber(capacity, x.Args[len(x.Args)-1])
	resource.Capacity, conditions = most.term, []term.Formula{most.defined}
	needs := e.terms.NewSum()
	for i, item := range items {
		e.step()
		parts := [3]number{2: {term: e.terms.Constant(1)}}
		for k := range shape {
			part, err := e.partOfTask(shape, item, k, x)
			if err != nil {
				return resource, nil, err
			}
			parts[k] = e.wholeNumber(part, x)
		}
		start, duration, need := parts[0], parts[1], parts[2]
		sound := e.terms.And(start.defined, duration.defined, need.defined, e.terms.AtLeast(duration.term, 0), e.terms.AtLeast(need.term, 0))
		conditions = append(conditions, e.terms.Implies(guards.of(i), sound))
		resource.Tasks = append(resource.Tasks, term.Task{Start: start.term, Duration: duration.term, Need: need.term, Present: guards.of(i)})

		end := e.terms.NewSum()
		end.Add(1, start.term)
		end.Add(1, duration.term)
		e.total(&end, term.True, x)
		_, greatest := e.terms.Bounds(need.term)
		needs.AddConstant(max(greatest, 0))
	}
	e.total(&needs, term.True, x)
	return resource, conditions, nil
}

// wholeNumber is asNumber that also takes a real such as 4.0, as the check on known values does.
func (e *Evaluator) wholeNumber(v value.Value, x syntax.Expr) number {
	if n, whole := value.Whole(v); whole {
		v = value.Int(n)
	}
	return e.asNumber(v, x)
}

// partOfTask goes by cases if it is unknown which task the item is.
func (e *Evaluator) partOfTask(shape value.TaskShape, item value.Value, k int, x syntax.Expr) (value.Value, error) {
	if hasCases(item) {
		return e.byCases(item, nil, x, func(option value.Value) (value.Value, error) { return e.partOfTask(shape, option, k, x) }), nil
	}
	parts, err := shape.Split(item)
	if err != nil {
		return nil, err
	}
	return parts[k], nil
}

func (e *Evaluator) circuit(successors value.Value, guards guards, x syntax.Expr) (value.Value, error) {
	nodes, next, err := value.Successors(successors)
	if err != nil {
		return nil, err
	}
	next = slices.Clone(next)
	for i := range next {
		next[i] = settleAmong(next[i], nodes)
		if e.refuseAmbiguous(next[i]); checkComparable(next[i], nodes) != nil {
			return nil, value.NotANode(next[i], nodes)
		}
	}
	codes, numbers := e.nodeCodes(nodes, next, x)
	order := make([]int, len(codes))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Compare(codes[i], codes[j]) })
	var tour term.Tour
	var conditions []term.Formula
	for _, i := range order {
		tour.Codes, tour.Next, tour.Visited = append(tour.Codes, codes[i]), append(tour.Next, numbers[i].term), append(tour.Visited, guards.of(i))
		conditions = append(conditions, e.terms.Implies(guards.of(i), numbers[i].defined))
	}
	return formula{term: e.terms.And(append(conditions, e.terms.Circuit(tour))...)}, nil
}

// nodeCodes numbers the nodes, and gives each successor as such a number. Where it
// can, it keeps the numbers that the unknowns are stored as.
func (e *Evaluator) nodeCodes(nodes *value.Set, next []value.Value, x syntax.Expr) (codes []int64, numbers []number) {
	items, _ := value.Items(nodes)
	if all(items, isInteger) && all(next, isInteger) {
		for i, node := range items {
			codes, numbers = append(codes, e.checkMagnitude(node.(value.Int), x)), append(numbers, e.asNumber(next[i], x))
		}
		return codes, numbers
	}
	among := nodes
	if all(next, isEnumerated) {
		among = e.possibleValues(slices.Concat(next, items), x)
	}
	for i, node := range items {
		code, _ := among.Find(node)
		codes = append(codes, int64(code))
		if _, isChoice := next[i].(choice); isChoice && among != nodes {
			numbers = append(numbers, number{term: e.placeIn(among, next[i]), defined: definedness(e.terms, next[i])})
			continue
		}
		numbers = append(numbers, e.asNumber(e.expand(next[i], among, x, func(option value.Value) (value.Value, error) {
			if place, found := among.Find(option); found {
				return value.Int(place), nil
			}
			return undefined, nil
		}), x))
	}
	return codes, numbers
}
