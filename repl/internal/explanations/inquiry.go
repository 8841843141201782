// Package explanations answers `explain`, `hint`, `why`, `why step`, `conflict` and
// `repair`. It hands the model to package explain, and words the steps that come back.
package explanations

import (
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/technique"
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
	engine     *explain.Explainer
	techniques []*ground.Technique
}

// inquiry is an Explainer at the present state of the model.
type inquiry struct {
	Explainer
	given   []sat.Lit
	givenBy map[sat.Lit][]*model.Unit
	options explain.Options
}

var methods = map[string]explain.Method{"ocus": explain.OCUS, "ous": explain.OUS, "smus": explain.SMUS, "mus": explain.MUS}

var (
	stepOffers = []query.Offer{
		{Name: "ocus", Options: []string{"effort", "techniques"}},
		{Name: "ous", Options: []string{"effort"}},
		{Name: "smus", Options: []string{"effort"}},
		{Name: "mus", Options: []string{"effort"}},
	}
	setOffers = []query.Offer{{Name: "ocus", Options: []string{"effort"}}}
)

// inquire reads the query's algorithm, and brings the explainer up to date.
func (q Query) inquire(offers []query.Offer) (*inquiry, error) {
	chosen, err := q.Algorithm(offers...)
	if err != nil {
		return nil, err
	}
	options := explain.Options{Method: methods[chosen.Name], Effort: int64(chosen.Count("effort", 0, explain.DefaultEffort))}
	options.Techniques = options.Method == explain.OCUS && chosen.Flag("techniques", true)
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
	if q.Explainer.engine == nil || !q.Explainer.Fits(m, bounds) || !slices.Equal(q.Explainer.techniques, q.Evaluator.Techniques()) {
		explainable, err := encode.NewExplainable(q.Ctx, m, bounds, q.MaxGround)
		if err != nil {
			return nil, err
		}
		explainable.Problem.Shortcuts = shortcuts(q.Reasoner, m, explainable)
		technique.Attach(q.Evaluator, explainable)
		*q.Explainer = Explainer{explainable, explain.New(explainable.Problem), q.Evaluator.Techniques()}
	}
	in := &inquiry{Explainer: *q.Explainer, options: options}
	in.given, in.givenBy = in.Given(m)
	return in, nil
}
