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
	"github.com/thus-lang/thus/lang/value"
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
	// Last is the last solution that was found, or nil.
	Last term.Assignment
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

// largeModel is the size, in terms and facts, from which encoding a model for
// explanations takes long enough to be worth a check of what the question needs.
const largeModel = 20_000

// mayLeaveOut reports whether the model is large, and has no technique, which may read any part of it.
func (q Query) mayLeaveOut() bool {
	m := q.Evaluator.Model
	size := m.Terms.Size()
	for _, symbol := range m.Symbols {
		if symbol.Range != nil && !symbol.Wide() {
			size += symbol.Len() * symbol.Range.Len()
		}
	}
	return size > largeModel && len(q.Evaluator.Techniques()) == 0
}

// options reads the query's algorithm.
func (q Query) options(offers []query.Offer) (explain.Options, error) {
	chosen, err := q.Algorithm(offers...)
	if err != nil {
		return explain.Options{}, err
	}
	options := explain.Options{Method: methods[chosen.Name], Effort: int64(chosen.Count("effort", 0, explain.DefaultEffort))}
	options.Techniques = options.Method == explain.OCUS && chosen.Flag("techniques", true)
	return options, chosen.Err
}

// inquireWith brings the explainer up to date.
func (q Query) inquireWith(options explain.Options) (*inquiry, error) {
	return q.inquireInto(q.Evaluator.Model, q.Explainer, options)
}

// inquireOnwards is inquireWith for the steps to every consequence. In a large model
// it first asks the quicker solver whether there is one.
func (q Query) inquireOnwards(options explain.Options) (*inquiry, error) {
	if m := q.Evaluator.Model; q.mayLeaveOut() && !q.Explainer.serves(m, nil, nil) {
		exhausted, err := q.Reasoner.Exhausted(q.Ctx)
		if err != nil {
			return nil, err
		}
		if exhausted {
			return q.inquireInto(m.Around(term.True), &Explainer{}, options)
		}
	}
	return q.inquireWith(options)
}

// inquireAbout is inquireWith for the steps to f, which follows. In a large model it
// leaves out the parts that have no bearing on f.
func (q Query) inquireAbout(f term.Formula) (*inquiry, error) {
	options, err := q.options(stepOffers)
	if err != nil {
		return nil, err
	}
	if m := q.Evaluator.Model; q.mayLeaveOut() {
		if slices.ContainsFunc(m.Units, func(unit *model.Unit) bool { return settles(m, unit, f) }) {
			m = new(m.Snapshot())
			m.Units = slices.DeleteFunc(slices.Clone(m.Units), func(unit *model.Unit) bool { return unit.Kind != model.Given })
		}
		if part := m.Around(f); 2*len(part.Only) < m.Terms.Vars() {
			return q.inquireInto(part, &Explainer{}, options)
		}
	}
	return q.inquireWith(options)
}

// settles reports whether a unit gives the fact f, or a value that f excludes another of.
func settles(m *model.Model, unit *model.Unit, f term.Formula) bool {
	if unit.Kind != model.Given {
		return false
	}
	given, _ := m.Fact(unit.Formula)
	asked, isFact := m.Fact(f)
	return unit.Formula == f || isFact && given.Var == asked.Var && given.Relation == value.Equal
}

// serves reports whether the explainer was made for this model, apart from its givens.
func (x *Explainer) serves(m *model.Model, bounds []term.Formula, techniques []*ground.Technique) bool {
	return x.engine != nil && x.Fits(m, bounds) && slices.Equal(x.techniques, techniques)
}

// inquireInto brings an explainer up to date with the model, or with a part of it.
func (q Query) inquireInto(m *model.Model, x *Explainer, options explain.Options) (*inquiry, error) {
	// A wide integer has an atom only for each bound that is known to follow.
	var bounds []term.Formula
	if slices.ContainsFunc(m.Symbols, func(symbol *model.Symbol) bool { return symbol.Wide() && !symbol.Helper }) {
		var err error
		if bounds, _, err = q.Reasoner.Consequences(q.Ctx); err != nil {
			return nil, err
		}
	}
	if techniques := q.Evaluator.Techniques(); !x.serves(m, bounds, techniques) {
		explainable, err := encode.NewExplainable(q.Ctx, m, bounds, q.MaxGround)
		if err != nil {
			return nil, err
		}
		explainable.Problem.Shortcuts = shortcuts(q.Reasoner, m, explainable)
		technique.Attach(q.Evaluator, explainable)
		*x = Explainer{explainable, explain.New(explainable.Problem), techniques}
	}
	in := &inquiry{Explainer: *x, options: options}
	in.given, in.givenBy = in.Given(m)
	return in, nil
}
