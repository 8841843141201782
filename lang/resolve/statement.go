package resolve

import (
	"slices"

	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (r *Resolver) statement(statement syntax.Statement) {
	switch s := statement.(type) {
	case *syntax.Let:
		r.rightSide(&s.Value)
		r.pattern(s.Pattern, syntax.IsConstant)
	case *syntax.Var:
		if s.Set != nil || s.Params != nil {
			r.errorf(s.Name, "only the state of a problem or game has a set; write `var %s = ...`", s.Name.Text)
		}
		r.rightSide(&s.Value)
		r.declare(s.Name, syntax.IsVariable)
	case *syntax.Assign:
		r.assign(s)
	case *syntax.View:
		r.exprs(s.Title, s.Rows)
	case *syntax.Assert:
		r.exprs(s.Label, s.Cost, s.Weight, s.Priority, s.Formula)
	case *syntax.Technique:
		r.technique(s)
	case *syntax.Retract:
		r.exprs(s.Target, s.By)
	case *syntax.For:
		s.Loop.For = s
		r.loop(s.Loop, func() { r.loopBody(s.Body) })
	case *syntax.If:
		r.expr(s.Condition)
		r.block(s.Then)
		r.block(s.Else)
	case *syntax.While:
		r.expr(s.Condition)
		r.loopBody(s.Body)
	case *syntax.Break:
		if !r.inLoop {
			r.errorf(s, "`break` is outside any loop")
		}
	case *syntax.Print:
		r.print(s)
	case *syntax.Expect:
		r.expr(s.Condition)
	case *syntax.Query:
		r.query(s)
	default:
		r.declaration(statement)
	}
}

// print looks twice at a bare expression, which is often a statement with a slip in it.
func (r *Resolver) print(s *syntax.Print) {
	switch x := s.Value.(type) {
	case *syntax.Name:
		if advice := source.Suggest(x.Text, syntax.QueryWords()); s.Bare && advice != "" && r.find(x.Text) == nil && !slices.Contains(syntax.QueryWords(), x.Text) {
			r.errorf(x, "no such name `%s`%s", x.Text, advice)
			return
		}
	case *syntax.Comparison:
		name, _ := x.Operands[0].(*syntax.Name)
		if !s.Bare || name == nil || x.Ops[0] != value.Equal {
			break
		}
		switch b := r.find(name.Text); {
		case b == nil:
			r.errorf(name, "no such name `%s`; declare it with `let %[1]s = ...`", name.Text)
			return
		case b.Meaning == syntax.IsSymbol:
			r.errorf(x, "`%s` is unknown here; state this with `tell`, or put it to `ask`", name.Text)
		case b.Meaning == syntax.IsVariable && (r.scope.local || !r.Interactive):
			r.errorf(x, "`=` compares; assign with `:=`, or write `print` to see whether they are equal")
		}
	}
	r.expr(s.Value)
}

func (r *Resolver) block(statements []syntax.Statement) {
	r.nested(func() {
		for _, statement := range statements {
			r.statement(statement)
		}
	})
}

func (r *Resolver) loopBody(statements []syntax.Statement) {
	outer := r.inLoop
	r.inLoop = true
	r.block(statements)
	r.inLoop = outer
}

// rightSide settles whether text that reads both ways is a query.
func (r *Resolver) rightSide(side *syntax.RightSide) {
	if side.Expr != nil && side.Query != nil {
		word, _, _ := strings.Cut(string(side.Query.Verb), " ")
		if side.Query.Trace {
			word = "trace"
		}
		if r.scope.lookup(word) != nil {
			side.Query = nil
		} else {
			side.Expr = nil
		}
	}
	r.expr(side.Expr)
	if side.Query != nil {
		r.query(side.Query)
	}
}

func (r *Resolver) assign(s *syntax.Assign) {
	r.rightSide(&s.Value)
	r.expr(s.Target)
	target := withoutArguments(s.Target)
	switch binding, name := syntax.BindingOf(target), target.Where().Source(); {
	case binding == nil:
	case binding.Meaning == syntax.IsSymbol:
		r.errorf(target, "`%s` is an unknown, so it is not assigned; state its value with `given`", name)
	case binding.Meaning != syntax.IsVariable:
		r.errorf(target, "`%s` cannot change; only a `var` can", name)
	case target != s.Target:
		r.errorf(s.Target, "`%s` takes no arguments", name)
	}
}
