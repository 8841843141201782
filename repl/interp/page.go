package interp

import "github.com/thus-lang/thus/repl/report"

// illustrate gives an explanation the board that a web page draws it on.
func (x *explanation) illustrate(request) { x.result.Board = &report.Board{} }
