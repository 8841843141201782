package interp

import (
	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/game"
)

// endgame is a table that `tabulate` made, with the rules under which it holds.
type endgame struct {
	*game.Table
	rules machine.Rules
}

func (r request) tabulate(gamePosition) (report.Result, error) {
	return nil, r.errorf(r, "`%s` is not supported yet", r.Verb)
}

func (r request) tableFor(gamePosition) *game.Table { return nil }
