package interp

import "github.com/thus-lang/thus/repl/report"

type explainer struct{}
type explanation struct{}

func (r request) cheapConflict() (*report.Conflict, error) { return nil, nil }
