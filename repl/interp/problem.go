package interp

import (
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/repl/report"
)

// decision is the last `plan` or `best`, which `why` may ask about.
type decision struct{}

func (s *Session) declareMachine(statement syntax.Statement) error {
	return s.errorf(statement, "this is not supported yet")
}

// aboutDecision reports whether `why` asks about an action or a judgment, not a formula.
func (r request) aboutDecision() bool { return r.decision != nil }

func (r request) aboutMachine() (report.Result, error) {
	return nil, r.errorf(r, "`%s` is not supported yet", r.Verb)
}
