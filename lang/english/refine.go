package english

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
)

// refine settles the words whose role depends on their neighbours, and refuses those that have none.
func (r *reader) refine(p phrase) {
	for i := range p {
		p[i].role = r.roleInContext(p, i)
		switch it := p[i]; {
		case it.role == rUnread, it.role == rPlain && hasSuffix(it.key, "est") && !r.isKnown(it.key):
			panic(refuse("%s may change the meaning, and no pattern takes it", it))
		case it.role == rPlain && it.capital && r.mixedCase && !r.vocabulary[it.key] && it.degree == nil && !r.isCommonNoun(it.key):
			if advice := source.Suggest(it.text, r.names); advice != "" && (i > 0 || len(it.key) > 4) {
				panic(refuse("%s is in no category%s", it, advice))
			}
		}
	}
}

func (r *reader) roleInContext(p phrase, i int) role {
	it, previous, next := p[i], p.at(i-1), p.at(i+1)
	switch it.role {
	case rPossessive:
		if next.is(rDeterminer, rNot, rEither, rNeither) || previous.is(rRelative, rPronoun, rThere) {
			return rCopula
		}
	case rOne:
		if previous.is(rDeterminer, rSuperlative, rLast, rMiddle) || !p[i:].has(rOther) || p[:i].has(rOne) || next.role == rRelative {
			return rPerson
		}
	case rJust:
		if p.at(p.skip(i+1, 1, rPreposition, rDeterminer)).relates() {
			return rDirectly
		}
		return rLight
	case rDirectly, rSomewhere:
		if p.at(p.skip(i+1, 1, rPreposition, rDeterminer)).is(rMiddle, rEnd) {
			return rLight
		}
	case rLeft, rRight:
		return sideInContext(p, i)
	case rCopula: // "Ann called the dog owner"
		if (it.key == "called" || it.key == "named") && previous.role != rCopula && next.role != rMention {
			return rPlain
		}
	case rLight: // "too poor to", "does not have only"
		if it.key == "too" && next.role == rPlain || it.key == "only" && p[lastJoin(p[:i]):i].has(rNot) {
			return rUnread
		}
	case rNumber:
		if it.number.kind == ordinal && len(it.number.words) == 0 {
			return r.placeInContext(p, i)
		}
	case rMiddle, rPenultimate:
		return r.placeInContext(p, i)
	case rPlain:
		if winsOutright(p, i) && r.anyCategory((*category).isRanking) {
			return rWinner
		}
	case rRunnerUp:
		if !r.anyCategory((*category).isRanking) {
			return rPlain
		}
	case rSuperlative: // "a best time", "the highest speed of 80 mph", "on the ground"
		if at := p.skip(i+1, 1, rPlain); previous.key == "a" || it.key == "ground" && !isPlaceNoun(next.key) || at > i+1 && p.at(at).key == "of" && p.at(at+1).role == rNumber {
			return rPlain
		}
		if it.key == "top" || it.key == "bottom" || previous.is(rPossessive, rPronoun) {
			return r.placeInContext(p, i)
		}
	case rPreposition:
		if it.key == "from" && previous.countsPlaces() && previous.number.kind == cardinal && next.is(rDeterminer, rMention) {
			return rApart
		}
	case rApart: // "9 miles away", "farther away from town"
		if it.key == "away" && !p.at(p.skip(i+1, 1, rPreposition, rDeterminer)).is(rLeft, rRight) && !previous.countsPlaces() ||
			it.key == "away from" && (previous.role == rComparative || next.role == rPlain && !isPlaceNoun(next.key)) {
			return rPreposition
		}
	case rLast:
		verb := previous.role == rAuxiliary || previous.role == rNot && p.at(i-2).role == rAuxiliary
		if verb || it.key == "final" && !isPlaceNoun(next.key) {
			return rPlain
		}
		return r.placeInContext(p, i)
	case rEnd:
		if !strings.Contains(it.key, " ") && !previous.is(rDeterminer, rLight) {
			return rPlain
		}
		return r.placeInContext(p, i)
	case rTimes:
		if previous.role != rNumber {
			return rPlain
		}
	case rAs:
		if !opensEquation(p, i) && !closesEquation(p, i) {
			return rPreposition
		}
	case rKin:
		return r.kinInContext(p, i)
	case rUnread:
		if it.key == "same" && next.role == "" && p.at(i-2).is(rCopula, rNot) {
			return rSame
		}
		if r.anyCategory(func(c *category) bool { return len(c.words) <= 3 && c.own[stem(it.key)] }) || inClass("noun", it.key) && r.isOwnNoun(it.key) {
			return rPlain
		}
	}
	return it.role
}

// placeInContext tells the places from "first seen by", "last season", "second hand", "in the end" and "Ann's oldest pet".
func (r *reader) placeInContext(p phrase, i int) role {
	it, previous, next := p[i], p.at(i-1), p.at(i+1)
	isAdverb, determined := it.key == "first" || it.key == "last", previous.role == rDeterminer || previous.number != nil && previous.number.kind == ordinal
	if next.key == "of" && it.is(rMiddle, rEnd) {
		next = p.at(p.skip(i+2, 1, rDeterminer))
	}
	namesPlace := isPlaceNoun(next.key) || inClass("row", next.key) ||
		slices.ContainsFunc(r.scales, func(c *category) bool { return c.own[stem(next.key)] })
	switch {
	case it.key == "last" && !determined && inClass("period", next.key), it.key == "last" && previous.key == "at" && !namesPlace,
		it.key == "end" && p.at(i-2).key == "in" && !namesPlace:
		return rLight
	case namesPlace:
		return it.role
	case previous.is(rPossessive, rPronoun) && p.at(i-2).role != "", previous.key == "a", it.key == "first" && previous.key == "at",
		i == 0 && next.is(rMention, rComma), next.role == rPlain && inClass("period", next.key):
		return rUnread
	case next.role != rPlain:
		return it.role
	case determined && (r.isOwnNoun(next.key) || inClass("people", next.key) || it.number != nil && r.hasOrdinals() && r.isKnown(next.key)):
		return it.role
	case !isVerb(next.key) && !inClass("intransitive", next.key) && !strings.HasSuffix(next.key, "ed") || inClass("thing", next.key) && (singular(next.key) == next.key || p.at(i+2).role == ""):
		return rUnread
	case determined || previous.role == rPreposition || isVerb(previous.key) && p.at(i-2).role != rDeterminer: // "whoever came first wore red"
		return it.role
	case isAdverb && (previous.role != rCopula || !r.anyCategory((*category).isPlaces)):
		return rLight
	}
	return rUnread
}

func (r *reader) hasOrdinals() bool {
	return slices.ContainsFunc(r.scales, func(c *category) bool { return c.scale.kind == ordinal })
}

// kinInContext tells "Ann's sister", which no list accounts for, from "the sister who swims".
func (r *reader) kinInContext(p phrase, i int) role {
	it, previous, next := p[i], p.at(i-1), p.at(i+1)
	if it.key == "married" && next.role == "" && previous.is(rCopula, rNot) {
		return rSame
	}
	relates := next.key == "of" || previous.is(rPossessive, rPronoun) || hasSuffix(it.key, "ed", "ies", "ing") && next.role != rNumber
	if relates && !r.anyCategory(func(c *category) bool { return c.own[stem(it.key)] || c.pull(it.key) > 0 && !c.topics["people"] }) {
		return rUnread
	}
	return rPlain
}

// winsOutright tells "the winner" and "Ann won the race" from "the gold winner" and "Ann won $5".
func winsOutright(p phrase, i int) bool {
	previous, next := p.at(i-1), p.at(i+1)
	if p[i].key == "winner" {
		return previous.key == "the" && next.key != "of"
	}
	end := p.skip(i+1, 1, rDeterminer, rPlain)
	return inClass("winning", p[i].key) && previous.is(rMention, rNot, rAuxiliary, rAgent, rPerson) && p.at(end).is("", rComma, rAnd, rBut) &&
		(end == i+1 || next.key == "the" && end == i+3)
}

// sideInContext tells the sides from "left before" and "right after".
func sideInContext(p phrase, i int) role {
	it, previous, next := p[i], p.at(i-1), p.at(i+1)
	switch {
	case previous.is(rDeterminer, rPossessive, rPronoun) && next.role == rPlain && !isPlaceNoun(next.key) && !looksLikeVerb(next.key) && !isParticiple(next.key):
		return rPlain // "the right answer"
	case previous.role == rDeterminer && p.at(i-2).is(rPlain, rAuxiliary), previous.role == rDeterminer && next.role == rPreposition && !linksSide(next.key):
		return rUnread // "has the right to", "on the right in art"
	case next.key == "of", previous.is(rDeterminer, rPossessive, rPronoun) && next.role != rComparative,
		next.role == rOr && p.at(p.skip(i+2, 1, rPreposition, rDeterminer, rDirectly)).is(rLeft, rRight),
		previous.role == rDirectly && p.at(i-2).role == rPossessive:
		return it.role
	case it.role == rLeft && (next.role != "" || !previous.is(rCopula, rPreposition, rDirectly)):
		return rPlain
	case it.role == rRight && p.at(p.skip(i+1, 1, rPreposition, rDeterminer)).is(rMiddle, rEnd):
		return rLight
	case it.role == rRight && p.at(p.skip(i+1, 1, rPreposition, rDeterminer)).relates():
		return rDirectly
	}
	return rUnread
}

func linksSide(word string) bool { return word == "of" || word == "from" || word == "to" }

// opensEquation reports whether p[i] is the first "as" of "as old as".
func opensEquation(p phrase, i int) bool {
	next := p.at(i + 1)
	return next.role != rMention && next.role != rDeterminer && p.at(p.skip(i+2, 1, rPlain)).role == rAs
}

func closesEquation(p phrase, i int) bool {
	return p.at(p.skip(i-2, -1, rPlain, rSomewhere)).role == rAs || p.at(p.skip(i-1, -1, rPlain)).role == rSame
}

func (r *reader) anyCategory(test func(*category) bool) bool {
	return slices.ContainsFunc(r.categories, test)
}
