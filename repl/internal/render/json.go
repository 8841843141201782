package render

import (
	"io"

	"github.com/thus-lang/thus/lang/data"
	"github.com/thus-lang/thus/repl/internal/result"
)

// NewJSON writes one object a line for each result that has a record.
func NewJSON(w io.Writer) result.Output { return jsonOutput{w} }

type jsonOutput struct{ w io.Writer }

func (jsonOutput) Update(result.Result) error { return nil }

func (o jsonOutput) Show(r result.Result) error {
	if r.Query() == "" {
		return nil
	}
	line, err := data.ToJSON(result.RecordOf(r))
	if err == nil {
		_, err = o.w.Write(append(line, '\n'))
	}
	return err
}
