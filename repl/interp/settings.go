package interp

import (
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Setting gives the value of a param that has run, and whether Options.Set or Options.Data names it.
func (s *Session) Setting(param *syntax.Param) (v value.Value, set bool) {
	_, typed := s.options.Set[param.Name.Text]
	_, read := s.params.data.Get(value.Text(param.Name.Text))
	return s.evaluator.Global(param.Name.Binding.Slot), typed || read
}
