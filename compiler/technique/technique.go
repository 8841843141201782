// Package technique joins the techniques that a model declares to the explainer.
// The evaluator finds their patterns in terms of facts and labels; here those
// become the literals and units that the explainer proves things from.
package technique

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/encode"
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// counterexampleFacts is how much of a counter-example a mistake spells out.
const counterexampleFacts = 12

// Attach gives the problem of x the techniques of the evaluator that x was made
// from. It must be done again, for a new x, when those change.
func Attach(e *ground.Evaluator, x *encode.Explainable) {
	m := &matcher{evaluator: e, encoding: x, techniques: slices.Clone(e.Techniques())}
	cost := func(t *ground.Technique) int {
		if t == ground.Chains {
			return explain.LeastChainCost
		}
		return t.Cost
	}
	slices.SortStableFunc(m.techniques, func(a, b *ground.Technique) int { return cmp.Compare(cost(a), cost(b)) })
	for _, t := range m.techniques {
		x.Problem.Techniques = append(x.Problem.Techniques,
			explain.Technique{Name: t.Name, Idea: t.Idea, Cost: cost(t), Routine: t.Routine, Chains: t == ground.Chains})
	}
	x.Problem.Matcher = m
}

// matcher implements explain.Matcher.
type matcher struct {
	evaluator  *ground.Evaluator
	encoding   *encode.Explainable
	techniques []*ground.Technique // as the problem numbers them
	units      map[string][]int    // by label; empty for background

	patterns *ground.Matcher
	known    []sat.Lit
	matches  map[*ground.Match]*match
}

func (m *matcher) Advance(known []sat.Lit) {
	if m.patterns == nil || len(known) < len(m.known) || !slices.Equal(known[:len(m.known)], m.known) {
		m.patterns, m.known, m.matches = m.evaluator.NewMatcher(), m.known[:0], map[*ground.Match]*match{}
	}
	for _, lit := range known[len(m.known):] {
		if fact, ok := m.encoding.Fact(lit); ok {
			m.patterns.Learn(fact)
			// The two values of an unknown may share an atom, so its opposite is a fact of its own.
			opposite, _ := m.encoding.Fact(lit.Not())
			m.patterns.Learn(opposite.Not())
		}
		m.known = append(m.known, lit)
	}
}

func (m *matcher) Matches(ctx context.Context, technique int) ([]explain.Match, error) {
	found, err := m.patterns.Matches(ctx, m.techniques[technique])
	if err != nil {
		return nil, err
	}
	matches := make([]explain.Match, len(found))
	for i, pattern := range found {
		if m.matches[pattern] == nil {
			m.matches[pattern] = &match{m, pattern, m.techniques[technique], m.literals(pattern.Concludes)}
		}
		matches[i] = m.matches[pattern]
	}
	return matches, nil
}

// literals leaves out the facts that lie outside the encoded part of the model.
func (m *matcher) literals(facts []term.Formula) []sat.Lit {
	lits := make([]sat.Lit, 0, len(facts))
	for _, fact := range facts {
		if lit, ok := m.encoding.Literal(fact); ok {
			lits = append(lits, lit)
		}
	}
	return lits
}

// labelled gives the units with a label, and whether any statement has it.
func (m *matcher) labelled(label string) (units []int, stated bool) {
	if m.units == nil {
		m.units = map[string][]int{}
		for _, unit := range m.evaluator.Model.Units {
			if unit.Kind != model.Given {
				m.units[unit.Text] = nil
			}
		}
		for i, unit := range m.encoding.Units {
			m.units[unit.Text] = append(m.units[unit.Text], i)
		}
	}
	units, stated = m.units[label]
	return units, stated
}

// match implements explain.Match.
type match struct {
	*matcher
	pattern   *ground.Match
	technique *ground.Technique
	concludes []sat.Lit
}

func (m *match) Concludes() (facts []sat.Lit, all bool) {
	return m.concludes, m.pattern.Concludes == nil
}

func (m *match) Grounds(ctx context.Context) (*explain.Grounds, error) {
	stated, err := m.patterns.Grounds(ctx, m.pattern)
	if err != nil {
		return nil, err
	}
	grounds := &explain.Grounds{AnyUnit: stated.AnyUnit, AnyFact: stated.AnyFact, Facts: m.literals(stated.Facts)}
	for _, label := range stated.Labels {
		units, exists := m.labelled(label)
		if !exists {
			return nil, m.pattern.CheckMissing(label)
		}
		grounds.Units = append(grounds.Units, units...)
	}
	return grounds, nil
}

func (m *match) Words(ctx context.Context) (says, look string, err error) {
	return m.patterns.Words(ctx, m.pattern)
}

func (m *match) Overreach(conclusion sat.Lit, grounds *explain.Grounds, counterexample []sat.Lit) error {
	premises := "what is known"
	if !grounds.AnyUnit || !grounds.AnyFact {
		premises = "what it cites"
	}
	var facts []string
	for _, lit := range counterexample[:min(len(counterexample), counterexampleFacts)] {
		facts = append(facts, m.spell(lit))
	}
	if len(counterexample) > counterexampleFacts {
		facts = append(facts, "...")
	}
	return m.pattern.
		Mistake(fmt.Sprintf("the technique %q concludes `%s`, which does not follow from %s", m.technique.Name, m.spell(conclusion), premises)).
		Notef(source.Span{}, "a counter-example has %s", strings.Join(facts, ", "))
}

func (m *matcher) spell(lit sat.Lit) string {
	f, _ := m.encoding.Fact(lit)
	fact, _ := m.evaluator.Model.Fact(f)
	return fact.String()
}
