package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/syntax"
)

// The bounds on the number of menus, and on the Work of compiling them all.
const (
	maxMenus    = 1024
	maxMenuWork = 200_000
	// menuPatience is how many times more patience a menu takes than a routine.
	menuPatience = 8
)

// menus keeps the moves of a problem in which they depend only on a few small
// variables, such as where a gap is. Each move's body is compiled for those
// variables' values, so that it mostly reads and writes fixed cells.
type menus struct {
	by   []*variable
	all  []menu // by the codes of their values, in mixed radix; nil if the problem has no menus
	work int
}

type menu struct {
	moves  []Move
	ready  bool
	visits int
}

// planMenus finds what the moves depend on. A game has no menus, since the Hint of a move should hold from state to state.
func (m *Machine) planMenus() {
	if m.Game {
		return
	}
	c, size := m.newCompiler(), 1
	var by []*variable
	for _, a := range m.actions.actions {
		for _, x := range c.conditionsOf(a.syntax) {
			for _, v := range c.readsOf(x).variables {
				if slices.Contains(by, v) {
					continue
				}
				if len(v.syntax.Params) > 0 || v.Values.Len() > maxMenus/size {
					return
				}
				by, size = append(by, v), size*v.Values.Len()
			}
		}
	}
	m.menus = menus{by: by, all: make([]menu, size)}
}

// conditionsOf lists all that decides whether an action is a move, with what arguments and at what cost.
func (c *compiler) conditionsOf(s *syntax.Action) []syntax.Expr {
	conditions := []syntax.Expr{s.When, s.Cost}
	for _, level := range c.eval.Levels(s.Loop) {
		conditions = append(append(conditions, level.Set), level.Guards...)
	}
	return slices.DeleteFunc(conditions, func(x syntax.Expr) bool { return x == nil })
}

// current is the menu for the loaded state, or nil.
func (s *menus) current() *menu {
	if s.all == nil {
		return nil
	}
	at := 0
	for _, v := range s.by {
		at = at*v.Values.Len() + int(v.Cells[0].Get())
	}
	return &s.all[at]
}

// noteMoves is told the moves of the loaded state, and fills its menu once that has come up often enough.
func (m *Machine) noteMoves(menu *menu, moves []Move) {
	if menu.visits++; menu.visits/menuPatience < m.patience || m.menus.work > maxMenuWork {
		return
	}
	var known *scope
	for _, v := range m.menus.by {
		known = known.with(v.syntax.Name.Binding, form.Known(v.at(0)))
	}
	for _, move := range moves {
		c, args := m.newCompiler(), m.arguments(move)
		params := make([]form.Form, len(args))
		for i, arg := range args {
			params[i] = form.Known(arg)
		}
		r := m.newRule(move.rule.action, known, params)
		r.code = r.compile(c)
		if m.menus.work += 1 + c.Work - c.start; m.menus.work > maxMenuWork {
			return
		}
		menu.moves = append(menu.moves, Move{Cost: move.Cost, rule: r, args: &args})
	}
	menu.ready = true
}
