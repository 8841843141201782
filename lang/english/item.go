package english

import (
	"fmt"
	"slices"
	"strings"
)

// role is the part that a word or phrase plays in a clue. Most are assigned by words/grammar.txt.
type role string

// Fillers state nothing, though they show where a description ends.
const (
	rPlain       role = "plain"
	rDeterminer  role = "determiner"
	rPreposition role = "preposition"
	rCopula      role = "copula"
	rAuxiliary   role = "auxiliary"
	rLight       role = "light"
	rRelative    role = "relative"
	rPossessive  role = "possessive"
	rPronoun     role = "pronoun"
	rPerson      role = "person"
	rAgent       role = "agent"
	rThere       role = "there"
)

// Every other role has to be used by a pattern, or the clue is refused.
const (
	rNot      role = "not"
	rAnd      role = "and"
	rBut      role = "but"
	rOr       role = "or"
	rAndOr    role = "andOr"
	rNor      role = "nor"
	rOrBoth   role = "orBoth"
	rNotBoth  role = "notBoth"
	rEither   role = "either"
	rNeither  role = "neither"
	rIf       role = "if"
	rThen     role = "then"
	rComma    role = "comma"
	rStop     role = "stop"
	rQuestion role = "question"
	rOpen     role = "open"
	rClose    role = "close"
	rDash     role = "dash"

	rDirectly  role = "directly"
	rJust      role = "just"
	rSomewhere role = "somewhere"
	rLoosely   role = "loosely"
	rThan      role = "than"
	rAs        role = "as"
	rAtLeast   role = "atLeast"
	rAtMost    role = "atMost"
	rTimes     role = "times"
	rTwice     role = "twice"
	rHalf      role = "half"

	rComparative role = "comparative"
	rLeft        role = "left"
	rRight       role = "right"
	rBeside      role = "beside"
	rNeighbor    role = "neighbor"
	rBetween     role = "between"
	rApart       role = "apart"
	rDifferent   role = "different"
	rSame        role = "same"

	rMutual       role = "mutual"
	rOne          role = "one"
	rOther        role = "other"
	rRespectively role = "respectively"
	rAnyOrder     role = "anyOrder"

	rSuperlative role = "superlative"
	rLast        role = "last"
	rPenultimate role = "penultimate"
	rWinner      role = "winner"
	rRunnerUp    role = "runnerUp"
	rMiddle      role = "middle"
	rEnd         role = "end"
	rOdd         role = "odd"
	rEven        role = "even"

	rKin    role = "kin"
	rUnread role = "unread"

	rNumber   role = "number"
	rMention  role = "mention"  // of an entity
	rRelation role = "relation" // with its amount and its other modifiers
	rLimit    role = "limit"    // the number in "more than $5"
	rCount    role = "count"    // the number in "the four people are"
)

func (r role) is(roles ...role) bool { return slices.Contains(roles, r) }

func (r role) isFiller() bool {
	return r.is(rPlain, rDeterminer, rPreposition, rCopula, rAuxiliary, rLight, rRelative, rPossessive, rPronoun, rPerson, rAgent, rThere)
}

func (r role) isJoin() bool { return r.is(rComma, rAnd, rBut, rOr, rAndOr, rNor) }

// relates reports whether a word starts a relation.
func (r role) relates() bool {
	return r.is(rComparative, rLeft, rRight, rBeside, rNeighbor, rBetween, rApart, rDifferent, rSame)
}

// An item is a word or phrase of a clue.
type item struct {
	role
	key      string // as of a token
	text     string
	capital  bool
	degree   *degree
	number   *number
	relation *relation

	// Of a mention. Until it is resolved, the entities that it may mean;
	// afterwards one entity, or a choice of them, as for "at one end".
	entities []*entity
}

// countsPlaces reports whether the item is a number such as "two houses".
func (it item) countsPlaces() bool {
	return it.number != nil && slices.ContainsFunc(it.number.words, isPlaceNoun)
}

// A phrase is a stretch of a clue.
type phrase []item

// at is p[i], or an item with no role past either end.
func (p phrase) at(i int) item {
	if i < 0 || i >= len(p) {
		return item{}
	}
	return p[i]
}

// find gives the place of the first item with one of these roles, or -1.
func (p phrase) find(roles ...role) int {
	return slices.IndexFunc(p, func(it item) bool { return it.is(roles...) })
}

func (p phrase) has(roles ...role) bool { return p.find(roles...) >= 0 }

func (p phrase) only(roles ...role) phrase {
	return filter(p, func(it item) bool { return it.is(roles...) })
}

func (p phrase) without(roles ...role) phrase {
	return filter(p, func(it item) bool { return !it.is(roles...) })
}

// skip gives the first place from i on, going by step, whose item has none of these roles.
func (p phrase) skip(i, step int, roles ...role) int {
	for p.at(i).is(roles...) {
		i += step
	}
	return i
}

func (p phrase) keys() []string {
	keys := make([]string, len(p))
	for i, it := range p {
		keys[i] = it.key
	}
	return keys
}

func (p phrase) String() string {
	var words []string
	for _, it := range p {
		if it.text != "" {
			words = append(words, it.text)
		}
	}
	return quote(strings.ReplaceAll(strings.Join(words, " "), " ,", ","))
}

func (it item) String() string { return quote(it.text) }

// account refuses the clue if p has an item that is no filler and has none of these roles.
func (p phrase) account(roles ...role) {
	for _, it := range p {
		if !it.isFiller() && !it.is(roles...) {
			panic(refuse("%s does not fit any pattern here", it))
		}
	}
}

// refusal is the panic that ends the reading of a clue, and says why.
type refusal string

func refuse(format string, args ...any) refusal { return refusal(fmt.Sprintf(format, args...)) }
