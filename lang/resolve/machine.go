package resolve

import (
	"github.com/thus-lang/thus/lang/syntax"
)

// machine resolves a problem, a game, or a judgment that stands alone. Each is
// a function of its parameters. The names inside have global slots, so that a
// `def` there can see them; whoever runs one gives it globals of its own.
func (r *Resolver) machine(statement syntax.Statement) {
	switch s := statement.(type) {
	case *syntax.Machine:
		r.checkParts(s)
		r.withBody(s, s.Name, s.Params, s.Body)
		r.checkStateCalls(s)
	case *syntax.Judgment:
		if s.Name == nil {
			r.errorf(s, "outside a problem or game a judgment has a name, as in `judgment happy(p) { ... }`")
			return
		}
		r.checkTerms(s)
		r.withBody(s, s.Name, s.Params, s.Body)
	}
}

func (r *Resolver) withBody(s syntax.Statement, name *syntax.Name, params []*syntax.Parameter, body []syntax.Statement) {
	r.parameterSets(params)
	defines := r.defines
	r.defines = true
	r.inside(func() {
		r.parameters(params)
		r.members(body)
	})
	r.defines = defines
	binding := r.declare(name, syntax.IsFunction)
	binding.Declaration = s
	setArity(binding, params)
}

// inside runs resolve in a new scope of global names.
func (r *Resolver) inside(resolve func()) {
	outer := r.scope
	r.scope = newScope(outer)
	resolve()
	r.scope = outer
}

// members declares the names of a block in order, and then resolves what runs
// later, which may so use a name that is declared further down.
func (r *Resolver) members(body []syntax.Statement) {
	r.inside(func() {
		r.announce(body)
		for _, statement := range body {
			if name := r.memberName(statement); name != nil {
				name.Binding.Declaration = statement
			}
		}
		r.scope.definitions = nil
		for _, statement := range body {
			r.memberBody(statement)
		}
	})
}

// memberName resolves what is evaluated where the statement stands, and gives the one name it declares.
func (r *Resolver) memberName(statement syntax.Statement) *syntax.Name {
	switch s := statement.(type) {
	case *syntax.Let:
		r.plainSide(&s.Value)
		r.pattern(s.Pattern, syntax.IsConstant)
		for _, name := range s.Pattern.Names() {
			name.Binding.Declaration = s
		}
	case *syntax.Def:
		r.parameterSets(s.Params)
		setArity(r.declare(s.Name, syntax.IsFunction), s.Params)
		return s.Name
	case *syntax.Var:
		r.parameterSets(s.Params)
		r.expr(s.Set)
		r.deferred(func() {
			r.parameters(s.Params)
			r.plainSide(&s.Value)
		})
		r.declare(s.Name, syntax.IsState).Arity = len(s.Params)
		return s.Name
	case *syntax.Property:
		if s.Role == syntax.Coefficient {
			r.expr(s.Value)
			r.declare(s.Name, syntax.IsConstant)
			return s.Name
		}
	}
	return nil
}

func (r *Resolver) memberBody(statement syntax.Statement) {
	switch s := statement.(type) {
	case *syntax.Def:
		r.definiens(s.Params, s.Body)
	case *syntax.Property:
		if s.Role != syntax.Coefficient {
			r.exprs(s.Label, s.Value)
		}
	case *syntax.View:
		r.exprs(s.Title, s.Rows)
	case *syntax.Judgment:
		r.members(s.Body)
	case *syntax.Action:
		r.loop(s.Loop, func() {
			r.exprs(s.When, s.Cost, s.Weight, s.SeenBy, s.Says)
			r.effects(s.Body, false)
		})
	}
}

// plainSide resolves a right side where no query may stand.
func (r *Resolver) plainSide(side *syntax.RightSide) {
	if side.Expr == nil {
		r.errorf(side.Query, "a query cannot stand inside a problem, game or judgment; ask it outside, and pass in the answer")
	}
	side.Query = nil
	r.expr(side.Expr)
}

// effects resolves the body of an action.
func (r *Resolver) effects(body []syntax.Statement, inLoop bool) {
	r.nested(func() {
		for _, statement := range body {
			r.effect(statement, inLoop)
		}
	})
}

func (r *Resolver) effect(statement syntax.Statement, inLoop bool) {
	switch s := statement.(type) {
	case *syntax.Let:
		r.plainSide(&s.Value)
		r.pattern(s.Pattern, syntax.IsConstant)
	case *syntax.Var:
		if s.Set != nil || s.Params != nil {
			r.errorf(s.Name, "a `var` inside an action is not part of the state, and has no set; write `var %s = ...`", s.Name.Text)
		}
		r.plainSide(&s.Value)
		r.declare(s.Name, syntax.IsVariable)
	case *syntax.Assign:
		r.plainSide(&s.Value)
		r.expr(s.Target)
		r.checkTarget(s.Target)
	case *syntax.If:
		r.expr(s.Condition)
		r.effects(s.Then, inLoop)
		r.effects(s.Else, inLoop)
	case *syntax.For:
		s.Loop.For = s
		r.loop(s.Loop, func() { r.effects(s.Body, true) })
	case *syntax.While:
		r.expr(s.Condition)
		r.effects(s.Body, true)
	case *syntax.Break:
		if !inLoop {
			r.errorf(s, "`break` is outside any loop")
		}
	default:
		r.errorf(s, "an action only changes the state, with `:=`, `let`, `var`, `if`, `for` and `while`")
	}
}
