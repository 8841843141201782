package explanations

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/explain"
	"github.com/thus-lang/thus/solver/sat"
)

// pattern words the technique or chain of a step.
func (x *explanation) pattern(q Query, t told) (p result.Pattern, err error) {
	step := t.found
	p = result.Pattern{Says: step.Says, Look: step.Look, Choices: step.Choices}
	if step.Technique != nil {
		p.Technique, p.Idea = step.Technique.Name, step.Technique.Idea
	} else if step.Chain != nil {
		p.Technique, p.Idea = ground.Chains.Name, ground.Chains.Idea
	}
	known := &knowledge{origins: map[sat.Lit]origin{}, outer: &t.before}
	links := joined(step.Chain)
	for _, link := range links {
		worded := result.Link{After: link.after, Uses: lists.Map(link.units, func(u int) result.Use { return x.mention(q, u) })}
		if worded.Facts, err = x.summarise(link.facts, link.units, known); err != nil {
			return p, err
		}
		premises := slices.Clone(link.facts)
		for _, earlier := range link.after {
			lits, taken := links[earlier].finds, p.Chain[earlier].Findings
			if needed := slices.DeleteFunc(slices.Clone(lits), func(lit sat.Lit) bool { return !slices.Contains(link.takes, lit) }); len(needed) < len(lits) {
				if taken, err = x.summarise(needed, links[earlier].units, known); err != nil {
					return p, err
				}
			}
			premises, worded.Takes = append(premises, lits...), append(worded.Takes, taken)
		}
		x.learn(known, result.Origin{}, link.finds...)
		if worded.Findings, err = x.summarise(link.finds, link.units, known); err != nil {
			return p, err
		}
		if worded.CutOffs, err = x.cutOffs(link.units, premises, link.finds); err != nil {
			return p, err
		}
		p.Chain = append(p.Chain, worded)
	}
	p.Candidates, err = x.allFacts(step.Candidates)
	return p, err
}

// link is the inferences of a chain that a person makes at once.
type link struct {
	finds, facts []sat.Lit
	takes        []sat.Lit // the finds of earlier links that it rests on
	after, units []int
}

// joined makes one link of the inferences that the same statements give from the same earlier links.
func joined(chain []explain.Link) (links []link) {
	places := make([]int, len(chain))
	for i, inference := range chain {
		next := link{units: inference.Units, after: sorted(lists.Map(inference.After, func(earlier int) int { return places[earlier] }))}
		places[i] = slices.IndexFunc(links, func(l link) bool { return slices.Equal(l.units, next.units) && slices.Equal(l.after, next.after) })
		if places[i] < 0 || len(next.units) == 0 || i == len(chain)-1 {
			places[i], links = len(links), append(links, next)
		}
		l := &links[places[i]]
		for _, earlier := range inference.After {
			l.takes = append(l.takes, chain[earlier].Fact)
		}
		if l.facts = sorted(append(l.facts, inference.Facts...)); i < len(chain)-1 {
			l.finds = sorted(append(l.finds, inference.Fact))
		}
	}
	return links
}

func sorted[T cmp.Ordered](items []T) []T {
	slices.Sort(items)
	return slices.Compact(items)
}
