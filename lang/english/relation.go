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
	direct   bool     // "directly"
	anywhere bool     // "somewhere"
	orEqual  bool     // "at least $5"
	ordered  bool     // "between" names the lesser end first
	factor   [2]int   // of "twice as old as": {2, 1}
	shares   bool     // it has the object of the next: "older or younger than"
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
	p, anywhere := withoutLoosely(frontGap(turnPossessives(p)))
	var out phrase
	for i := 0; i < len(p); i++ {
		it := p[i]
		switch {
		case it.role == rSuperlative && p.at(i+1).degree != nil && p[i+1].role == rPlain && isQuantifier(it.key):
			it.degree, it.text = p[i+1].degree.by(it.degree), it.text+" "+p[i+1].text
			i++
		case it.is(rLeft, rRight) && countsFromEnd(out) && p.at(i+1).key != "of":
		case it.role == rNumber && p.at(i+1).role == rOr && p.at(i+2).role == rComparative && p.at(i+3).is("", rComma, rAnd, rBut):
			out, i = append(out, bound(p[i+2].text, p[i+2].degree)), i+2 // "$5 or more"
		case it.role == rBetween && len(out) == 0 && p.has(rOne): // "Between A and B, one ..."
			it.role = rPreposition
		case it.relates() || it.role == rAs:
			rel, size := startRelation(p[i:])
			rel.anywhere = anywhere
			out = rel.takeModifiers(out)
			rel.direct = rel.direct || rel.amount == nil && !rel.anywhere && isOnSide(out, it)
			it, i = item{role: rRelation, text: rel.text, relation: rel}, i+size-1
		}
		out = append(out, it)
	}
	return withBounds(withOrder(withTrailingAmounts(out)))
}

// isOnSide reports whether a side ends "on the left" or "on Ann's right", which
// put someone next door, as "to the left" need not.
func isOnSide(before phrase, side item) bool {
	return (side.key == "left" || side.key == "right") && before.at(before.skip(len(before)-1, -1, rDeterminer)).key == "on"
}

// withoutLoosely drops "but not necessarily directly", and reports whether it was there.
func withoutLoosely(p phrase) (phrase, bool) {
	at := p.find(rLoosely)
	if at < 0 || !slices.ContainsFunc(p[:at], func(it item) bool { return it.relates() }) {
		return p, false
	}
	return slices.Concat(p[:p.skip(at-1, -1, rComma, rBut, rOpen, rDash)+1], p[p.skip(at+1, 1, rClose, rDash):]), true
}

// withBounds makes a comparison of the "at least" in "paid at least $5".
func withBounds(p phrase) phrase {
	for i, it := range p {
		if it.is(rAtLeast, rAtMost) && p.at(i+1).role == rNumber {
			more := lex().phrases["more"].degree
			if p[i] = bound(it.text, more); it.role == rAtMost {
				p[i] = bound(it.text, more.opposite())
			}
		}
	}
	return p
}

// bound is a comparison with a number that the number itself meets.
func bound(text string, d *degree) item {
	return item{role: rRelation, text: text, relation: &relation{text: text, degree: d, operator: "=", orEqual: true}}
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
			size = p.skip(2, 1, rComma) // "next to, and left of, Ann"
		}
	case rBeside, rNeighbor:
		rel.kind, rel.degree, rel.direct = apart, besideDegree(), true
		rel.shares = strings.HasSuffix(p[0].key, " to") && p.at(1).is(rComma, rAnd)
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
	rel.shares = p.at(end).role == rOr || p.at(end).role == rAnd && p.at(end+1).role == rComparative
	if !rel.shares && p.at(end).role != rThan {
		panic(refuse("%s compares, but `than` does not follow it closely", p[0]))
	}
	rel.words = p[1:end].keys()
	rel.readNumbered(rel.words)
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

// readNumbered makes "higher" mean "higher numbered" in "a higher lane number" and "the lane number is higher".
func (rel *relation) readNumbered(words []string) {
	if m, ok := lex().phrases[strings.ToLower(rel.text)+" number"]; ok && len(words) > 0 && words[len(words)-1] == "number" {
		rel.degree = m.degree
	}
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
