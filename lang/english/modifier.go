package english

import (
	"slices"
	"strings"
)

// takeModifiers takes "exactly two houses to the" off the end of what comes before the relation.
func (rel *relation) takeModifiers(before phrase) phrase {
	for {
		at := before.skip(len(before)-1, -1, rPreposition, rDeterminer, rLight)
		if rel.kind == between && before.at(at).is(rPlain, rCopula) && before[:at].isHeadCount() {
			at-- // "Two people live between"
		}
		if in := before.skip(at-1, -1, rDeterminer); before.at(at).role == rPlain && before.at(in).key == "in" && before.at(in-1).role == rSomewhere {
			at = in - 1 // "somewhere in the book before"
		}
		switch it := before.at(at); {
		case it.role == rDirectly && (rel.kind == compares || rel.kind == between || rel.direct):
			rel.direct = true
		case it.role == rSomewhere && (rel.kind == compares || rel.kind == between):
			rel.anywhere = true
		case it.role == rRelation && it.relation.kind == apart && it.relation.amount != nil && rel.kind == compares && rel.amount == nil:
			rel.amount, rel.operator = it.relation.amount, it.relation.operator // "two houses away to the left of"
		case rel.kind == equals && rel.factor[0] == 0 && it.is(rTwice, rHalf, rTimes):
			at = rel.takeFactor(before, at)
		case rel.amount == nil && rel.isAmount(before, at):
			rel.amount = it.number
			at = rel.takeBound(before, at)
			if rel.kind == between {
				rel.kind, rel.gap = apart, true
			}
		default:
			rel.checkNoStrayAmount(before, at)
			return before
		}
		before = before[:at]
	}
}

// isHeadCount reports whether p is no more than "exactly two people".
func (p phrase) isHeadCount() bool {
	p = p.without(rLight, rThere, rCopula, rAtLeast, rAtMost)
	return len(p) == 1 && p[0].role == rNumber && len(p[0].number.words) > 0
}

func (rel *relation) isAmount(before phrase, at int) bool {
	it := before.at(at)
	switch {
	case it.role != rNumber || rel.kind == equals || rel.kind == identical || rel.kind == apart && rel.direct:
		return false
	case it.number.kind == ordinal: // "the second house to the left of"
		return rel.kind == compares && rel.degree.isSideways() && len(it.number.words) > 0
	}
	// In "in house 3 before Bob" and "in 1990 after Bob" the number is an entity.
	previous := before.at(at - 1)
	labelled := slices.Contains([]string{"in", "at", "number"}, previous.key) || isPlaceNoun(previous.key) && !looksLikeVerb(previous.key)
	return it.number.kind == cardinal && (len(it.number.words) > 0 || !labelled)
}

// checkNoStrayAmount keeps "2 laps ahead of" from being read as the entity 2.
func (rel *relation) checkNoStrayAmount(before phrase, at int) {
	if it := before.at(at - 1); before.at(at).role == rPlain && it.role == rNumber && it.number.kind == cardinal && rel.amount == nil {
		noun, hasSubject := before[at].key, before[lastJoin(before[:at]):at-1].has(rMention, rNumber)
		if hasSubject && singular(noun) != noun || rel.kind == between && before.has(rThere) {
			panic(refuse("no category is counted in %s", before[at]))
		}
	}
}

// lastJoin gives the place after the last comma or conjunction, or 0.
func lastJoin(p phrase) int {
	at := len(p)
	for at > 0 && !p[at-1].isJoin() {
		at--
	}
	return at
}

// takeBound takes "at least" or "more than" from before the amount, and gives where the two start.
func (rel *relation) takeBound(before phrase, at int) int {
	switch it := before.at(at - 1); {
	case it.role == rAtLeast:
		rel.operator = ">="
	case it.role == rAtMost:
		rel.operator = "<="
	case it.role == rRelation && len(it.relation.words) == 0 && it.relation.amount == nil:
		operator, ok := map[string]string{"more": ">", "over": ">", "less": "<", "fewer": "<", "under": "<"}[strings.ToLower(it.text)]
		if !ok {
			return at
		}
		rel.operator = operator
	default:
		return at
	}
	return at - 1
}

func (rel *relation) takeFactor(before phrase, at int) int {
	switch before[at].role {
	case rTwice:
		rel.factor = [2]int{2, 1}
	case rHalf:
		rel.factor = [2]int{1, 2}
	default:
		at--
		n := before.at(at).number
		if n == nil || n.value < 1 || n.value > 1000 || n.value != float64(int(n.value)) {
			panic(refuse("`times` needs a small whole number"))
		}
		rel.factor = [2]int{int(n.value), 1}
	}
	return at
}

// withTrailingAmounts moves "by two years" and "with one house between them" into the comparison before them.
func withTrailingAmounts(p phrase) phrase {
	var open *relation
	for i := 0; i < len(p); i++ {
		it, end := p[i], 0
		switch next := p.at(i + 1); {
		case it.role == rRelation:
			if open = nil; it.relation.kind == compares && it.relation.amount == nil && !it.relation.direct {
				open = it.relation
			}
		case open == nil:
		case it.key == "by" && p.at(p.skip(i+1, 1, rLight)).role == rNumber:
			end = p.skip(i+1, 1, rLight)
			open.amount, end = p[end].number, end+1
		case it.key == "with" && p.at(p.skip(i+1, 1, rLight)).role == rRelation:
			end = p.skip(i+1, 1, rLight)
			if gap := p[end].relation; gap.gap {
				open.amount, open.operator, open.gap = gap.amount, gap.operator, true
				end = p.skip(end+1, 1, rMutual)
			} else {
				end = 0
			}
		case it.isJoin() && (it.role != rComma || next.key != "by" && next.key != "with"):
			open = nil
		}
		if end > 0 {
			start := p.skip(i-1, -1, rComma) + 1
			p, i, open = slices.Delete(p, start, end), start-1, nil
		}
	}
	return p
}
