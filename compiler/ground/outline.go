package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/relation"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// An outline is what a condition needs of known data in order to hold, written
// as joins of tables: the condition can only hold where one of the cases does.
// Whatever does not fit that form is left out, so an outline lets too much
// through, never too little, and the evaluator has the last word.
type outline [][]relation.Condition

// anything is the outline that says nothing.
var anything = outline{nil}

// The bounds past which an outline is not worth having.
const (
	maxCases     = 64
	maxInlined   = 8
	maxTableRows = 5_000_000
)

// outliner translates conditions. Each local name in them becomes a variable.
type outliner struct {
	*Evaluator
	start   relation.Binding // has the constants
	domains map[relation.Var]value.Sequence
	// inputs are expressions over the current frame, to be evaluated before each join.
	inputs []input
	// known has the variables that never stand for an unknown. The outline is
	// void unless the locals in assumed, of the current frame, are known too.
	known   map[relation.Var]bool
	assumed []*syntax.Name
	// blind is set when a use of a growing definition had to be left out.
	blind   bool
	inlined int
}

type input struct {
	v    relation.Var
	expr syntax.Expr
}

// names maps the locals that the outline binds to their variables.
type names map[*syntax.Binding]relation.Var

func (n names) bindsLocalOf(x syntax.Expr) bool {
	return slices.ContainsFunc(freeLocals(x), func(name *syntax.Name) bool {
		_, bound := n[name.Binding]
		return bound
	})
}

func (e *Evaluator) newOutliner() *outliner {
	return &outliner{Evaluator: e, domains: map[relation.Var]value.Sequence{}, known: map[relation.Var]bool{}}
}

func (o *outliner) newVar(v value.Value) relation.Var {
	o.start = append(o.start, v)
	return relation.Var(len(o.start) - 1)
}

// condition outlines where x has the given truth value.
func (o *outliner) condition(expr syntax.Expr, holds bool, scope names) outline {
	switch x := expr.(type) {
	case nil:
		return anything
	case *syntax.Not:
		return o.condition(x.Operand, !holds, scope)
	case *syntax.Logic:
		if x.Op != syntax.Xor && x.Op != syntax.Iff {
			return o.logic(x, holds, scope)
		}
	case *syntax.Conditional:
		return o.either(o.condition(x.Then, holds, scope), o.condition(x.Else, holds, scope))
	case *syntax.Quantified:
		if x.Quantifier != syntax.The { // whose truth is that of the item, not of the body
			return o.quantified(x, holds, scope)
		}
	case *syntax.Comparison:
		if result, ok := o.comparison(x, holds, scope); ok {
			return result
		}
	case *syntax.Call:
		if result, ok := o.call(x, holds, scope); ok {
			return result
		}
	}
	o.blind = o.blind || o.usesGrowing(expr)
	return anything
}

func (o *outliner) logic(x *syntax.Logic, holds bool, scope names) outline {
	var result outline
	for i, operand := range x.Operands {
		part := o.condition(operand, holds != (x.Op == syntax.Implies && i == 0), scope)
		switch {
		case i == 0:
			result = part
		case (x.Op == syntax.And) == holds:
			result = o.both(result, part)
		default:
			result = o.either(result, part)
		}
	}
	return result
}

func (o *outliner) quantified(x *syntax.Quantified, holds bool, scope names) outline {
	instances := o.loop(x.Loop, scope)
	if (x.Quantifier == syntax.Exists) == holds {
		return o.both(instances, o.condition(x.Body, holds, scope))
	}
	// It may hold with no instance at all. The rest tells when it can start to
	// hold, and for that a premise which never changes is as good as a guard.
	body := x.Body
	if rule, ok := body.(*syntax.Logic); ok && holds && rule.Op == syntax.Implies && !o.usesGrowing(rule.Operands[0]) {
		instances, body = o.both(instances, o.condition(rule.Operands[0], true, scope)), rule.Operands[1]
	}
	return o.either(anything, o.both(instances, o.condition(body, holds, scope)))
}

// comparison outlines `=` and `in` where they hold, and `!=` and `not in` where they fail.
// Those two also fail where a side is undefined, whatever its other parts are.
func (o *outliner) comparison(x *syntax.Comparison, holds bool, scope names) (outline, bool) {
	left, right := x.Operands[0], x.Operands[1]
	switch op := x.Ops[0]; {
	case len(x.Ops) > 1:
	case op == value.Equal && holds, op == value.NotEqual && !holds && o.assumeKnown(x, scope):
		return o.equality(left, right, scope), true
	case op == value.In && holds, op == value.NotIn && !holds && o.assumeKnown(x, scope):
		return o.inside(itemsOf(left), right, scope), true
	}
	return nil, false
}

func (o *outliner) either(a, b outline) outline {
	if len(a)+len(b) > maxCases {
		o.blind = true
		return anything
	}
	return slices.Concat(a, b)
}

func (o *outliner) both(a, b outline) outline {
	if len(a)*len(b) > maxCases {
		o.blind = true
		return a
	}
	var result outline
	for _, left := range a {
		for _, right := range b {
			result = append(result, slices.Concat(left, right))
		}
	}
	return result
}

// loop adds a loop's variables to the scope, and outlines its sets and guard.
func (o *outliner) loop(loop *syntax.Loop, scope names) outline {
	return o.both(o.levels(o.plan(loop).levels, scope), o.condition(loop.Guard, true, scope))
}

func (o *outliner) levels(levels []level, scope names) outline {
	result := anything
	for _, level := range levels {
		set, isConstant := o.constant(level.set).(value.Sequence)
		for _, name := range level.pattern.Names() {
			v := o.newVar(nil)
			scope[name.Binding], o.known[v] = v, isConstant
		}
		if isConstant && level.pattern.Name != nil {
			o.domains[scope[level.pattern.Name.Binding]] = set
		} else {
			result = o.both(result, o.inside(patternItems(level.pattern), level.set, scope))
		}
	}
	return result
}

// itemsOf gives the parts of a written tuple, or else x alone.
func itemsOf(x syntax.Expr) []syntax.Expr {
	if tuple, ok := x.(*syntax.Collection); ok && tuple.Kind == value.KindTuple {
		return tuple.Items
	}
	return []syntax.Expr{x}
}

// patternItems is itemsOf for a pattern. A part that unpacks further is nil.
func patternItems(pattern *syntax.Pattern) []syntax.Expr {
	if pattern.Name != nil {
		return []syntax.Expr{pattern.Name}
	}
	items := make([]syntax.Expr, len(pattern.Parts))
	for i, part := range pattern.Parts {
		if part.Name != nil {
			items[i] = part.Name
		}
	}
	return items
}

func (o *outliner) equality(a, b syntax.Expr, scope names) outline {
	left, right := itemsOf(a), itemsOf(b)
	if len(left) != len(right) {
		left, right = []syntax.Expr{a}, []syntax.Expr{b}
	}
	vars, conditions := o.variables(slices.Concat(left, right), scope)
	for i := range left {
		conditions = append(conditions, relation.Equal{vars[i], vars[len(left)+i]})
	}
	return outline{conditions}
}

// inside outlines that the items, or the one item, are in a collection.
func (o *outliner) inside(items []syntax.Expr, collection syntax.Expr, scope names) outline {
	vars, conditions := o.variables(items, scope)
	if whole := o.constant(collection); whole != nil {
		if table := relation.NewTable(len(items)); addRows(table, nil, whole, len(items)) {
			conditions = append(conditions, relation.InTable{Table: table, Vars: vars})
		}
	} else if v, table := o.table(collection, scope, len(items), addRows); table != nil {
		conditions = append(conditions, relation.InTable{Table: table, Vars: append([]relation.Var{v}, vars...)})
	} else if len(items) == 1 {
		holder, more := o.variables([]syntax.Expr{collection}, scope)
		conditions = append(append(conditions, more...), relation.InCollection{Item: vars[0], Collection: holder[0]})
	}
	return outline{conditions}
}

func (o *outliner) call(x *syntax.Call, holds bool, scope names) (outline, bool) {
	switch callee := o.globalCalled(x).(type) {
	case *symbol:
		if d := callee.derived; d != nil && holds && d.listed(o.citing) && len(x.Args) == len(callee.Params) {
			vars, conditions := o.variables(x.Args, scope)
			return outline{append(conditions, relation.InTable{Table: d.rows, Vars: vars})}, true
		}
	case *function:
		// A call also fails, whatever its body says, where an unknown argument is outside its set.
		admitted := func() bool {
			return !slices.ContainsFunc(x.Args, func(arg syntax.Expr) bool { return !o.assumeKnown(arg, scope) })
		}
		if o.inlined < maxInlined && len(x.Args) == len(callee.def.Params) && (holds || admitted()) {
			vars, conditions := o.variables(x.Args, scope)
			inner := names{}
			for i, param := range callee.def.Params {
				inner[param.Name.Binding] = vars[i]
			}
			o.inlined++
			defer func() { o.inlined-- }()
			return o.both(outline{conditions}, o.condition(callee.def.Body, holds, inner)), true
		}
	}
	return nil, false
}

func (e *Evaluator) globalCalled(x *syntax.Call) value.Value {
	if b := syntax.BindingOf(x.Callee); b != nil && (b.Meaning == syntax.IsFunction || b.Meaning == syntax.IsSymbol) {
		return e.Global(b.Slot)
	}
	return nil
}
