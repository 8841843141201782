package model

import (
	"errors"
	"fmt"

	"github.com/thus-lang/thus/compiler/term"
)

// Confirm checks what a solver gave as a solution of the units and of extra.
// An error is a fault in Thus, never in the model.
func Confirm(solution *term.Evaluation, units []*Unit, extra term.Formula) error {
	for _, unit := range units {
		if !solution.Holds(unit.Formula) {
			return fmt.Errorf("internal error: the solver's solution breaks %q", unit.Text)
		}
	}
	if !solution.Holds(extra) {
		return errors.New("internal error: the solver's solution does not answer the question")
	}
	return nil
}
