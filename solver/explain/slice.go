package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// slice returns copies of the moves that the goal rests on, with needed set.
func (r *route) slice(moves []*move) []*move {
	wanted := map[sat.Lit]bool{r.goal: true}
	kept := []*move{}
	for _, original := range slices.Backward(moves) {
		m := *original
		if len(kept) == 0 && r.goal != none && slices.Contains(m.derives, r.cite(r.goal)) {
			m.derives = sortedSet(append(slices.Clip(m.derives), r.goal))
		}
		m.needed = slices.DeleteFunc(slices.Clone(m.derives), func(l sat.Lit) bool { return !wanted[l] })
		if len(m.needed) == 0 && !m.contradiction {
			continue
		}
		for _, fact := range m.facts {
			wanted[fact] = true
		}
		kept = append(kept, &m)
	}
	slices.Reverse(kept)
	return kept
}

// complete follows a walk. It gives the moves that were kept the conclusions
// that they lacked only because a move that was cut had drawn them first.
func (r *route) complete(moves []*move) []*move {
	learntAt := make(map[sat.Lit]int, len(r.knownFacts))
	for i, fact := range r.knownFacts {
		learntAt[fact] = i
	}
	r.begin(r.given)
	for _, m := range moves {
		if m.contradiction {
			break
		}
		start := learntAt[slices.MinFunc(m.derives, func(a, b sat.Lit) int { return learntAt[a] - learntAt[b] })]
		if start > len(r.knownFacts) && m.Technique == nil {
			cut := slices.DeleteFunc(r.candidates(r.atomsNear(m.units, m.facts)), func(lit sat.Lit) bool {
				at, learnt := learntAt[lit]
				return !learnt || at >= start
			})
			r.holdOnly(m.facts)
			r.enforce(m.units)
			all := slices.Concat(m.derives, r.entailedAmong(cut, map[sat.Lit]verdict{}))
			m.derives = sortedSet(slices.Concat(m.needed, r.withoutSiblings(all)))
		}
		r.learn(m.derives)
	}
	if r.meter.Err != nil {
		return nil
	}
	return moves
}
