package term

// Walker visits the nodes under some terms, each once however often it is asked.
type Walker struct {
	store   *Store
	visited map[ID]bool
}

// NewWalker has visited nothing yet.
func (s *Store) NewWalker() *Walker {
	return &Walker{store: s, visited: map[ID]bool{}}
}

// Walk calls visit for each node under id that is new to w, children first.
func (w *Walker) Walk(id ID, visit func(ID, Node)) {
	if w.visited[id] {
		return
	}
	w.visited[id] = true
	node := w.store.Node(id)
	for _, f := range node.Formulas {
		w.Walk(f.ID(), visit)
	}
	for _, n := range node.Numbers {
		w.Walk(n.ID(), visit)
	}
	visit(id, node)
}

// VarsOf lists the variables that the nodes mention.
func (s *Store) VarsOf(ids ...ID) []Var {
	var vars []Var
	walker := s.NewWalker()
	for _, id := range ids {
		walker.Walk(id, func(_ ID, node Node) {
			if node.Op == OpAtom || node.Op == OpVariable {
				vars = append(vars, node.Var())
			}
		})
	}
	return vars
}

// SoleVars finds the one variable that a term depends on, and remembers it.
type SoleVars struct {
	store *Store
	known map[ID]Var
}

// NoVar and SeveralVars are what SoleVars gives for a term that does not have exactly one.
const NoVar, SeveralVars Var = -1, -2

// NewSoleVars has looked at nothing yet.
func (s *Store) NewSoleVars() SoleVars { return SoleVars{s, map[ID]Var{}} }

// Of gives the variable of a node.
func (s SoleVars) Of(id ID) Var {
	node := s.store.Node(id)
	switch node.Op {
	case OpAtom, OpVariable:
		return node.Var()
	case OpEqual, OpAtMost:
		return s.Of(node.Numbers[0].ID())
	}
	sole, done := s.known[id]
	if done {
		return sole
	}
	sole = NoVar
	for _, operand := range node.Operands() {
		if v := s.Of(operand); sole == NoVar {
			sole = v
		} else if v != NoVar && v != sole {
			sole = SeveralVars
		}
		if sole == SeveralVars {
			break
		}
	}
	s.known[id] = sole
	return sole
}

// Rewriter copies terms with some of their nodes replaced.
type Rewriter struct {
	store    *Store
	formulas map[ID]Formula
	numbers  map[Number]Number
}

// NewRewriter replaces nothing yet.
func (s *Store) NewRewriter() *Rewriter {
	return &Rewriter{store: s, formulas: map[ID]Formula{}, numbers: map[Number]Number{}}
}

// ReplaceFormula makes w put replacement wherever old stands.
func (w *Rewriter) ReplaceFormula(old, replacement Formula) {
	w.formulas[old.ID()] = replacement ^ old&1
}

// ReplaceNumber makes w put replacement, whose bounds are no wider, wherever old stands.
func (w *Rewriter) ReplaceNumber(old, replacement Number) { w.numbers[old] = replacement }

// Formula is the copy of f.
func (w *Rewriter) Formula(f Formula) Formula {
	result, done := w.formulas[f.ID()]
	if !done {
		formulas, numbers := w.arguments(f.ID())
		result = w.store.RebuildFormula(f.ID(), formulas, numbers)
		w.formulas[f.ID()] = result
	}
	return result ^ f&1
}

// Number is the copy of n.
func (w *Rewriter) Number(n Number) Number {
	result, done := w.numbers[n]
	if !done {
		formulas, numbers := w.arguments(n.ID())
		result = w.store.RebuildNumber(n, formulas, numbers)
		w.numbers[n] = result
	}
	return result
}

func (w *Rewriter) arguments(id ID) ([]Formula, []Number) {
	node := w.store.Node(id)
	formulas, numbers := make([]Formula, len(node.Formulas)), make([]Number, len(node.Numbers))
	for i, f := range node.Formulas {
		formulas[i] = w.Formula(f)
	}
	for i, n := range node.Numbers {
		numbers[i] = w.Number(n)
	}
	return formulas, numbers
}

// RebuildFormula is the node's operation on other arguments.
func (s *Store) RebuildFormula(id ID, formulas []Formula, numbers []Number) Formula {
	if node := s.Node(id); node.Op != OpTrue && node.Op != OpAtom {
		return s.BuildFormula(Node{node.Op, formulas, numbers, node.Ints})
	}
	return id.Formula()
}

// BuildFormula applies the operation of a node, which may come from another store, to its arguments, which are of this one.
func (s *Store) BuildFormula(node Node) Formula {
	switch formulas, numbers := node.Formulas, node.Numbers; node.Op {
	case OpAnd:
		return s.And(formulas...)
	case OpXor:
		return s.Xor(formulas[0], formulas[1])
	case OpIf:
		return s.If(formulas[0], formulas[1], formulas[2])
	case OpEqual:
		return s.Is(numbers[0], node.Ints[0])
	case OpAtMost:
		return s.AtMost(numbers[0], node.Ints[0])
	case OpDistinct:
		return s.Distinct(numbers...)
	case OpCumulative:
		return s.Cumulative(node.Resource())
	case OpCircuit:
		return s.Circuit(Tour{node.Ints, numbers, formulas})
	}
	panic("term: not an operation that gives a formula")
}

// RebuildNumber is the node's operation on other arguments. Their bounds must
// be no wider than those of its own, so that it cannot overflow.
func (s *Store) RebuildNumber(n Number, formulas []Formula, numbers []Number) Number {
	if node := s.Node(n.ID()); node.Op != OpVariable {
		return s.BuildNumber(Node{node.Op, formulas, numbers, node.Ints})
	}
	return n
}

// BuildNumber is BuildFormula for a number.
func (s *Store) BuildNumber(node Node) Number {
	switch formulas, numbers := node.Formulas, node.Numbers; node.Op {
	case OpSum:
		formulaWeights, numberWeights, constant := node.Linear()
		sum := Sum{store: s, constant: constant}
		for i, f := range formulas {
			sum.AddIf(formulaWeights[i], f)
		}
		for i, part := range numbers {
			sum.Add(numberWeights[i], part)
		}
		sum.merge()
		return sum.build()
	case OpProduct:
		product, _ := s.Product(numbers[0], numbers[1])
		return product
	case OpDiv:
		return s.Div(numbers[0], numbers[1])
	case OpMod:
		return s.Mod(numbers[0], numbers[1])
	case OpAbs:
		return s.Abs(numbers[0])
	case OpMax:
		return s.Max(numbers...)
	case OpMin:
		return s.Min(numbers...)
	case OpSelect:
		return s.Select(formulas, numbers)
	case OpTable:
		from, to := node.Table()
		return s.Table(numbers[0], from, to)
	}
	panic("term: not an operation that gives a number")
}
