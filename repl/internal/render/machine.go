package render

import (
	"strconv"

	"github.com/thus-lang/thus/compiler/machine"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// aboutMachine writes a result about a problem or a game.
func (p *printer) aboutMachine(r result.Result) {
	if aside, ok := r.(Aside); ok {
		Write(p.Medium, aside.Result)
		return
	}
	r.(interface{ write(*printer) }).write(p)
	if filmed, ok := r.(interface{ films() []Film }); ok {
		p.Films(filmed.films)
	}
}

func record(name string, v value.Value) *value.Map { return value.Record(field(name, v)) }

func field(name string, v value.Value) value.Field { return value.Field{Name: name, Value: v} }

// figure writes a cost or a score for people, to six digits.
func figure(x float64) string {
	if n, isWhole := machine.Number(x).(value.Int); isWhole {
		return value.Grouped(int64(n))
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 6, 64), 64)
	return machine.Number(rounded).String()
}
