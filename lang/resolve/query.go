package resolve

import "github.com/thus-lang/thus/lang/syntax"

func (r *Resolver) query(q *syntax.Query) {
	r.exprs(q.Subject, q.After, q.Depth, q.At)
	for _, algorithm := range q.Using {
		for _, option := range algorithm.Options {
			r.expr(option.Value)
		}
	}
}

func (r *Resolver) machine(statement syntax.Statement) {
	r.errorf(statement, "`%s` is not supported yet", firstWord(statement))
}
