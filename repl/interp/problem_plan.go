package interp

import (
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/report"
)

// noUnknowns is the valuation for the view of a state.
type noUnknowns struct{}

func (noUnknowns) Truth(term.Formula) (holds, known bool)   { return false, false }
func (noUnknowns) Number(term.Number) (n int64, known bool) { return 0, false }

func (r request) aboutProblem(position) (report.Result, error) {
	return nil, r.errorf(r, "`%s` is not supported yet", r.Verb)
}
