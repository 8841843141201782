package explain

import (
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// prune drops the moves of a sketch that later ones can do without. A sketch
// cites whatever came to hand, such as a function's value where one excluded
// value would do, and so drags in all that the rest of the value came from.
func (r *route) prune(moves []*move) []*move {
	if !r.consistent {
		return moves
	}
	r.begin(r.given)
	defer r.meter.allow(DefaultEffort / firstShare)()
	for i := len(moves) - 2; i >= 0 && !r.meter.stopped(); i = min(i, len(moves)-1) - 1 {
		if shorter := r.without(moves, i); shorter != nil && totalWeight(shorter) < totalWeight(moves) {
			moves = shorter
		}
	}
	return moves
}

func totalWeight(moves []*move) (total int) {
	for _, m := range moves {
		total += m.weight
	}
	return total
}

// without finds other facts for the moves that rest on one move, or returns nil.
func (r *route) without(moves []*move, dropped int) []*move {
	rest := slices.Delete(slices.Clone(moves), dropped, dropped+1)
	available := slices.Clone(r.knownFacts)
	isLost := func(fact sat.Lit) bool { return slices.Contains(moves[dropped].derives, fact) }
	for i, m := range rest {
		r.meter.Spent += int64(len(m.facts) + len(m.derives))
		if i >= dropped && slices.ContainsFunc(m.facts, isLost) {
			if m.Technique != nil {
				return nil // its pattern needs them
			}
			r.holdOnly(available)
			r.enforce(m.units)
			found := r.coreOf(r.checker(), m.needed)
			if found != nil {
				found = r.trim(found, m.needed...)
			}
			if found == nil {
				return nil
			}
			rest[i] = &move{reason: found, optimal: m.optimal, derives: m.needed}
		}
		available = append(available, rest[i].derives...)
	}
	return r.slice(rest)
}
