package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/relation"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// A filter is what a condition needs of known data in order to hold, written
// as joins of tables: the condition can only hold where one of the cases does.
// Whatever does not fit that form is left out, so a filter lets too much
// through, never too little, and the evaluator has the last word.
type filter [][]relation.Condition

// anything is the filter that says nothing.
var anything = filter{nil}

// filterBuilder translates conditions. Each local name in them becomes a variable.
type filterBuilder struct {
	*Evaluator
	start   relation.Binding // has the constants
	domains map[relation.Var]value.Sequence
	// inputs are expressions over the current frame, to be evaluated before each join.
	inputs []input
	// known has the variables that never stand for an unknown. The filter is
	// void unless the locals in assumed, of the current frame, are known too.
	known   map[relation.Var]bool
	assumed []*syntax.Name
	// triesOperands lets a join go through the set of an operand, such as a few directions to step in.
	triesOperands bool
	// untracked is set when a use of a growing definition had to be left out.
	untracked bool
	inlined   int
}

type input struct {
	v    relation.Var
	expr syntax.Expr
}

// names maps the locals that the filter binds to their variables.
type names map[*syntax.Binding]relation.Var

func (n names) bindsLocalOf(x syntax.Expr) bool {
	return slices.ContainsFunc(freeLocals(x), func(name *syntax.Name) bool {
		_, bound := n[name.Binding]
		return bound
	})
}

func (e *Evaluator) newFilterBuilder() *filterBuilder {
	return &filterBuilder{Evaluator: e, domains: map[relation.Var]value.Sequence{}, known: map[relation.Var]bool{}}
}

func (fb *filterBuilder) newVar(v value.Value) relation.Var {
	fb.start = append(fb.start, v)
	return relation.Var(len(fb.start) - 1)
}

// condition gives the filter for where x has the given truth value.
func (fb *filterBuilder) condition(expr syntax.Expr, holds bool, scope names) filter {
	switch x := expr.(type) {
	case nil:
		return anything
	case *syntax.Not:
		return fb.condition(x.Operand, !holds, scope)
	case *syntax.Logic:
		if x.Op != syntax.Xor && x.Op != syntax.Iff {
			return fb.logic(x, holds, scope)
		}
	case *syntax.Conditional:
		return fb.either(fb.condition(x.Then, holds, scope), fb.condition(x.Else, holds, scope))
	case *syntax.LetIn:
		whole, conditions := fb.variables([]syntax.Expr{x.Value}, scope)
		conditions = append(conditions, fb.unpack(x.Pattern, whole[0], scope)...)
		return fb.both(filter{conditions}, fb.condition(x.Body, holds, scope))
	case *syntax.Quantified:
		if x.Quantifier != syntax.The { // whose truth is that of the item, not of the body
			return fb.quantified(x, holds, scope)
		}
	case *syntax.Comparison:
		if result, ok := fb.comparison(x, holds, scope); ok {
			return result
		}
	case *syntax.Call:
		if result, ok := fb.call(x, holds, scope); ok {
			return result
		}
	}
	fb.untracked = fb.untracked || fb.usesGrowing(expr)
	return anything
}

func (fb *filterBuilder) logic(x *syntax.Logic, holds bool, scope names) filter {
	var result filter
	for i, operand := range x.Operands {
		part := fb.condition(operand, holds != (x.Op == syntax.Implies && i == 0), scope)
		switch {
		case i == 0:
			result = part
		case (x.Op == syntax.And) == holds:
			result = fb.both(result, part)
		default:
			result = fb.either(result, part)
		}
	}
	return result
}

func (fb *filterBuilder) quantified(x *syntax.Quantified, holds bool, scope names) filter {
	instances := fb.loop(x.Loop, scope)
	if (x.Quantifier == syntax.Exists) == holds {
		return fb.both(instances, fb.condition(x.Body, holds, scope))
	}
	// It may hold with no instance at all. The rest tells when it can start to
	// hold, and for that a premise which never changes is as good as a guard.
	body := x.Body
	if rule, ok := body.(*syntax.Logic); ok && holds && rule.Op == syntax.Implies && !fb.usesGrowing(rule.Operands[0]) {
		instances, body = fb.both(instances, fb.condition(rule.Operands[0], true, scope)), rule.Operands[1]
	}
	return fb.either(anything, fb.both(instances, fb.condition(body, holds, scope)))
}

// comparison gives the filter for `=` and `in` where they hold, and `!=` and `not in` where they fail.
// Those two also fail where a side is undefined, whatever its other parts are.
func (fb *filterBuilder) comparison(x *syntax.Comparison, holds bool, scope names) (filter, bool) {
	left, right := x.Operands[0], x.Operands[1]
	switch op := x.Ops[0]; {
	case len(x.Ops) > 1:
	case op == value.Equal && holds, op == value.NotEqual && !holds && fb.assumeKnown(x, scope):
		return fb.equality(left, right, scope), true
	case op == value.In && holds, op == value.NotIn && !holds && fb.assumeKnown(x, scope):
		return fb.inside(itemsOf(left), right, scope), true
	}
	return nil, false
}

func (fb *filterBuilder) either(a, b filter) filter {
	if len(a)+len(b) > fb.thresholds.filterCases {
		fb.untracked = true
		return anything
	}
	return slices.Concat(a, b)
}

func (fb *filterBuilder) both(a, b filter) filter {
	if len(a)*len(b) > fb.thresholds.filterCases {
		fb.untracked = true
		return a
	}
	var result filter
	for _, left := range a {
		for _, right := range b {
			result = append(result, slices.Concat(left, right))
		}
	}
	return result
}

// loop adds a loop's variables to the scope, and gives the filter for its sets and guard.
func (fb *filterBuilder) loop(loop *syntax.Loop, scope names) filter {
	return fb.both(fb.levels(fb.plan(loop).levels, scope), fb.condition(loop.Guard, true, scope))
}

func (fb *filterBuilder) levels(levels []level, scope names) filter {
	result := anything
	for _, level := range levels {
		set, isConstant := fb.constant(level.set).(value.Sequence)
		for _, name := range level.pattern.Names() {
			v := fb.newVar(nil)
			scope[name.Binding], fb.known[v] = v, isConstant
		}
		if isConstant && level.pattern.Name != nil {
			fb.domains[scope[level.pattern.Name.Binding]] = set
		} else {
			result = fb.both(result, fb.inside(patternItems(level.pattern), level.set, scope))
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

func (fb *filterBuilder) equality(a, b syntax.Expr, scope names) filter {
	left, right := itemsOf(a), itemsOf(b)
	if len(left) != len(right) {
		left, right = []syntax.Expr{a}, []syntax.Expr{b}
	}
	vars, conditions := fb.variables(slices.Concat(left, right), scope)
	for i := range left {
		conditions = append(conditions, relation.Equal{vars[i], vars[len(left)+i]})
	}
	return filter{conditions}
}

// inside gives the filter that the items, or the one item, are in a collection.
func (fb *filterBuilder) inside(items []syntax.Expr, collection syntax.Expr, scope names) filter {
	vars, conditions := fb.variables(items, scope)
	if whole := fb.constant(collection); whole != nil {
		if table := relation.NewTable(len(items)); addRows(table, nil, whole, len(items)) {
			conditions = append(conditions, relation.InTable{Table: table, Vars: vars})
		}
	} else if v, table := fb.table(collection, scope, len(items), addRows); table != nil {
		conditions = append(conditions, relation.InTable{Table: table, Vars: append([]relation.Var{v}, vars...)})
	} else if len(items) == 1 {
		holder, more := fb.variables([]syntax.Expr{collection}, scope)
		conditions = append(append(conditions, more...), relation.InCollection{Item: vars[0], Collection: holder[0]})
	}
	return filter{conditions}
}

func (fb *filterBuilder) call(x *syntax.Call, holds bool, scope names) (filter, bool) {
	switch callee := fb.globalCalled(x).(type) {
	case *symbol:
		if d := callee.derived; d != nil && holds && d.listed(fb.citing) {
			vars, conditions := fb.arguments(x.Args, len(callee.Params), scope)
			return filter{append(conditions, relation.InTable{Table: d.rows, Vars: vars})}, len(vars) == len(callee.Params)
		}
	case *function:
		// A call also fails, whatever its body says, where an unknown argument is outside its set.
		admitted := func() bool {
			return !slices.ContainsFunc(x.Args, func(arg syntax.Expr) bool { return !fb.assumeKnown(arg, scope) })
		}
		if fb.inlined < maxInlined && len(x.Args) == len(callee.def.Params) && (holds || admitted()) {
			vars, conditions := fb.variables(x.Args, scope)
			inner := names{}
			for i, param := range callee.def.Params {
				inner[param.Name.Binding] = vars[i]
			}
			fb.inlined++
			defer func() { fb.inlined-- }()
			return fb.both(filter{conditions}, fb.condition(callee.def.Body, holds, inner)), true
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
