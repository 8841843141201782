// Package explanations answers `explain`, `hint`, `why`, `why step`, `conflict` and
// `repair`. It hands the model to package explain, and words the steps that come back.
package explanations

import (
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// Query is a query for reasons.
type Query struct {
	*query.Env
	Reasoner  *reason.Reasoner
	Describe  *describe.Describer
	Explainer *Explainer
	Memory    *Memory
	MaxGround int
	// Illustrated asks for the Board that a page draws steps on.
	Illustrated bool
}

// Memory is what these queries leave for later ones. A copy is a snapshot.
type Memory struct {
	last *explanation // that `why step` opens
}

// Explainer is the model as the explanation engine has it. It is kept for as
// long as only given facts change, and with it all that the engine has learned.
// The zero value is ready for use.
type Explainer struct {
	*encode.Explainable
	engine *explain.Explainer
}

// inquiry is an Explainer at the present state of the model.
type inquiry struct {
	Explainer
	given   []sat.Lit
	givenBy map[sat.Lit][]*model.Unit
	options explain.Options
}

var methods = map[string]explain.Method{"ocus": explain.OCUS, "ous": explain.OUS, "smus": explain.SMUS, "mus": explain.MUS}

func methodOffers(names ...string) []query.Offer {
	offers := make([]query.Offer, len(names))
	for i, name := range names {
		offers[i] = query.Offer{Name: name, Options: []string{"effort"}}
	}
	return offers
}

var (
	stepOffers = methodOffers("ocus", "ous", "smus", "mus")
	setOffers  = methodOffers("ocus")
)

// inquire reads the query's algorithm, and brings the explainer up to date.
func (q Query) inquire(offers []query.Offer) (*inquiry, error) {
	chosen, err := q.Algorithm(offers...)
	if err != nil {
		return nil, err
	}
	options := explain.Options{Method: methods[chosen.Name], Effort: int64(chosen.Count("effort", 0, explain.DefaultEffort))}
	if chosen.Err != nil {
		return nil, chosen.Err
	}
	return q.inquireWith(options)
}

func (q Query) inquireWith(options explain.Options) (*inquiry, error) {
	m := q.Evaluator.Model
	// A wide integer has an atom only for each bound that is known to follow.
	var bounds []term.Formula
	if slices.ContainsFunc(m.Symbols, func(symbol *model.Symbol) bool { return symbol.Wide() && !symbol.Helper }) {
		var err error
		if bounds, _, err = q.Reasoner.Consequences(q.Ctx); err != nil {
			return nil, err
		}
	}
	if q.Explainer.engine == nil || !q.Explainer.Fits(m, bounds) {
		explainable, err := encode.NewExplainable(q.Ctx, m, bounds, q.MaxGround)
		if err != nil {
			return nil, err
		}
		explainable.Problem.Shortcuts = shortcuts(q.Reasoner, m, explainable)
		*q.Explainer = Explainer{explainable, explain.New(explainable.Problem)}
	}
	in := &inquiry{Explainer: *q.Explainer, options: options}
	in.given, in.givenBy = in.Given(m)
	return in, nil
}
