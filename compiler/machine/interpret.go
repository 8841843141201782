package machine

import (
	"context"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (m *Machine) interpretProperty(s *syntax.Property) (float64, error) {
	m.begin()
	switch s.Role {
	case syntax.Turn:
		player, err := m.player(s.Value)
		return float64(player), err
	case syntax.Utility:
		return number(m.eval, s.Value, "a utility")
	case syntax.Heuristic:
		return m.amount(s.Value, "a heuristic")
	}
	holds, err := m.eval.Truth(s.Value)
	return float64(bit(holds)), err
}

func bit(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

func number(e *ground.Evaluator, x syntax.Expr, what string) (float64, error) {
	v, err := e.Known(x)
	if err != nil {
		return 0, err
	}
	n, ok := value.Float(v)
	if !ok {
		return 0, e.Locate(source.Errorf(x.Where(), "%s is a number, not %s", what, value.Describe(v)))
	}
	return n, nil
}

// amount evaluates a number that must not be negative. An absent one is 1.
func (m *Machine) amount(x syntax.Expr, what string) (float64, error) {
	if x == nil {
		return 1, nil
	}
	n, err := number(m.eval, x, what)
	if err == nil && n < 0 {
		err = m.errorf(x, "%s cannot be negative, and this is %v", what, n)
	}
	return n, err
}

func (m *Machine) player(x syntax.Expr) (int, error) {
	v, err := m.eval.KnownAmong(x, m.Players)
	if err != nil {
		return 0, err
	}
	player, found := m.Players.Find(v)
	if !found {
		return 0, m.errorf(x, "%s is not one of the players, %s", value.Brief(v), value.Brief(m.Players))
	}
	return player, nil
}

func (m *Machine) interpretMoves(actions []*action, moves []Move) ([]Move, error) {
	limit := len(moves) + maxMoves
	for _, a := range actions {
		m.begin()
		err := m.eval.Each(a.syntax.Loop, func() (bool, error) {
			move, enabled, err := m.consider(a)
			if enabled {
				a.used, moves = true, append(moves, move)
			}
			if len(moves) > limit {
				err = source.Limitf(a.syntax.Name.Span, "one state has more than the limit of %s moves", value.Grouped(maxMoves))
			}
			return true, err
		})
		if err != nil {
			return moves, err
		}
	}
	return moves, nil
}

// consider gives the move for the present values of an action's parameters.
func (m *Machine) consider(a *action) (move Move, enabled bool, err error) {
	s := a.syntax
	if s.When != nil {
		if enabled, err = m.eval.Truth(s.When); !enabled {
			return Move{}, false, err
		}
	}
	if s.Chance {
		move.Cost, err = m.amount(s.Weight, "a weight")
	} else {
		move.Cost, err = m.amount(s.Cost, "a cost")
	}
	if err != nil || s.Chance && move.Cost == 0 {
		return Move{}, false, err
	}
	args := make([]value.Value, len(a.names))
	for i, name := range a.names {
		if args[i], err = m.eval.Value(name); err != nil {
			return Move{}, false, err
		}
	}
	move.rule, move.args = a.plain, &args
	return move, true, nil
}

// with runs body with the action's parameters set as the move has them.
func (m *Machine) with(move Move, body func() error) error {
	m.begin()
	return m.eval.Block(func() error {
		for i, arg := range m.arguments(move) {
			m.eval.Set(move.rule.action.names[i], arg)
		}
		return body()
	})
}

func (m *Machine) interpretMove(move Move) error {
	control := ground.Control{Evaluator: m.eval, Simple: m.perform, MaxTurns: maxTurns}
	return m.with(move, func() error { return control.Block(m.ctx, move.rule.action.syntax.Body) })
}

// perform runs a statement of an action that holds no others.
func (m *Machine) perform(_ context.Context, statement syntax.Statement) error {
	switch s := statement.(type) {
	case *syntax.Let:
		return let(m.eval, s)
	case *syntax.Var:
		return m.assign(s.Name, s.Value.Expr)
	case *syntax.Assign:
		return m.assign(s.Target, s.Value.Expr)
	}
	return nil
}

func (m *Machine) assign(target, x syntax.Expr) error {
	if call, ok := target.(*syntax.Call); ok {
		args, err := m.eval.Arguments(call)
		if err != nil {
			return err
		}
		v := m.variableOf(syntax.BindingOf(call.Callee))
		place, _ := v.Domain.FindTuple(args)
		return m.store(v, place, x)
	}
	b := syntax.BindingOf(target)
	if !b.Local {
		return m.store(m.variableOf(b), 0, x)
	}
	result, err := m.eval.Value(x)
	if err == nil {
		m.eval.Set(b.Name, result)
	}
	return err
}
