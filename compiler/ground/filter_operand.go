package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/relation"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// variables gives a variable for each expression, and the conditions that tie
// them to the others. One that is tied to nothing matches anything.
func (fb *filterBuilder) variables(exprs []syntax.Expr, scope names) (vars []relation.Var, conditions []relation.Condition) {
	for _, x := range exprs {
		if v, ok := scope[syntax.BindingOf(x)]; ok {
			vars = append(vars, v)
			continue
		}
		v := fb.newVar(fb.constant(x))
		vars = append(vars, v)
		if x == nil || fb.start[v] != nil {
			continue
		}
		if fb.inlined == 0 && !scope.bindsLocalOf(x) {
			fb.inputs = append(fb.inputs, input{v, x})
		} else if argument, table := fb.table(x, scope, 1, addResult); table != nil {
			conditions = append(conditions, relation.InTable{Table: table, Vars: []relation.Var{argument, v}})
		} else {
			conditions = append(conditions, fb.operands(x, v, scope)...)
		}
	}
	return vars, conditions
}

// operands ties v to the operands of x, if x is a sum, a difference, a distance or a tuple.
func (fb *filterBuilder) operands(expr syntax.Expr, v relation.Var, scope names) []relation.Condition {
	switch x := expr.(type) {
	case *syntax.Binary:
		if x.Op > value.Subtract {
			break
		}
		operands, conditions := fb.variables([]syntax.Expr{x.Left, x.Right}, scope)
		for _, operand := range operands {
			if domain := fb.domains[operand]; domain != nil && fb.triesOperands {
				conditions = append(conditions, relation.InCollection{Item: operand, Collection: fb.newVar(domain)})
			}
		}
		if x.Op == value.Add {
			return append(conditions, relation.Sum{operands[0], operands[1], v})
		}
		return append(conditions, relation.Sum{v, operands[1], operands[0]})
	case *syntax.Collection:
		if x.Kind == value.KindTuple {
			parts, conditions := fb.variables(x.Items, scope)
			return append(conditions, relation.Parts(append(parts, v)))
		}
	case *syntax.Call:
		if isAbs(x) {
			operands, conditions := fb.variables(x.Args, scope)
			return append(conditions, relation.Distance{operands[0], v})
		}
	}
	return nil
}

// arguments gives a variable for each parameter of a symbol, where one tuple and several
// arguments may stand for each other. It gives none if the call is grouped in another way.
func (fb *filterBuilder) arguments(args []syntax.Expr, params int, scope names) (vars []relation.Var, conditions []relation.Condition) {
	given, conditions := fb.variables(args, scope)
	if len(args) == params {
		return given, conditions
	}
	for range params {
		vars = append(vars, fb.newVar(nil))
	}
	switch {
	case params == 1:
		return vars, append(conditions, relation.Parts(append(given, vars[0])))
	case len(args) == 1:
		return vars, append(conditions, relation.Parts(append(slices.Clone(vars), given[0])))
	}
	return nil, nil
}

// unpack adds the names of a pattern to the scope, as the parts of whole.
func (fb *filterBuilder) unpack(pattern *syntax.Pattern, whole relation.Var, scope names) (conditions []relation.Condition) {
	if pattern.Name != nil {
		scope[pattern.Name.Binding] = whole
		return nil
	}
	var parts relation.Parts
	for _, part := range pattern.Parts {
		v := fb.newVar(nil)
		parts, conditions = append(parts, v), append(conditions, fb.unpack(part, v, scope)...)
	}
	return append(conditions, append(parts, whole))
}

// rowAdder adds the rows that start with lead and stand for v, which fills width
// columns. It reports whether v could be so written.
type rowAdder func(table *relation.Table, lead []value.Value, v value.Value, width int) bool

// addResult is the rowAdder for a value that is not taken apart.
func addResult(table *relation.Table, lead []value.Value, result value.Value, _ int) bool {
	table.Add(lead[0], result)
	return true
}

// table evaluates an expression of one variable for each value of that
// variable, and lets add make rows of it. The table is nil if that cannot be done.
func (fb *filterBuilder) table(x syntax.Expr, scope names, width int, add rowAdder) (relation.Var, *relation.Table) {
	free := freeLocals(x)
	if len(free) != 1 || fb.unsteady(x) {
		return 0, nil
	}
	v, bound := scope[free[0].Binding]
	domain := fb.domains[v]
	if !bound || domain == nil || domain.Len() > maxTableRows {
		return 0, nil
	}
	table := relation.NewTable(1 + width)
	for i := range domain.Len() {
		item := domain.At(i)
		// Where x fails, as for a missing key, a guard must have kept the item out.
		result, failed := fb.evalApart(x, func() { fb.Set(free[0], item) })
		if !failed && (result == nil || !add(table, []value.Value{item}, result, width)) {
			return 0, nil
		}
	}
	return v, table
}

// assumeKnown reports whether x names only known data, provided that the
// locals from outside the filter do. It adds those to fb.assumed.
func (fb *filterBuilder) assumeKnown(x syntax.Expr, scope names) bool {
	known := true
	syntax.Walk(x, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok && name.Binding != nil && !name.Binding.Local && name.Binding.Meaning != syntax.IsBuiltin {
			v := fb.Global(name.Binding.Slot)
			known = known && (v == nil || v.Kind() != value.KindFunction && !holdsUnknown(v))
		}
		return known
	})
	var outer []*syntax.Name
	for _, name := range freeLocals(x) {
		if v, bound := scope[name.Binding]; bound {
			known = known && (fb.known[v] || fb.start[v] != nil)
		} else {
			outer = append(outer, name)
		}
	}
	if known {
		fb.assumed = append(fb.assumed, outer...)
	}
	return known
}

// constant gives the known value of an expression without free locals, or nil.
func (fb *filterBuilder) constant(x syntax.Expr) value.Value {
	if x == nil || len(freeLocals(x)) > 0 || fb.unsteady(x) {
		return nil
	}
	v, _ := fb.evalApart(x, func() {})
	return v
}

// evalApart evaluates x in a frame of its own, which bind fills. The value is nil if it is not known.
func (e *Evaluator) evalApart(x syntax.Expr, bind func()) (v value.Value, failed bool) {
	touched := e.touched
	failed = e.mistaken(func() {
		v = e.invoke("", nil, nil, x, func() value.Value {
			bind()
			return e.eval(x)
		})
	})
	unknown := e.touched != touched
	if e.touched = touched; failed || holdsUnknown(v) {
		return nil, failed && !unknown // an unknown may have been taken away from its guard
	}
	return v, false
}

// freeLocals lists the locals that x uses and does not itself declare, each once.
func freeLocals(x syntax.Expr) []*syntax.Name {
	var free []*syntax.Name
	span := x.Where()
	syntax.Walk(x, func(node syntax.Node) bool {
		if name, ok := node.(*syntax.Name); ok && name.Binding != nil && name.Binding.Local {
			declared := name.Binding.Name
			outside := declared.Start < span.Start || declared.Start >= span.End || node == x
			if outside && !slices.Contains(free, declared) {
				free = append(free, declared)
			}
		}
		return true
	})
	return free
}

// addRows adds a row for each item of a collection: lead, then the item or its parts.
func addRows(table *relation.Table, lead []value.Value, collection value.Value, width int) bool {
	items, ok := collection.(value.Sequence)
	if !ok || table.Len()+items.Len() > maxTableRows || len(lead)+width > relation.MaxWidth {
		return false
	}
	for i := range items.Len() {
		row := []value.Value{items.At(i)}
		if width > 1 {
			row, _ = value.Parts(row[0])
		}
		if len(row) != width {
			return false
		}
		table.Add(append(slices.Clip(lead), row...)...)
	}
	return true
}
