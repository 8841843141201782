package interp

import (
	"slices"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/repl/report"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// explainer is the model as the explanation engine has it. It is kept for as
// long as only given facts change, and with it all that the engine has learned.
type explainer struct {
	*encode.Explainable
	engine *explain.Explainer
}

// inquiry is an explainer at the present state of the model.
type inquiry struct {
	explainer
	given   []sat.Lit
	givenBy map[sat.Lit][]*model.Unit
	options explain.Options
}

var methods = map[string]explain.Method{"ocus": explain.OCUS, "ous": explain.OUS, "smus": explain.SMUS, "mus": explain.MUS}

func methodOffers(names ...string) []offer {
	offers := make([]offer, len(names))
	for i, name := range names {
		offers[i] = offer{name: name, options: []string{"effort"}}
	}
	return offers
}

var (
	stepOffers = methodOffers("ocus", "ous", "smus", "mus")
	setOffers  = methodOffers("ocus")
)

// inquire reads the query's algorithm, and brings the explainer up to date.
func (r request) inquire(offers []offer) (*inquiry, error) {
	chosen, err := r.algorithm(offers...)
	if err != nil {
		return nil, err
	}
	options := explain.Options{Method: methods[chosen.name], Effort: int64(chosen.count("effort", 0, explain.DefaultEffort))}
	if chosen.err != nil {
		return nil, chosen.err
	}
	return r.inquireWith(options)
}

func (r request) inquireWith(options explain.Options) (*inquiry, error) {
	m := r.evaluator.Model
	// A wide integer has an atom only for each bound that is known to follow.
	var bounds []term.Formula
	if slices.ContainsFunc(m.Symbols, func(symbol *model.Symbol) bool { return symbol.Wide() && !symbol.Helper }) {
		var err error
		if bounds, _, err = r.reasoner.Consequences(r.ctx); err != nil {
			return nil, err
		}
	}
	if r.explainer.engine == nil || !r.explainer.Fits(m, bounds) {
		explainable, err := encode.NewExplainable(r.ctx, m, bounds, r.options.MaxGround)
		if err != nil {
			return nil, err
		}
		explainable.Problem.Shortcuts = shortcuts(m, explainable)
		r.explainer = explainer{explainable, explain.New(explainable.Problem)}
	}
	q := &inquiry{explainer: r.explainer, options: options}
	q.given, q.givenBy = q.Given(m)
	return q, nil
}

func (r request) explain() (report.Result, error) {
	q, err := r.inquire(stepOffers)
	if err != nil {
		return nil, err
	}
	story := r.newExplanation(q)
	story.result.Unfolded = r.All
	err = q.engine.Explain(r.ctx, q.given, q.options, func(step *explain.Step, progress explain.Progress) error {
		if err := story.add(r, step); err != nil {
			return err
		}
		if err := r.output.Update(story.result); err != nil {
			return err
		}
		r.options.Progress("explaining", progress.Done, progress.Total)
		return nil
	})
	if err != nil && (!stopped(err) || len(story.steps) == 0) {
		return nil, err
	}
	if story.result.Unfinished = err != nil; err == nil && r.shown() {
		story.drawOutcome(r)
	}
	return r.finish(story), err
}

// finish makes an explanation the one that `why step` opens.
func (r request) finish(story *explanation) report.Result {
	if r.options.Page && r.shown() {
		story.illustrate(r)
	}
	r.explanation = story
	return story.result
}

func (r request) hint() (report.Result, error) {
	q, err := r.inquire(stepOffers)
	if err != nil {
		return nil, err
	}
	step, err := q.engine.Hint(r.ctx, q.given, q.options)
	if err != nil {
		return nil, err
	}
	story := r.newExplanation(q)
	if step != nil {
		if err := story.add(r, step); err != nil {
			return nil, err
		}
	}
	if r.shown() {
		if story.result.Hopeless, err = r.reasoner.Refuted(r.ctx); err != nil {
			return nil, err
		}
	}
	return r.finish(story), nil
}
