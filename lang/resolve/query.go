package resolve

import (
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (r *Resolver) query(q *syntax.Query) {
	if name, bare := q.Subject.(*syntax.Name); q.Verb == syntax.Why && bare && name.Text == "optimum" && r.isFree(name.Text) {
		q.Verb, q.Subject = syntax.WhyOptimum, nil
	}
	if q.Verb == syntax.Why {
		q.Subject = r.claimOrAction(q.Subject)
	} else {
		r.expr(q.Subject)
	}
	if q.After != nil {
		r.actionList(q.After, r.actionsOf(q.Subject))
	}
	r.exprs(q.Keeping, q.To, q.Depth, q.At)
	for _, algorithm := range q.Using {
		for _, option := range algorithm.Options {
			// The name of a heuristic belongs to the problem, and is looked up there first.
			if name, bare := option.Value.(*syntax.Name); bare && option.Name.Text == "heuristic" {
				name.Binding = r.scope.lookup(name.Text)
			} else {
				r.expr(option.Value)
			}
		}
	}
}

func (r *Resolver) isFree(name string) bool {
	return r.find(name) == nil && !slices.Contains(r.actionsOf(nil), name)
}

// claimOrAction resolves the subject of `why`. An action becomes its text,
// unless the model has an unknown or a judgment of the same name.
func (r *Resolver) claimOrAction(subject syntax.Expr) syntax.Expr {
	if not, ok := subject.(*syntax.Not); ok {
		not.Operand = r.claimOrAction(not.Operand)
		return not
	}
	if name, _ := headOf(subject); name != nil {
		if b := r.scope.lookup(name.Text); b == nil || b.Meaning != syntax.IsSymbol && b.Declaration == nil {
			return r.action(subject, r.actionsOf(nil))
		}
	}
	r.expr(subject)
	return subject
}

// actionList resolves what follows `after`, where an item may be a written action.
func (r *Resolver) actionList(list syntax.Expr, actions []string) {
	switch x := list.(type) {
	case *syntax.Collection:
		r.exprs(x.Keys...)
		for i, item := range x.Items {
			x.Items[i] = r.action(item, actions)
		}
	case *syntax.Comprehension:
		r.loop(x.Loop, func() {
			r.expr(x.Key)
			x.Item = r.action(x.Item, actions)
		})
	case *syntax.Binary:
		r.actionList(x.Left, actions)
		r.actionList(x.Right, actions)
	default:
		r.expr(list)
	}
}

// action resolves x. If x is one of the actions, it gives an expression for
// its text, so that nothing later needs to know a second way to name one.
func (r *Resolver) action(x syntax.Expr, actions []string) syntax.Expr {
	name, args := headOf(x)
	switch {
	case name == nil:
	case slices.Contains(actions, name.Text):
		r.exprs(args...)
		return actionText(x.Where(), name.Text, args)
	case r.find(name.Text) == nil && source.Nearest(name.Text, actions) != "":
		r.errorf(name, "no such name `%s`%s", name.Text, source.Suggest(name.Text, actions))
		return x
	}
	r.expr(x)
	return x
}

// headOf takes apart `name` or `name(args)`.
func headOf(x syntax.Expr) (name *syntax.Name, args []syntax.Expr) {
	if call, ok := x.(*syntax.Call); ok {
		x, args = call.Callee, call.Args
	}
	name, _ = x.(*syntax.Name)
	return name, args
}

func actionText(at source.Span, name string, args []syntax.Expr) syntax.Expr {
	literal := func(text string) syntax.Expr { return &syntax.Literal{Span: at, Value: value.Text(text)} }
	if len(args) == 0 {
		return literal(name)
	}
	text, before := &syntax.Template{Span: at}, name+"("
	for _, arg := range args {
		text.Parts, before = append(text.Parts, literal(before), arg), ", "
	}
	text.Parts = append(text.Parts, literal(")"))
	return text
}

// actionsOf names the actions of the problem or game that subject names, or else those of all.
func (r *Resolver) actionsOf(subject syntax.Expr) []string {
	if actions := actionsBehind(syntax.BindingOf(withoutArguments(subject))); actions != nil {
		return actions
	}
	var actions []string
	for s := r.scope; s != nil; s = s.parent {
		for _, entry := range s.names {
			actions = append(actions, actionsBehind(entry.binding)...)
		}
	}
	return actions
}

// actionsBehind names the actions of a problem or game, or of those in a module.
func actionsBehind(b *syntax.Binding) (actions []string) {
	if b == nil {
		return nil
	}
	if machine, ok := b.Declaration.(*syntax.Machine); ok {
		for _, statement := range machine.Body {
			if action, ok := statement.(*syntax.Action); ok {
				actions = append(actions, action.Name.Text)
			}
		}
	}
	if b.Meaning == syntax.IsModule {
		for _, inner := range b.Names {
			actions = append(actions, actionsBehind(inner)...)
		}
	}
	return actions
}
