package resolve

import (
	"strings"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// declaration resolves the statements that stand only at the top of a file.
func (r *Resolver) declaration(statement syntax.Statement) {
	if r.scope.local {
		r.errorf(statement, "`%s` cannot stand inside a block; move it to the top level", firstWord(statement))
	}
	switch s := statement.(type) {
	case *syntax.Param:
		r.expr(s.Default)
		r.declare(s.Name, syntax.IsParam)
	case *syntax.Type:
		r.typeDeclaration(s)
	case *syntax.Def:
		r.def(s)
	case *syntax.Find:
		r.findDeclaration(s)
	case *syntax.Derive:
		r.derive(s)
	case *syntax.Use:
		r.use(s)
	default:
		r.machine(statement)
	}
}

func firstWord(statement syntax.Statement) string {
	return strings.Fields(statement.Where().Source())[0]
}

// memberNames lists the bare names in the braces of a type's set, through `+` and `*`.
func memberNames(set syntax.Expr) []*syntax.Name {
	var names []*syntax.Name
	switch x := set.(type) {
	case *syntax.Collection:
		for _, item := range x.Items {
			if name, ok := item.(*syntax.Name); ok && x.Kind == value.KindSet {
				names = append(names, name)
			}
		}
	case *syntax.Binary:
		if x.Op == value.Add || x.Op == value.Multiply {
			names = append(memberNames(x.Left), memberNames(x.Right)...)
		}
	}
	return names
}

// typeDeclaration declares the members, then resolves the set with them in
// front. In a set built from several, a name that exists keeps its meaning.
func (r *Resolver) typeDeclaration(s *syntax.Type) {
	_, listed := s.Set.(*syntax.Collection)
	members := map[string]*syntax.Binding{}
	for _, name := range memberNames(s.Set) {
		previous, taken := r.scope.names[name.Text]
		switch {
		case members[name.Text] != nil:
			r.errorf(name, "`%s` is listed twice", name.Text)
		case taken && !listed:
		case taken && !previous.imported && isNamedValue(previous.binding):
			r.errorf(name, "`%s` already names a value, but a name in a type's braces declares a new member; "+
				"for a set of existing values write `let %s = ...`", name.Text, s.Name.Text)
		default:
			members[name.Text] = r.declare(name, syntax.IsMember)
		}
	}
	r.nested(func() {
		for name, member := range members {
			r.put(name, entry{binding: member})
		}
		r.expr(s.Set)
	})
	if binding := r.declare(s.Name, syntax.IsType); len(members) > 0 {
		binding.Names = members
	}
}

func isNamedValue(b *syntax.Binding) bool {
	return b.Meaning == syntax.IsConstant || b.Meaning == syntax.IsParam || b.Meaning == syntax.IsVariable
}

// def declares a function. One that calls a symbol of its own name wraps it:
// inside the body the name means the symbol, and afterwards the function.
func (r *Resolver) def(s *syntax.Def) {
	r.checkNotCalled(s.Name)
	r.parameterSets(s.Params)
	if previous := r.scope.names[s.Name.Text].binding; previous != nil && previous.Meaning == syntax.IsSymbol && mentions(s.Body, s.Name.Text) {
		r.definiens(s.Params, s.Body)
		r.put(s.Name.Text, entry{binding: r.bind(s.Name, syntax.IsFunction)})
		setArity(s.Name.Binding, s.Params)
		return
	}
	setArity(r.declare(s.Name, syntax.IsFunction), s.Params)
	r.definiens(s.Params, s.Body)
}

// definiens resolves the body of a `def` or a `derive`.
func (r *Resolver) definiens(params []*syntax.Parameter, parts ...syntax.Expr) {
	r.deferred(func() {
		r.parameters(params)
		r.exprs(parts...)
	})
}

func setArity(b *syntax.Binding, params []*syntax.Parameter) {
	b.Arity = len(params)
	b.TakesTuple = b.Meaning == syntax.IsSymbol || len(params) == 1 && params[0].Set != nil
}

func mentions(expr syntax.Expr, text string) bool {
	found := false
	syntax.Walk(expr, func(node syntax.Node) bool {
		name, ok := node.(*syntax.Name)
		found = found || ok && name.Text == text
		return !found
	})
	return found
}

func (r *Resolver) parameterSets(params []*syntax.Parameter) {
	for _, param := range params {
		r.expr(param.Set)
	}
}

// parameters gives every parameter a slot, named or not.
func (r *Resolver) parameters(params []*syntax.Parameter) {
	for _, param := range params {
		if param.Name != nil {
			r.declare(param.Name, syntax.IsBound)
		} else {
			r.newSlot()
		}
	}
}

func (r *Resolver) findDeclaration(s *syntax.Find) {
	r.expr(s.Set)
	for _, symbol := range s.Symbols {
		r.signature(symbol)
	}
	if len(s.Symbols) > 1 && s.Says.Holds != nil {
		r.errorf(s.Says.Holds, "`says` words the facts of one unknown; declare each on its own line")
	}
	r.wording(s.Symbols[0], s.Says)
}

func (r *Resolver) derive(s *syntax.Derive) {
	r.checkNotCalled(s.Symbol.Name)
	r.signature(s.Symbol)
	r.wording(s.Symbol, s.Says)
	r.definiens(s.Symbol.Params, s.Label, s.Body)
}

func (r *Resolver) signature(symbol *syntax.Signature) {
	r.parameterSets(symbol.Params)
	setArity(r.declare(symbol.Name, syntax.IsSymbol), symbol.Params)
}

// wording resolves `says` with the parameters, then `it`, as locals.
func (r *Resolver) wording(symbol *syntax.Signature, says syntax.Wording) {
	r.deferred(func() {
		r.parameters(symbol.Params)
		r.declare(&syntax.Name{Span: symbol.Span, Text: "it"}, syntax.IsBound)
		r.exprs(says.Holds, says.Fails)
	})
}
