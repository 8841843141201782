package machine

import (
	"slices"

	"github.com/thus-lang/thus/compiler/machine/form"
	"github.com/thus-lang/thus/lang/syntax"
)

// moveCache keeps the moves of a problem in which they depend only on a few small
// variables, such as where a gap is. Each move's body is compiled for those
// variables' values, so that it mostly reads and writes fixed cells.
type moveCache struct {
	by   []*variable
	all  []moveList // by the codes of their values, in mixed radix; nil if the problem has no cache
	work int
}

type moveList struct {
	moves  []Move
	ready  bool
	visits int
}

// planMoveCache finds what the moves depend on. A game has no cache, since the Hint of a move should hold from state to state.
func (m *Machine) planMoveCache() {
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
				if len(v.syntax.Params) > 0 || v.Values.Len() > maxCachedLists/size {
					return
				}
				by, size = append(by, v), size*v.Values.Len()
			}
		}
	}
	m.moveCache = moveCache{by: by, all: make([]moveList, size)}
}

// conditionsOf lists all that decides whether an action is a move, with what arguments and at what cost.
func (c *compiler) conditionsOf(s *syntax.Action) []syntax.Expr {
	conditions := []syntax.Expr{s.When, s.Cost}
	for _, level := range c.eval.Levels(s.Loop) {
		conditions = append(append(conditions, level.Set), level.Guards...)
	}
	return slices.DeleteFunc(conditions, func(x syntax.Expr) bool { return x == nil })
}

// current is the list for the loaded state, or nil.
func (s *moveCache) current() *moveList {
	if s.all == nil {
		return nil
	}
	at := 0
	for _, v := range s.by {
		at = at*v.Values.Len() + int(v.Cells[0].Get())
	}
	return &s.all[at]
}

// noteMoves is told the moves of the loaded state, and fills its list once that has come up often enough.
func (m *Machine) noteMoves(list *moveList, moves []Move) {
	if list.visits++; list.visits/cacheAfterFactor < m.compileAfter || m.moveCache.work > maxCacheWork {
		return
	}
	var known *scope
	for _, v := range m.moveCache.by {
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
		if m.moveCache.work += 1 + c.Work - c.start; m.moveCache.work > maxCacheWork {
			return
		}
		list.moves = append(list.moves, Move{Cost: move.Cost, rule: r, args: &args})
	}
	list.ready = true
}
