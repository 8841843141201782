package setting

import (
	"cmp"
	"context"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/term"
)

// Forecast is a guess at what an explanation would need.
type Forecast struct {
	// Hardest is the cost of the dearest technique, or the ceiling if those below it are not enough.
	Hardest    int
	Techniques []string
}

// Skim solves a selection by propagation and by the techniques that cost less than ceiling. It proves
// nothing and takes all of a technique's steps at once, so it is far quicker than an explanation.
// It gives nil if it cannot tell. That is so unless there are clues and they are facts, since the drafter's techniques know no others.
func (d *Draft) Skim(ctx context.Context, kept Selection, ceiling int) (*Forecast, error) {
	m := d.Evaluator.Model
	known, areFacts := m.Facts(m.Terms.And(d.formulas(kept)...))
	open, areFew := d.allFacts()
	if len(d.clues) == 0 || !areFacts || !areFew {
		return nil, nil
	}
	techniques := slices.DeleteFunc(slices.Clone(d.Evaluator.Techniques()), func(t *ground.Technique) bool { return t == ground.Chains || t.Cost >= ceiling })
	slices.SortStableFunc(techniques, func(a, b *ground.Technique) int { return cmp.Compare(a.Cost, b.Cost) })
	matcher, forecast, decided := d.Evaluator.NewMatcher(), &Forecast{}, map[term.ID]bool{}
	isDecided := func(f term.Formula) bool { return decided[f.ID()] }
	for {
		found, err := d.Skimmer.Propagate(ctx, known, open)
		if err != nil {
			return nil, err
		}
		for _, fact := range found {
			matcher.Learn(fact)
			decided[fact.ID()] = true
		}
		if open = slices.DeleteFunc(open, isDecided); len(open) == 0 {
			return forecast, nil
		}
		if len(found) == 0 && len(forecast.Techniques) > 0 { // a technique is wrong, which the explanation will report
			return nil, nil
		}
		used, facts, blind, err := firstUse(ctx, matcher, techniques, isDecided)
		switch {
		case err != nil || blind:
			return nil, err
		case used == nil:
			return &Forecast{ceiling, append(forecast.Techniques, ground.Chains.Name)}, nil
		}
		known = append(known, facts...)
		forecast = &Forecast{max(forecast.Hardest, used.Cost), append(forecast.Techniques, used.Name)}
	}
}

// allFacts lists each value of each unknown, unless one is wide.
func (d *Draft) allFacts() (facts []term.Formula, ok bool) {
	m := d.Evaluator.Model
	for _, v := range m.Shown() {
		switch {
		case m.Terms.IsAtom(v):
			facts = append(facts, m.Terms.Atom(v))
		case m.SymbolOf(v).Wide():
			return nil, false
		default:
			facts = append(facts, m.Terms.Cases(v)...)
		}
	}
	return facts, true
}

// firstUse gives the first technique that has news, and all of them. It is blind if there are no
// techniques to go by, or if it comes to a step of `so all`, which only a solver can work out.
func firstUse(ctx context.Context, matcher *ground.Matcher, techniques []*ground.Technique, isDecided func(term.Formula) bool) (
	used *ground.Technique, news []term.Formula, blind bool, err error,
) {
	for _, t := range techniques {
		matches, err := matcher.Matches(ctx, t)
		if err != nil {
			return nil, nil, false, err
		}
		for _, match := range matches {
			if match.Concludes == nil && !t.Routine {
				return nil, nil, true, nil
			}
			news = append(news, match.Concludes...)
		}
		if news = slices.DeleteFunc(news, isDecided); len(news) > 0 {
			return t, news, false, nil
		}
	}
	return nil, nil, len(techniques) == 0, nil
}

// Techniques names those of the model that are more than bookkeeping.
func (r *Drafter) Techniques() (names []string) {
	for _, t := range r.Evaluator.Techniques() {
		if !t.Routine && !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names
}
