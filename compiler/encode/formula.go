package encode

import "github.com/thus-lang/thus/compiler/term"

// require writes the outer conjunctions and clauses of f straight from the
// store, so that a formula that is already clauses makes no gate.
func (e *Encoder) require(f term.Formula, seen map[term.Formula]bool) {
	switch node := e.terms.Node(f.ID()); {
	case node.Op != term.OpAnd:
		e.expand(required, e.lower(f))
		if node.Op == term.OpDistinct && !f.Negated() && e.style == ForSearch {
			e.noteApart(node.Numbers)
		}
	case f.Negated():
		e.narrow(f)
		clause := make([]signal, 0, 8)
		for _, part := range node.Formulas {
			clause = append(clause, e.lower(part.Not()))
		}
		e.clause(required, clause...)
		e.notePair(node.Formulas)
	case !seen[f]:
		seen[f] = true
		for _, part := range node.Formulas {
			e.require(part, seen)
		}
	}
}

// lower gives the signal of a formula.
func (e *Encoder) lower(f term.Formula) signal {
	id := f.ID()
	if int(id) >= len(e.lowered) {
		e.lowered = append(e.lowered, make([]signal, e.terms.Len()-len(e.lowered))...)
	}
	if e.lowered[id] == 0 {
		s := e.lowerNode(e.terms.Node(id))
		e.lowered[id] = s + 1
	}
	return (e.lowered[id] - 1).flipped(f.Negated())
}

func (e *Encoder) lowerAll(formulas []term.Formula) []signal {
	signals := make([]signal, len(formulas))
	for i, f := range formulas {
		signals[i] = e.lower(f)
	}
	return signals
}

func (e *Encoder) lowerNode(node term.Node) signal {
	if node.Op.Decomposes() {
		return e.global(node)
	}
	parts := e.lowerAll(node.Formulas)
	switch node.Op {
	case term.OpAtom:
		return e.atom(node.Var())
	case term.OpAnd:
		return e.and(parts...)
	case term.OpXor:
		return e.xor(parts[0], parts[1])
	case term.OpIf:
		return e.ifElse(parts[0], parts[1], parts[2])
	case term.OpEqual:
		return e.number(node.Numbers[0]).is(e, node.Ints[0])
	case term.OpAtMost:
		return e.number(node.Numbers[0]).atMost(e, node.Ints[0])
	case term.OpDistinct:
		return e.distinct(e.numbersOf(node.Numbers))
	}
	return always
}

// number gives the views of an integer term.
func (e *Encoder) number(n term.Number) *number {
	result := e.numbers[n]
	if result == nil {
		result = e.lowerNumber(n)
		e.numbers[n] = result
	}
	return result
}

func (e *Encoder) numbersOf(terms []term.Number) []*number {
	numbers := make([]*number, len(terms))
	for i, n := range terms {
		numbers[i] = e.number(n)
	}
	return numbers
}

func (e *Encoder) lowerNumber(n term.Number) *number {
	node := e.terms.Node(n.ID())
	if node.Op == term.OpSum {
		if total := e.sumWithTour(node); total != nil {
			return total
		}
	}
	operands := e.numbersOf(node.Numbers)
	switch node.Op {
	case term.OpVariable:
		return e.variable(node.Var())
	case term.OpSum:
		return e.lowerSum(node, operands)
	case term.OpProduct:
		return e.product(operands[0], operands[1])
	case term.OpDiv, term.OpMod:
		low, high := e.terms.Bounds(n)
		_, divisor := e.terms.Bounds(node.Numbers[1])
		return e.division(node.Op, operands[0], operands[1], between(low, high), divisor <= 0)
	case term.OpAbs:
		return e.absolute(operands[0])
	case term.OpMax:
		return e.maximum(operands...)
	case term.OpMin:
		for i, operand := range operands {
			operands[i] = e.negative(operand)
		}
		return e.negative(e.maximum(operands...))
	case term.OpSelect:
		return e.selection(e.partition(node.Formulas), operands)
	}
	from, to := node.Table()
	return e.table(operands[0], from, to)
}

func (e *Encoder) lowerSum(node term.Node, operands []*number) *number {
	formulaWeights, numberWeights, constant := node.Linear()
	flags := e.lowerAll(node.Formulas)
	if len(operands) == 0 && len(flags) > 1 && allOnes(formulaWeights) {
		for i, weight := range formulaWeights {
			if weight < 0 {
				flags[i], constant = flags[i].not(), constant-1
			}
		}
		return e.count(flags, constant)
	}
	parts := make([]part, 0, len(flags)+len(operands))
	for i, n := range e.flags(flags) {
		parts = append(parts, part{formulaWeights[i], n})
	}
	for i, n := range operands {
		parts = append(parts, part{numberWeights[i], n})
	}
	return e.linear(constant, parts...)
}

func allOnes(weights []int64) bool {
	for _, weight := range weights {
		if weight != 1 && weight != -1 {
			return false
		}
	}
	return true
}

// partition turns guards into signals of which exactly one holds: the first
// guard that does, or else the last. So a selection has one value even where
// it is undefined, as every number must.
func (e *Encoder) partition(guards []term.Formula) []signal {
	subject, exclusive := e.valuesOfOneNumber(guards)
	if exclusive && e.number(subject).count() <= 2*uint64(len(guards)) {
		e.prepareValues(e.number(subject))
	}
	signals := e.lowerAll(guards)
	last := len(signals) - 1
	if exclusive {
		if !e.number(subject).coveredBy(e.comparedValues(guards)) {
			signals[last] = e.or(signals[:last]...).not()
		}
		return signals
	}
	earlier := never
	for i, s := range signals[:last] {
		signals[i], earlier = e.and(s, earlier.not()), e.or(s, earlier)
	}
	signals[last] = earlier.not()
	return signals
}

// valuesOfOneNumber reports whether the guards are `n = k` for one n and different k.
func (e *Encoder) valuesOfOneNumber(guards []term.Formula) (n term.Number, ok bool) {
	seen := map[term.Formula]bool{}
	for i, guard := range guards {
		node := e.terms.Node(guard.ID())
		if guard.Negated() || node.Op != term.OpEqual || seen[guard] || i > 0 && node.Numbers[0] != n {
			return 0, false
		}
		n, seen[guard] = node.Numbers[0], true
	}
	return n, true
}

func (e *Encoder) comparedValues(equations []term.Formula) []int64 {
	values := make([]int64, len(equations))
	for i, f := range equations {
		values[i] = e.terms.Node(f.ID()).Ints[0]
	}
	return values
}
