package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// routine is a job that is compiled once it has been asked for often enough.
type routine[T any] struct {
	compile func(*compiler) func() T
	code    func() T
	calls   int
}

// run reports false if the interpreter must do the job this time.
func (r *routine[T]) run(m *Machine) (result T, done bool) {
	if r.code == nil && !r.warmUp(m) {
		return result, false
	}
	return form.Attempt(r.code)
}

// warmUp counts a call of a routine that has no code, and reports whether it now has.
func (r *routine[T]) warmUp(m *Machine) bool {
	if r.calls++; r.calls > m.compileAfter {
		r.code = r.compile(m.newCompiler())
	}
	return r.code != nil
}

// compiler turns the model's text into forms, for one routine.
type compiler struct {
	*Machine
	*shared
	start   int       // the Work before this routine
	inlined []inlined // the calls being compiled
}

// shared is what the compilers of one machine have in common.
type shared struct {
	*form.Builder
	reads  map[syntax.Expr]*reads
	folded map[syntax.Expr]form.Form // the expressions that read nothing
	// sorts has what each `var` of an action has been seen to hold.
	sorts         map[*syntax.Binding]form.Sort
	widened       bool // whether sorts has grown under code that was compiled already
	judgmentNames []*syntax.Binding
}

func (m *Machine) newCompiler() *compiler {
	if m.shared == nil {
		m.shared = &shared{
			reads: map[syntax.Expr]*reads{}, folded: map[syntax.Expr]form.Form{}, sorts: map[*syntax.Binding]form.Sort{},
			judgmentNames: m.judgment.names(),
			Builder: form.NewBuilder(func() {
				if m.ctx.Err() != nil {
					form.Bail()
				}
			}),
		}
	}
	return &compiler{Machine: m, shared: m.shared, start: m.shared.Work}
}

// scope gives names their forms. The nil scope is empty.
type scope struct {
	outer *scope
	name  *syntax.Binding
	form  form.Form                 // nil hides what an outer scope says
	store func(form.Form) form.Form // for the `var` of an action
}

func (s *scope) with(name *syntax.Binding, f form.Form) *scope {
	return &scope{outer: s, name: name, form: f}
}

func (s *scope) find(name *syntax.Binding) *scope {
	for s != nil && s.name != name {
		s = s.outer
	}
	return s
}

func (s *scope) formOf(name *syntax.Binding) form.Form {
	if s = s.find(name); s != nil {
		return s.form
	}
	return nil
}

// bind gives the names of a pattern the parts of f, which the steps evaluate.
func (c *compiler) bind(in *scope, pattern *syntax.Pattern, f form.Form, snapshot bool) (*scope, form.Steps) {
	f, steps := c.Pin(f, snapshot)
	return c.unpack(in, pattern, f, steps)
}

// unpack is bind for a form that is pinned already.
func (c *compiler) unpack(in *scope, pattern *syntax.Pattern, f form.Form, steps form.Steps) (*scope, form.Steps) {
	if pattern.Name != nil {
		return in.with(pattern.Name.Binding, f), steps
	}
	for i, part := range c.Unpack(f, len(pattern.Parts)) {
		var more form.Steps
		in, more = c.bind(in, pattern.Parts[i], part, false)
		steps = append(steps, more...)
	}
	return in, steps
}

// mover is the variable that `turn` names, or nil.
func (m *Machine) mover() *variable {
	if m.turn == nil {
		return nil
	}
	if b := syntax.BindingOf(m.turn.syntax.Value); b != nil && b.Meaning == syntax.IsState && b.Arity == 0 {
		if v := m.variableOf(b); v.Values.Len() == m.Players.Len() {
			return v
		}
	}
	return nil
}

// byMover compiles a game's code once for each player to move. Rules that say
// "mine" and "theirs" then read fixed cells, and compare them with constants.
func (c *compiler) byMover(compile func(in *scope) form.Form) form.Form {
	v := c.mover()
	if v == nil {
		return compile(nil)
	}
	versions := make([]form.Form, v.Values.Len())
	for i := range versions {
		versions[i] = compile((*scope)(nil).with(v.syntax.Name.Binding, form.Known(v.Values.At(i))))
	}
	first := c.Relate(value.Equal, c.Place(c.Read(&v.Array, nil), v.Values), form.Known(value.Int(0)))
	return c.Choose(first, versions[0], versions[1])
}

func (c *compiler) property(s *syntax.Property) func() float64 {
	if s.Role == syntax.Turn {
		return form.Float(c.Place(settled(c.expr(s.Value, nil), c.Players), c.Players))
	}
	var f form.Form
	if slices.Contains(c.readsOf(s.Value).variables, c.mover()) {
		f = c.byMover(func(in *scope) form.Form { return c.expr(s.Value, in) })
	} else {
		f = c.expr(s.Value, nil)
	}
	if s.Role == syntax.Goal || s.Role == syntax.Over {
		holds := form.Holds(f)
		return func() float64 { return float64(bit(holds())) }
	}
	return form.Float(f)
}

func (c *compiler) judge() func() float64 {
	return form.Float(c.byMover(func(in *scope) form.Form {
		var steps form.Steps
		total := form.Known(value.Real(0))
		for _, statement := range c.judgment.syntax.Body {
			switch s := statement.(type) {
			case *syntax.Let:
				var more form.Steps
				in, more = c.bind(in, s.Pattern, c.expr(s.Value.Expr, in), false)
				steps = append(steps, more...)
			case *syntax.Property:
				if s.Role == syntax.Coefficient {
					in = in.with(s.Name.Binding, c.coefficient(s.Name.Binding))
				} else {
					total = c.Operate(value.Add, total, c.expr(s.Value, in))
				}
			}
		}
		return form.After(steps, total)
	}))
}

// coefficient reads what Freeze left among the evaluator's globals.
func (c *compiler) coefficient(name *syntax.Binding) form.Form {
	e := c.eval
	return form.Boxed(c.judgment.sorts[name], func() value.Value { return e.Global(name.Slot) })
}
