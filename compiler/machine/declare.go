package machine

import (
	"context"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Instance is a problem or game with its arguments: the value of `Route(a, b)`.
type Instance struct {
	syntax *syntax.Machine
	args   []value.Value
}

// Kind makes an instance a value, which `let` can name.
func (*Instance) Kind() value.Kind { return value.KindFunction }

func (i *Instance) String() string { return applied(i.syntax.Name.Text, i.args, value.Brief) }

// Describe says what sort of value this is.
func (i *Instance) Describe() string {
	if i.syntax.Game {
		return "a game"
	}
	return "a problem"
}

// HasGoal reports whether this is a problem with a `goal`.
func (i *Instance) HasGoal() bool {
	return slices.ContainsFunc(i.syntax.Body, func(statement syntax.Statement) bool {
		property, ok := statement.(*syntax.Property)
		return ok && property.Role == syntax.Goal
	})
}

// applied writes `name(a, b)`. One tuple stands for its parts, as it does for a symbol.
func applied(name string, args []value.Value, write func(value.Value) string) string {
	if len(args) == 0 {
		return name
	}
	if parts, ok := args[0].(value.Tuple); ok && len(args) == 1 {
		args = parts
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = write(arg)
	}
	return name + "(" + strings.Join(texts, ", ") + ")"
}

// Declare runs a `problem`, `game` or `judgment` statement.
func Declare(e *ground.Evaluator, statement syntax.Statement) (err error) {
	switch s := statement.(type) {
	case *syntax.Judgment:
		_, err = e.DeclareNative(s.Name, s.Params, judgmentAlone(s))
	case *syntax.Machine:
		_, err = e.DeclareNative(s.Name, s.Params, func(_ *ground.Evaluator, args []value.Value) (value.Value, error) {
			return &Instance{s, slices.Clone(args)}, nil
		})
	}
	return err
}

// Build makes the machine. It sees the script's variables as e has them now,
// whatever becomes of them later.
func (i *Instance) Build(ctx context.Context, e *ground.Evaluator) (*Machine, error) {
	m := &Machine{Name: i.String(), Game: i.syntax.Game, syntax: i.syntax, eval: e.Fork(), ctx: ctx, compileAfter: compileAfter}
	m.chances.init()
	m.actions.init()
	m.begin()
	for k, param := range i.syntax.Params {
		m.eval.Set(param.Name, i.args[k])
	}
	for _, statement := range i.syntax.Body {
		if err := m.declare(statement); err != nil {
			return nil, err
		}
	}
	m.layOut()
	for _, v := range m.variables {
		if err := m.initialise(v); err != nil {
			return nil, err
		}
	}
	m.Start = slices.Clone(m.words)
	m.planMoveCache()
	if v := m.mover(); v != nil && v.Values == m.Players {
		m.turnCell = &v.Cells[0]
	}
	return m, nil
}

func (m *Machine) declare(statement syntax.Statement) (err error) {
	switch s := statement.(type) {
	case *syntax.Let:
		return let(m.eval, s)
	case *syntax.Def:
		return m.eval.Run(s)
	case *syntax.Var:
		return m.declareVariable(s)
	case *syntax.View:
		m.views = append(m.views, s)
	case *syntax.Action:
		m.declareAction(s)
	case *syntax.Judgment:
		m.judgment = newJudgment(s)
	case *syntax.Property:
		return m.declareProperty(s)
	}
	return nil
}

func let(e *ground.Evaluator, s *syntax.Let) error {
	v, err := e.Value(s.Value.Expr)
	if err != nil {
		return err
	}
	return e.Bind(s.Pattern, v)
}

func (m *Machine) declareProperty(s *syntax.Property) (err error) {
	p := &property{syntax: s}
	p.compile = func(c *compiler) func() float64 { return c.property(s) }
	switch s.Role {
	case syntax.Goal:
		m.goal = p
	case syntax.Over:
		m.over = p
	case syntax.Turn:
		m.turn = p
	case syntax.Utility:
		m.utility = p
	case syntax.Heuristic:
		m.heuristics, m.Heuristics = append(m.heuristics, p), append(m.Heuristics, s.Name.Text)
	case syntax.Players:
		if m.Players, err = m.eval.SetOf(s.Value); err == nil && m.Players.Len() != 2 {
			err = source.Errorf(s.Value.Where(), "a game has two players, not %d", m.Players.Len())
		}
	}
	return err
}
