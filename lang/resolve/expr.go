package resolve

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (r *Resolver) exprs(exprs ...syntax.Expr) {
	for _, expr := range exprs {
		r.expr(expr)
	}
}

// expr resolves an expression, which may be nil.
func (r *Resolver) expr(expr syntax.Expr) {
	switch x := expr.(type) {
	case *syntax.Name:
		r.name(x)
		r.checkIsValue(x)
	case *syntax.Template:
		r.exprs(x.Parts...)
	case *syntax.Not:
		r.expr(x.Operand)
	case *syntax.Negate:
		r.expr(x.Operand)
	case *syntax.Logic:
		r.exprs(x.Operands...)
	case *syntax.Comparison:
		r.exprs(x.Operands...)
	case *syntax.Binary:
		r.exprs(x.Left, x.Right)
	case *syntax.Conditional:
		r.exprs(x.Condition, x.Then, x.Else)
	case *syntax.Quantified:
		r.loop(x.Loop, func() { r.expr(x.Body) })
	case *syntax.LetIn:
		r.expr(x.Value)
		r.nested(func() {
			r.pattern(x.Pattern, syntax.IsConstant)
			r.expr(x.Body)
		})
	case *syntax.Collection:
		r.exprs(x.Keys...)
		r.exprs(x.Items...)
	case *syntax.Comprehension:
		r.loop(x.Loop, func() { r.exprs(x.Key, x.Item) })
	case *syntax.Call:
		r.call(x)
	case *syntax.Index:
		r.exprs(x.Of, x.Key)
	case *syntax.Field:
		r.field(x)
		r.checkIsValue(x.Name)
	}
}

func (r *Resolver) name(name *syntax.Name) {
	if name.Binding = r.find(name.Text); name.Binding == nil {
		r.undeclared(name)
	}
}

func (r *Resolver) checkIsValue(name *syntax.Name) {
	if name.Binding != nil && name.Binding.Meaning == syntax.IsModule {
		r.errorf(name, "`%s` is a module; write `%[1]s.` and one of its names", name.Text)
	}
}

// field binds the name after the dot, where a module or a type stands before it.
func (r *Resolver) field(x *syntax.Field) {
	switch of := x.Of.(type) {
	case *syntax.Name:
		r.name(of)
	case *syntax.Field:
		r.field(of)
	default:
		r.expr(of)
	}
	owner := syntax.BindingOf(x.Of)
	if owner == nil || owner.Names == nil {
		return
	}
	if x.Name.Binding = owner.Names[x.Name.Text]; x.Name.Binding == nil {
		suggestion := source.Suggest(x.Name.Text, slices.Collect(maps.Keys(owner.Names)))
		r.errorf(x.Name, "no such name `%s` in `%s`%s", x.Name.Text, x.Of.Where().Source(), suggestion)
	}
}

func (r *Resolver) call(x *syntax.Call) {
	if name, ok := x.Callee.(*syntax.Name); ok {
		r.callee(name)
	} else {
		r.expr(x.Callee)
	}
	if binding := syntax.BindingOf(x.Callee); binding != nil {
		r.checkCall(x, binding)
		if binding.Meaning == syntax.IsSymbol {
			r.squares(x.Args)
		}
	}
	r.exprs(x.Args...)
}

// callee resolves a name that is called. A user's `count` or `max` that is no
// function leaves the built-in of that name within reach.
func (r *Resolver) callee(name *syntax.Name) {
	name.Binding = r.find(name.Text)
	if name.Binding == nil || !takesArguments(name.Binding) {
		if builtin := builtin(name.Text); builtin != nil {
			name.Binding = builtin
		}
	}
	typed := r.Interactive && r.defines && len(r.modules.open) == 1
	switch {
	case name.Binding == nil && typed:
		name.Binding = r.promise(r.top, name.Text)
	case name.Binding == nil:
		r.undeclared(name)
	case typed && name.Binding.Meaning == syntax.IsBuiltin && r.builtinCalls[name.Text] == nil:
		r.builtinCalls[name.Text] = name
		r.undo = append(r.undo, func() { delete(r.builtinCalls, name.Text) })
	}
}

// withoutArguments is what x calls, or x itself if it is no call.
func withoutArguments(x syntax.Expr) syntax.Expr {
	if call, ok := x.(*syntax.Call); ok {
		return call.Callee
	}
	return x
}

func takesArguments(b *syntax.Binding) bool {
	return b.Meaning == syntax.IsFunction || b.Meaning == syntax.IsBuiltin || b.Arity > 0
}

// checkCall refuses what no values of the arguments could put right. A symbol
// also takes one tuple for several arguments, and the reverse.
func (r *Resolver) checkCall(x *syntax.Call, callee *syntax.Binding) {
	name, args := x.Callee.Where().Source(), len(x.Args)
	switch callee.Meaning {
	case syntax.IsBuiltin:
		if err := value.Builtins[callee.Slot].CheckArity(args); err != nil {
			r.report(source.At(x.Span, err))
		}
	case syntax.IsFunction, syntax.IsSymbol:
		packs := callee.Arity > 0 && args > callee.Arity && callee.TakesTuple
		unpacks := callee.Arity > 1 && args == 1 && callee.TakesTuple
		if declared := callee.Name != nil; declared && args != callee.Arity && !packs && !unpacks {
			r.errorf(x, "`%s` takes %s, not %d", name, value.Plural(callee.Arity, "argument"), args)
		}
	case syntax.IsType, syntax.IsMember, syntax.IsAmbiguous:
		r.errorf(x.Callee, "`%s` is not a function", name)
	}
}

// loop declares a loop's variables for its guard and for what body resolves.
func (r *Resolver) loop(loop *syntax.Loop, body func()) {
	r.nested(func() {
		for _, binder := range loop.Binders {
			r.expr(binder.Set)
			for _, pattern := range binder.Patterns {
				r.pattern(pattern, syntax.IsBound)
			}
		}
		r.expr(loop.Guard)
		body()
	})
}

func (r *Resolver) pattern(pattern *syntax.Pattern, meaning syntax.Meaning) {
	for _, name := range pattern.Names() {
		r.declare(name, meaning)
	}
}
