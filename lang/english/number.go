package english

import (
	"slices"
	"strings"
)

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
	if half := halfAt(tokens[n:]); half > 0 && found.units() != nil { // "an hour and a half"
		found.value, n = found.value+0.5, n+half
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
	case first == "half" && noun == "a" && lex().numbers[keyAt(tokens, 2)].value >= 100:
		return quantity{kind: cardinal, value: lex().numbers[tokens[2].key].value / 2}, 3
	case indefinite && isUnit && halfAt(tokens[2:]) > 0,
		indefinite && isUnit && next.relates() && previous.role != rPreposition,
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
	measures := owned || unitsOf(word) != nil || isPlaceNoun(word) && singular(word) != word // "two spots", though a dog is Spot
	if _, size := r.index.find(tokens); size > 1 || size == 1 && !measures && len(n.words) == 0 {
		return false
	}
	switch m, size := phraseAt(tokens); {
	case size > 1, strings.HasSuffix(word, "ed"), n.units() != nil && isVerb(word) && looksLikeVerb(word) && unitsOf(word) == nil:
		return false
	case len(n.words) > 0 && n.words[len(n.words)-1] == "per":
		return m.is(rPlain, rPerson)
	case word == "per":
		return n.kind == cardinal && roleOf(keyAt(tokens, 1)).is(rPlain, rPerson)
	case word == "in":
		return owned && roleOf(keyAt(tokens, 1)) != rDeterminer
	case word == "other":
		return len(n.words) == 0
	case m.role == rPerson:
		return n.kind == cardinal && len(n.words) == 0 && n.currency == "" &&
			(singular(word) != word || slices.Contains(keysOf(tokens[:min(4, len(tokens))]), "between"))
	case m.role != rPlain:
		return false
	case n.kind == cardinal && len(n.words) == 0 && keyAt(tokens, 2) == "between" && r.namesEveryone(word): // "one runner finished between"
		return true
	case m.degree != nil: // "5 years old"
		return len(n.words) > 0 || owned
	case len(n.words) > 0 && n.words[len(n.words)-1] != "other":
		return owned && !isPlaceNoun(n.words[0]) || unitsOf(word) != nil && unitsOf(n.words[0]) != nil
	}
	return unitsOf(word) != nil || n.currency == "" && (owned || isPlaceNoun(word))
}

// namesEveryone reports whether a word is from the label of a category that has no order, as "runner" may be.
func (r *reader) namesEveryone(word string) bool {
	return r.anyCategory(func(c *category) bool { return c.scale == nil && c.own[stem(word)] })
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

// A number is a quantity with the words that say what it counts.
type number struct {
	quantity
	words []string
}

// units gives what the number's unit may be, or nil.
func (n *number) units() []unit {
	words := append([]string{n.currency}, n.words...)
	at := slices.IndexFunc(words, func(word string) bool { return unitsOf(word) != nil })
	if at < 0 || n.kind != cardinal || slices.Contains(words, "per") && unitsOf(words[at])[0].topic != "money" { // "miles per hour" is no distance
		return nil
	}
	return unitsOf(words[at])
}
