package explanations

import (
	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// pattern words the technique or chain of a step.
func (x *explanation) pattern(q Query, step *explain.Step) (p result.Pattern, err error) {
	p = result.Pattern{Says: step.Says, Look: step.Look, Choices: step.Choices}
	if step.Technique != nil {
		p.Technique, p.Idea = step.Technique.Name, step.Technique.Idea
	} else if step.Chain != nil {
		p.Technique, p.Idea = ground.Chains.Name, ground.Chains.Idea
	}
	for i, link := range step.Chain {
		worded := result.Link{After: link.After, Uses: lists.Map(link.Units, func(u int) result.Use { return q.Describe.Mention(x.Units[u]) })}
		if i < len(step.Chain)-1 {
			if worded.Fact, err = x.fact(link.Fact); err != nil {
				return p, err
			}
		}
		if worded.Facts, err = x.allFacts(link.Facts); err != nil {
			return p, err
		}
		p.Chain = append(p.Chain, worded)
	}
	p.Candidates, err = x.allFacts(step.Candidates)
	return p, err
}

func (x *explanation) allFacts(lits []sat.Lit) (facts []result.Fact, err error) {
	facts = make([]result.Fact, len(lits))
	for i, lit := range lits {
		if facts[i], err = x.fact(lit); err != nil {
			return nil, err
		}
	}
	return facts, nil
}
