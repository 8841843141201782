package games

import (
	"errors"
	"slices"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/position"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/game"
)

// endgame is a table that `tabulate` made, with the rules under which it holds.
type endgame struct {
	*game.Table
	rules machine.Rules
}

// mostEndgames is the number of tables that a session keeps; the oldest gives way.
const mostEndgames = 8

func (q Query) tabulate(at position.Position) (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	table, err := game.Tabulate(q.Ctx, rulesOf(at), at.State, func(states int) { q.Progress("tabulating: states", states, 0) })
	if errors.Is(err, game.ErrTooLarge) {
		return nil, source.Limitf(q.Span, "the states that can be reached from here have more than the limit of %s moves between them; "+
			"start from a later position with `after`", value.Grouped(game.MaxTableMoves))
	}
	if err != nil {
		return nil, searchError(at, err)
	}
	q.Memory.endgames = slices.Concat([]endgame{{table, at.Rules()}}, q.Memory.endgames[:min(len(q.Memory.endgames), mostEndgames-1)])
	answer := result.Tabulated{Players: playersOf(at), States: table.Len(), Value: table.Value(0), Cycles: table.Cycles, Exact: table.Exact}
	return answer, nil
}

// tableFor gives a table for the same rules, if there is one: one that has the position, or else the latest.
func (q Query) tableFor(at position.Position) (latest *game.Table) {
	if len(q.Memory.endgames) == 0 {
		return nil
	}
	rules := at.Rules()
	for _, table := range q.Memory.endgames {
		if !table.rules.Same(rules) {
			continue
		}
		if table.Has(at.State) {
			return table.Table
		}
		if latest == nil {
			latest = table.Table
		}
	}
	return latest
}
