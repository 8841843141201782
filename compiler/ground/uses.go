package ground

import (
	"slices"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// polarity says which way a condition moves when something in it turns true.
type polarity int

const (
	negative polarity = iota - 1
	mixed
	positive
)

// use is a place where an expression, or a function that it calls, names a
// symbol or something that is not defined yet.
type use struct {
	name     *syntax.Name
	polarity polarity
}

type useFinder struct {
	*Evaluator
	uses []use
	// variables has the `var`s that it reads, those of a state too.
	variables []*syntax.Binding
	// asksSolver is true if it reads `it`, or calls `known`, `possible` or `solution`.
	asksSolver bool
	// draws is true if it uses random numbers.
	draws bool
	// opaque is true if it calls a function that cannot be told from the text, and so may read anything.
	opaque  bool
	entered map[enteredDef]bool
}

type enteredDef struct {
	def      *syntax.Def
	polarity polarity
}

func (e *Evaluator) usesIn(x syntax.Expr) []use { return e.findUses(x).uses }

func (e *Evaluator) findUses(x syntax.Expr) *useFinder {
	finder := &useFinder{Evaluator: e, entered: map[enteredDef]bool{}}
	finder.visit(x, positive)
	return finder
}

// unsteady reports whether the value of x can change while no name does.
func (e *Evaluator) unsteady(x syntax.Expr) bool {
	finder := e.findUses(x)
	return finder.changedBy(nil) || e.anyGrowing(finder.uses)
}

// changedBy reports whether statements that assign only those variables can change the expression's value.
func (f *useFinder) changedBy(assigned []*syntax.Binding) bool {
	return f.asksSolver || f.draws || f.opaque || slices.ContainsFunc(f.variables, func(b *syntax.Binding) bool { return slices.Contains(assigned, b) })
}

// usesGrowing reports whether x depends on a definition that is being worked out.
func (e *Evaluator) usesGrowing(x syntax.Expr) bool { return e.anyGrowing(e.usesIn(x)) }

func (e *Evaluator) anyGrowing(uses []use) bool {
	return slices.ContainsFunc(uses, func(u use) bool {
		s, ok := e.Global(u.name.Binding.Slot).(*symbol)
		return ok && s.derived != nil && s.derived.growing
	})
}

func (f *useFinder) visit(node syntax.Node, p polarity) {
	switch x := node.(type) {
	case nil:
	case *syntax.Name:
		f.name(x, p)
	case *syntax.Not:
		f.visit(x.Operand, -p)
	case *syntax.Logic:
		for i, operand := range x.Operands {
			f.visit(operand, p*operandPolarity(x.Op, i))
		}
	case *syntax.Conditional:
		f.visit(x.Condition, mixed)
		f.visit(x.Then, p)
		f.visit(x.Else, p)
	case *syntax.LetIn:
		f.visit(x.Value, mixed)
		f.visit(x.Body, p)
	case *syntax.Quantified:
		f.quantified(x, p)
	case *syntax.Comparison:
		f.comparison(x, p)
	case *syntax.Call:
		f.callee(x.Callee)
		f.visit(x.Callee, p)
		for _, arg := range x.Args {
			f.visit(arg, mixed)
		}
	default:
		syntax.Walk(node, func(part syntax.Node) bool {
			switch part := part.(type) {
			case *syntax.Name:
				f.name(part, mixed)
			case *syntax.Call:
				f.callee(part.Callee)
			}
			return true
		})
	}
}

func operandPolarity(op syntax.Connective, i int) polarity {
	switch {
	case op == syntax.Xor || op == syntax.Iff:
		return mixed
	case op == syntax.Implies && i == 0:
		return negative
	}
	return positive
}

func (f *useFinder) callee(x syntax.Expr) {
	named := []syntax.Meaning{syntax.IsFunction, syntax.IsSymbol, syntax.IsBuiltin, syntax.IsState}
	b := syntax.BindingOf(x)
	f.opaque = f.opaque || b == nil || !slices.Contains(named, b.Meaning)
}

func (f *useFinder) name(name *syntax.Name, p polarity) {
	b := name.Binding
	if b == nil {
		return
	}
	switch b.Meaning {
	case syntax.IsVariable, syntax.IsState:
		f.variables = append(f.variables, b)
	case syntax.IsBuiltin, syntax.IsConstant:
		f.asksSolver = f.asksSolver || name.Text == "it" || asksSolver(builtinNamed(name))
		f.draws = f.draws || isRandom(builtinNamed(name))
	case syntax.IsFunction, syntax.IsSymbol:
		called, ok := f.Global(b.Slot).(*function)
		if !ok {
			f.uses, f.opaque = append(f.uses, use{name, p}), f.opaque || f.Global(b.Slot) == nil
		} else if key := (enteredDef{called.def, p}); !f.entered[key] {
			f.entered[key], f.opaque = true, f.opaque || called.native != nil
			f.visit(called.def.Body, p)
		}
	}
}

func (f *useFinder) quantified(x *syntax.Quantified, p polarity) {
	guard, body := p, p
	switch x.Quantifier {
	case syntax.Forall:
		guard = -p
	case syntax.The:
		guard, body = mixed, mixed
	}
	f.loop(x.Loop, guard)
	f.visit(x.Body, body)
}

func (f *useFinder) loop(loop *syntax.Loop, guard polarity) {
	for _, binder := range loop.Binders {
		f.visit(binder.Set, mixed)
	}
	f.visit(loop.Guard, guard)
}

// comparison knows that a count on the greater side only helps.
func (f *useFinder) comparison(x *syntax.Comparison, p polarity) {
	left := mixed
	if len(x.Ops) == 1 {
		left = map[value.Relation]polarity{
			value.Greater: positive, value.GreaterOrEqual: positive, value.Less: negative, value.LessOrEqual: negative,
		}[x.Ops[0]]
	}
	for i, operand := range x.Operands {
		side := p * left
		if i > 0 {
			side = -side
		}
		switch counted := countedIn(operand).(type) {
		case *syntax.Comprehension:
			f.loop(counted.Loop, side)
			f.visit(counted.Item, side)
		case *syntax.Collection:
			for _, item := range counted.Items {
				f.visit(item, side)
			}
		default:
			f.visit(operand, mixed)
		}
	}
}

// countedIn gives the list of a call of `count`, or nil.
func countedIn(x syntax.Expr) syntax.Expr {
	if call, ok := x.(*syntax.Call); ok && builtinNamed(call.Callee) == "count" {
		return call.Args[0]
	}
	return nil
}
