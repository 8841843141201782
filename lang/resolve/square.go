package resolve

import (
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// squares puts (2, 3) for each argument of an unknown that is written `r2c3`, unless that name is declared.
// Elsewhere a pair would be unsafe, since the params of the standard modules count pairs from 0.
func (r *Resolver) squares(args []syntax.Expr) {
	for i, arg := range args {
		if name, ok := arg.(*syntax.Name); ok {
			if square, ok := squareNamed(name.Text); ok && r.find(name.Text) == nil {
				args[i] = &syntax.Literal{Span: name.Span, Value: square}
			}
		}
	}
}

func squareNamed(name string) (value.Tuple, bool) {
	if len(name) < len("r1c1") || name[0] != 'r' && name[0] != 'R' {
		return nil, false
	}
	before, after, _ := strings.Cut(strings.ToLower(name[1:]), "c")
	row, rowErr := strconv.Atoi(before)
	column, columnErr := strconv.Atoi(after)
	return value.Tuple{value.Int(row), value.Int(column)}, rowErr == nil && columnErr == nil
}
