package english

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
)

// tag turns tokens into items: entities, quantities, and phrases of the lists, longest first.
func (r *reader) tag(tokens []token) phrase {
	var p phrase
	for len(tokens) > 0 {
		it, n := r.itemAt(tokens, p)
		it.key, it.text, it.capital = strings.Join(keysOf(tokens[:n]), " "), written(tokens[:n]), tokens[0].capital
		if it.role == rMention && strings.HasSuffix(it.entities[0].text, "ing") && looksLikeVerb(it.key) {
			p = append(p, item{role: rAuxiliary}) // "swims" is read as "does swimming"
		}
		p, tokens = append(p, it), tokens[n:]
	}
	return p
}

func written(tokens []token) string {
	var text strings.Builder
	for i, t := range tokens {
		if !t.glued && i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

func (r *reader) itemAt(tokens []token, before phrase) (item, int) {
	word, size := phraseAt(tokens)
	if word.role == rOther {
		if _, n := r.index.find(tokens[1:]); n > 1 || n == 1 && !looksLikeVerb(keyAt(tokens, 2)) && r.doubt(tokens[1]) {
			return item{role: rDeterminer}, 1
		}
	}
	number, numberSize := r.numberAt(tokens, before)
	entities, entitySize := r.index.find(tokens)
	switch {
	case entitySize > 0 && entitySize >= max(size, numberSize) && r.meansEntity(word, tokens, entitySize, before, entities[0]):
		return item{role: rMention, entities: entities}, entitySize
	case numberSize > 0 && numberSize >= size:
		return item{role: rNumber, number: number}, numberSize
	}
	return word, size
}

func phraseAt(tokens []token) (item, int) {
	keys := keysOf(tokens[:min(len(tokens), longestPhrase)])
	for n := len(keys); n > 0; n-- {
		if m, ok := lex().phrases[strings.Join(keys[:n], " ")]; ok {
			return item{role: m.role, degree: m.degree}, n
		}
	}
	if keys[0] == "#" {
		return item{role: rLight}, 1
	}
	return item{role: rPlain}, 1
}

// meansEntity decides between an entity and a word of the lists that is spelt
// like it, such as Will. What the context leaves in doubt is read both ways.
func (r *reader) meansEntity(word item, tokens []token, size int, before phrase, e *entity) bool {
	previous, next := before.at(len(before)-1), keyAt(tokens, size)
	opens := previous.is("", rStop, rQuestion)
	switch {
	case size == 1 && !r.mixedCase && r.index.isPartial(tokens[0].key):
	case size > 1 || word.role == rPlain:
		return word.degree == nil || !previous.is(rAs) && previous.key != "more" && previous.key != "less"
	case word.is(rAgent, rPerson, rKin) && previous.role != rMention && next != "of" && roleOf(next) != rRelative:
		return true
	case tokens[0].capital && e.tokens[0].capital && r.mixedCase && (!opens || word.role != rDeterminer):
		return true
	case word.is(rAuxiliary, rDeterminer) && roleOf(next).is(rPlain, rNot) && next != "" && !opens &&
		(word.role == rDeterminer || !previous.is(rPreposition, rThan, rAnd, rOr, rNor, rEither, rNeither, rComma)):
		return false
	}
	return r.doubt(tokens[0])
}

// doubt records that a word may or may not be an entity, and reports whether this attempt takes it for one.
func (r *reader) doubt(word token) bool {
	r.doubts = append(r.doubts, word.text)
	return r.choices>>(len(r.doubts)-1)&1 == 0
}

// numberAt reads a quantity and the words after it that say what it counts.
func (r *reader) numberAt(tokens []token, before phrase) (*number, int) {
	q, n := quantityAt(tokens)
	if (q.kind == clock || q.kind == calendar) && !slices.ContainsFunc(r.scales, func(c *category) bool { return c.scale.kind == q.kind }) {
		q, n = signedNumberAt(tokens)
	}
	if n == 0 {
		q, n = impliedNumber(tokens, before)
	}
	if n == 0 {
		return nil, 0
	}
	found := &number{quantity: q}
	for q.kind <= ordinal && n < len(tokens) && r.counts(found, tokens[n:]) {
		found.words, n = append(found.words, tokens[n].key), n+1
	}
	if tokens[0].key == "one" && r.isPronoun(found, tokens[n:], before) {
		return nil, 0
	}
	return found, n
}

// impliedNumber finds the amounts in "a year older", "the day after", "half an hour" and "no house between".
func impliedNumber(tokens []token, before phrase) (quantity, int) {
	first, noun, next := tokens[0].key, keyAt(tokens, 1), roleOf(keyAt(tokens, 2))
	indefinite, isUnit := first == "a" || first == "an", unitsOf(noun) != nil && roleOf(noun) == rPlain
	if m, _ := phraseAt(tokens[min(2, len(tokens)-1):]); len(tokens) > 2 {
		next = m.role
	}
	switch previous := before.at(len(before) - 1); {
	case first == "half" && roleOf(noun) == rDeterminer && unitsOf(keyAt(tokens, 2)) != nil:
		return quantity{kind: cardinal, value: 0.5}, 2
	case indefinite && isUnit && next.relates() && previous.role != rPreposition,
		indefinite && isUnit && previous.key == "by" && next != rPlain,
		first == "the" && isUnit && (keyAt(tokens, 2) == "before" || keyAt(tokens, 2) == "after"),
		indefinite && before.at(len(before)-2).role == rThere && (next == rBetween || before[0].role == rBetween):
		return quantity{kind: cardinal, value: 1}, 1
	case first == "no" && next == rBetween:
		return quantity{kind: cardinal}, 1
	}
	return quantity{}, 0
}

// counts reports whether the first of tokens belongs to the number before it.
func (r *reader) counts(n *number, tokens []token) bool {
	word := tokens[0].key
	owned := slices.ContainsFunc(r.scales, func(c *category) bool { return c.own[stem(word)] })
	if _, size := r.index.find(tokens); size > 1 || size == 1 && !owned && unitsOf(word) == nil && len(n.words) == 0 {
		return false
	}
	switch m, size := phraseAt(tokens); {
	case size > 1, strings.HasSuffix(word, "ed"):
		return false
	case word == "in":
		return owned && roleOf(keyAt(tokens, 1)) != rDeterminer
	case word == "other":
		return len(n.words) == 0
	case m.role == rPerson:
		return n.kind == cardinal && len(n.words) == 0 && n.currency == "" &&
			(singular(word) != word || slices.Contains(keysOf(tokens[:min(4, len(tokens))]), "between"))
	case m.role != rPlain && word != "per":
		return false
	case m.degree != nil: // "5 years old"
		return len(n.words) > 0 || owned
	case len(n.words) > 0 && n.words[len(n.words)-1] != "other":
		return owned && !isPlaceNoun(n.words[0]) || unitsOf(word) != nil && unitsOf(n.words[0]) != nil
	}
	return unitsOf(word) != nil || n.currency == "" && (owned || isPlaceNoun(word))
}

// isPlaceNoun reports whether a word names places in an order, as "seats" does.
func isPlaceNoun(word string) bool {
	return unitsOf(word) == nil && slices.ContainsFunc(lex().topics, func(t *topic) bool {
		return t.names[stem(word)] && (t.name == "position" || t.name == "order" || t.name == "rank" || t.name == "floor")
	})
}

// isPronoun tells "the one who" and "one is ..., the other" from "one year".
func (r *reader) isPronoun(n *number, after []token, before phrase) bool {
	previous, next := before.at(len(before)-1), roleOf(keyAt(after, 0))
	keys := " " + strings.Join(keysOf(after), " ") + " "
	switch {
	case n.value != 1:
		return false
	case strings.Contains(keys, " the other ") && !before.has(rOne) && previous.is(rComma, rMention, rNumber, rPossessive, rAgent, rLight, rPlain) &&
		before.has(rAnd) && (previous.role == rComma || !strings.Contains(keys, " , one ")):
		return true
	case len(n.words) > 0 || next.relates():
		return previous.role == rDeterminer && (len(n.words) == 0 || looksLikeVerb(n.words[0]))
	}
	named := previous.key == "number" || slices.ContainsFunc(r.scales, func(c *category) bool { return c.pull(previous.key) > 0 })
	return previous.is(rDeterminer, rMention, rNumber, rSuperlative, rLast, rMiddle) || next == rRelative ||
		!named && !previous.is(rThan, rCopula, rEither, rOr)
}

// refine settles the words whose role depends on their neighbours, and refuses those that have none.
func (r *reader) refine(p phrase) {
	for i := range p {
		p[i].role = r.roleInContext(p, i)
		switch it := p[i]; {
		case it.role == rUnread, it.role == rPlain && looksLikeDegree(it.key) && !r.vocabulary[it.key]:
			panic(refuse("%s may change the meaning, and no pattern takes it", it))
		case it.role == rPlain && it.capital && r.mixedCase && !r.vocabulary[it.key] && it.degree == nil:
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
	case rNumber: // "was first published"
		if it.key == "first" && strings.HasSuffix(next.key, "ed") && !r.anyCategory((*category).isPlaces) {
			return rLight
		}
	case rSuperlative: // "a best time", "the highest speed of 80 mph"
		if at := p.skip(i+1, 1, rPlain); previous.key == "a" || at > i+1 && p.at(at).key == "of" && p.at(at+1).role == rNumber {
			return rPlain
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
	case rEnd:
		if !strings.Contains(it.key, " ") && !previous.is(rDeterminer, rLight) {
			return rPlain
		}
	case rTimes:
		if previous.role != rNumber {
			return rPlain
		}
	case rAs:
		if !opensEquation(p, i) && !closesEquation(p, i) {
			return rPreposition
		}
	case rKin:
		relates := next.key == "of" || previous.is(rPossessive, rPronoun) || hasSuffix(it.key, "ed", "ies", "ing") && next.role != rNumber
		if relates && !r.anyCategory(func(c *category) bool { return c.pull(it.key) > 0 }) {
			return rUnread
		}
		return rPlain
	case rUnread:
		if it.key == "same" && next.role == "" && p.at(i-2).is(rCopula, rNot) {
			return rSame
		}
		if r.anyCategory(func(c *category) bool { return len(c.words) <= 3 && c.own[stem(it.key)] }) {
			return rPlain
		}
	}
	return it.role
}

// sideInContext tells the sides from "left before" and "right after".
func sideInContext(p phrase, i int) role {
	it, previous, next := p[i], p.at(i-1), p.at(i+1)
	switch {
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
