// Package models answers the queries about a model's solutions: `solve`, `count
// solutions`, `minimize`, `maximize`, `what if`, `ask`, `consequences` and `redundant`.
// They go to a reason.Reasoner, unless `using` names a method of package textbook.
package models

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/repl/internal/textbook"
)

// Query is a query about the solutions of the model.
type Query struct {
	*query.Env
	Reasoner *reason.Reasoner
	Describe *describe.Describer
	// Conflict may show why a model has no solution; it may also give nil.
	Conflict func() (*result.Conflict, error)
	// Explain answers `why` about the query's subject.
	Explain func() (*result.Explanation, error)
	// Refute gives the steps by which the model has no solution. In passing, it gives them only if arithmetic is quick to, or else nil.
	Refute func(goal *model.Unit, name string, inPassing bool) (*result.Explanation, error)
	Memory *Memory
}

var (
	engines      = map[string]reason.Engine{"cdcl": reason.CDCL, "gophersat": reason.Gophersat}
	engineOffers = []query.Offer{{Name: "cdcl"}, {Name: "gophersat"}}
)

func (q Query) textbook() textbook.Query {
	return textbook.Query{Env: q.Env, Describe: q.Describe, Reasoner: q.Reasoner}
}
