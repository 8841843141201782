package english

import (
	"slices"
	"strings"
)

// A relation is what a clue says between two descriptions, when it is not just that they are one.
type relation struct {
	kind     relationKind
	text     string
	degree   *degree
	words    []string // between the comparative and "than"
	amount   *number  // the difference, or nil
	operator string   // between the difference and the amount
	gap      bool     // the amount counts the places in between
	direct   bool
	ordered  bool   // "between" names the lesser end first
	factor   [2]int // of "twice as old as": {2, 1}
	shares   bool   // it has the object of the next: "older or younger than"
}

type relationKind int

const (
	compares relationKind = iota
	equals                // "twice as old as", or under "not", "as old as"
	apart                 // in either direction
	between
	distinct
	identical
)

// fold gathers each relation, with its amount and modifiers, into one item.
func fold(p phrase) phrase {
	p = frontGap(turnPossessives(p))
	var out phrase
	for i := 0; i < len(p); i++ {
		it := p[i]
		switch {
		case it.role == rSuperlative && p.at(i+1).degree != nil && p[i+1].role == rPlain && isQuantifier(it.key):
			it.degree, it.text = p[i+1].degree.by(it.degree), it.text+" "+p[i+1].text
			i++
		case it.is(rLeft, rRight) && countsFromEnd(out) && p.at(i+1).key != "of":
		case it.role == rBetween && len(out) == 0 && p.has(rOne): // "Between A and B, one ..."
			it.role = rPreposition
		case it.relates() || it.role == rAs:
			rel, size := startRelation(p[i:])
			out = rel.takeModifiers(out)
			it, i = item{role: rRelation, text: rel.text, relation: rel}, i+size-1
		}
		out = append(out, it)
	}
	return withBounds(withOrder(withTrailingAmounts(out)))
}

// withBounds makes a comparison of the "at least" in "paid at least $5".
func withBounds(p phrase) phrase {
	for i, it := range p {
		if it.is(rAtLeast, rAtMost) && p.at(i+1).role == rNumber {
			rel := &relation{text: it.text, degree: lex().phrases["more"].degree, operator: ">="}
			if it.role == rAtMost {
				rel.degree, rel.operator = rel.degree.opposite(), "<="
			}
			p[i] = item{role: rRelation, text: it.text, relation: rel}
		}
	}
	return p
}

// withOrder moves "in that order" into the "between" before it.
func withOrder(p phrase) phrase {
	relations, last := p.only(rRelation), len(p)-1
	if len(relations) != 1 || relations[0].relation.kind != between || !p[last].is(rRespectively, rAnyOrder) {
		return p
	}
	relations[0].relation.ordered = p[last].role == rRespectively
	return p[:last]
}

func isQuantifier(word string) bool {
	return slices.Contains([]string{"more", "less", "most", "least"}, word)
}

// countsFromEnd reports whether p ends in "second house from the".
func countsFromEnd(p phrase) bool {
	it := p.at(p.skip(len(p)-1, -1, rPreposition, rDeterminer, rPlain, rPerson))
	return it.role == rNumber && it.number.kind == ordinal
}

// turnPossessives rewrites "Ann's left" as "left of Ann", and "Ann's neighbour" likewise.
func turnPossessives(p phrase) phrase {
	for i := range p {
		end := p.skip(i+2, 1, rDirectly)
		if p[i].role == rMention && p.at(i+1).role == rPossessive && p.at(end).is(rLeft, rRight, rNeighbor) && p.at(end+1).key != "of" {
			p = slices.Concat(p[:i], p[i+2:end+1], phrase{{role: rPreposition, key: "of"}, p[i]}, p[end+1:])
		}
	}
	return p
}

// frontGap rewrites "Between A and B there is one house" as "There is one house between A and B".
func frontGap(p phrase) phrase {
	if at := p.find(rThere); p.at(0).role == rBetween && at > 0 {
		return slices.Concat(p[at:], p[:at].without(rComma))
	}
	return p
}

// startRelation reads the relation that p starts with, and says how many items it takes.
func startRelation(p phrase) (*relation, int) {
	rel, size := &relation{text: p[0].text, degree: p[0].degree, operator: "="}, 1
	switch p[0].role {
	case rComparative:
		size = rel.readComparative(p)
	case rAs:
		size = rel.readEquation(p)
	case rLeft, rRight:
		rel.degree, rel.shares = sideDegree(p[0].role), p.at(1).role == rOr
		if p.at(1).key == "of" {
			size++
		}
	case rBeside, rNeighbor:
		rel.kind, rel.degree, rel.direct = apart, besideDegree(), true
	case rBetween:
		rel.kind, rel.degree = between, distanceDegree()
	case rApart:
		rel.kind, rel.degree = apart, distanceDegree()
		if p[0].key == "separated by" && p.at(1).role == rNumber {
			rel.amount, rel.gap, size = p[1].number, true, 2
		}
	case rDifferent, rSame:
		if rel.kind = distinct; p[0].role == rSame {
			rel.kind = identical
		}
		if end := p.skip(1, 1, rPlain, rPerson); p.at(end).is(rThan, rAs) {
			size = end + 1
		}
	}
	return rel, size
}

func (rel *relation) readComparative(p phrase) int {
	if !rel.degree.needsThan {
		if (p[0].key == "over" || p[0].key == "under") && p.at(1).role != rNumber {
			panic(refuse("%s may or may not compare; write `above` or `below`", p[0]))
		}
		rel.shares = p.at(1).role == rOr
		return 1
	}
	end := p.skip(1, 1, rPlain, rPerson, rPreposition, rDeterminer, rLight)
	if rel.shares = p.at(end).role == rOr; !rel.shares && p.at(end).role != rThan {
		panic(refuse("%s compares, but `than` does not follow it closely", p[0]))
	}
	rel.words = p[1:end].keys()
	if m, ok := lex().phrases[p[0].key+" number"]; ok && end > 1 && p[end-1].key == "number" { // "a higher lane number"
		rel.degree = m.degree
	}
	if word := p[1]; end > 1 && isQuantifier(p[0].key) {
		if word.degree != nil {
			rel.degree, rel.text, rel.words = word.degree.by(rel.degree), rel.text+" "+word.text, rel.words[1:]
		} else if strings.HasSuffix(word.key, "ly") {
			panic(refuse("it is not known which way %s points", p[:2]))
		}
	}
	if rel.shares {
		return end
	}
	return end + 1
}

func (rel *relation) readEquation(p phrase) int {
	end := p.skip(2, 1, rPlain)
	if p.at(1).degree == nil || p.at(end).role != rAs {
		panic(refuse("%s is not a known comparison", p[:min(len(p), end+1)]))
	}
	rel.kind, rel.degree, rel.words = equals, p[1].degree, p[2:end].keys()
	rel.text = "as " + p[1].text + " as"
	return end + 1
}

// takeModifiers takes "exactly two houses to the" off the end of what comes before the relation.
func (rel *relation) takeModifiers(before phrase) phrase {
	for {
		at := before.skip(len(before)-1, -1, rPreposition, rDeterminer, rLight)
		if rel.kind == between && before.at(at).is(rPlain, rCopula) && before.at(at-1).role == rNumber && at <= 2 && len(before[at-1].number.words) > 0 {
			at-- // "Two people live between"
		}
		switch it := before.at(at); {
		case it.role == rDirectly && (rel.kind == compares || rel.kind == between || rel.direct):
			rel.direct = true
		case it.role == rSomewhere && (rel.kind == compares || rel.kind == between):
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
