package resolve

import (
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
)

// announce notes the declarations among statements before any is resolved.
func (r *Resolver) announce(statements []syntax.Statement) {
	s := r.scope
	s.later, s.definitions = map[string]*syntax.Name{}, map[string]bool{}
	for _, statement := range statements {
		for _, name := range declaredBy(statement) {
			s.later[name.Text] = name
			switch statement.(type) {
			case *syntax.Def, *syntax.Derive:
				s.definitions[name.Text] = true
			}
		}
	}
}

func declaredBy(statement syntax.Statement) []*syntax.Name {
	switch s := statement.(type) {
	case *syntax.Param:
		return []*syntax.Name{s.Name}
	case *syntax.Let:
		return s.Pattern.Names()
	case *syntax.Var:
		return []*syntax.Name{s.Name}
	case *syntax.Type:
		return append(memberNames(s.Set), s.Name)
	case *syntax.Def:
		return []*syntax.Name{s.Name}
	case *syntax.Derive:
		return []*syntax.Name{s.Symbol.Name}
	case *syntax.Find:
		var names []*syntax.Name
		for _, symbol := range s.Symbols {
			names = append(names, symbol.Name)
		}
		return names
	}
	return nil
}

// promise gives the binding that a later definition in s will take over.
func (r *Resolver) promise(s *scope, name string) *syntax.Binding {
	if s.promised == nil {
		s.promised = map[string]*syntax.Binding{}
	}
	if s.promised[name] == nil {
		s.promised[name] = r.newGlobal()
		s.promised[name].Meaning = syntax.IsFunction
	}
	return s.promised[name]
}

// checkNotCalled refuses a definition that comes too late to hide a built-in.
func (r *Resolver) checkNotCalled(name *syntax.Name) {
	if call := r.builtinCalls[name.Text]; call != nil && r.scope == r.top {
		r.errorf(name, "an earlier definition took `%s` for the built-in; define yours first, or give it another name", name.Text).
			Notef(call.Span, "it is called")
	}
}

func (r *Resolver) undeclared(name *syntax.Name) {
	for s := r.scope; s != nil; s = s.parent {
		if later := s.later[name.Text]; later != nil {
			r.errorf(name, "`%s` is used before it is declared", name.Text).Notef(later.Span, "it is declared")
			return
		}
	}
	advice := ""
	if _, isSquare := squareNamed(name.Text); isSquare {
		advice = "; a square is written so only as the argument of an unknown, and in a param it goes in quotes"
	} else if len(r.errors) < maxErrors { // a guess is dear, and later errors are only counted
		advice = source.Suggest(name.Text, r.scope.visible())
	}
	r.errorf(name, "no such name `%s`%s", name.Text, advice)
}
