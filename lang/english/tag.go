package english

import (
	"slices"
	"strings"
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
	switch code := r.codeAt(tokens); {
	case code > max(entitySize, numberSize):
		return item{role: rLight}, code
	case entitySize > 0 && entitySize >= max(size, numberSize) && r.meansEntity(word, tokens, entitySize, before, entities[0]):
		return item{role: rMention, entities: entities}, entitySize
	case numberSize > 0 && numberSize >= size:
		return item{role: rNumber, number: number}, numberSize
	}
	return word, size
}

// codeAt gives the length of a name such as "K-9" or "3D" that tokens start with, if the story has it too.
func (r *reader) codeAt(tokens []token) int {
	n := 1
	for n < len(tokens) && tokens[n].glued && (tokens[n].isDigits() || tokens[n].isWord()) {
		n++
	}
	keys := keysOf(tokens[:n])
	if !slices.ContainsFunc(tokens[:n], token.isDigits) || !slices.ContainsFunc(tokens[:n], func(t token) bool { return t.capital }) ||
		slices.ContainsFunc(keys, func(key string) bool { return !r.vocabulary[key] }) {
		return 0
	}
	return n
}

func phraseAt(tokens []token) (item, int) {
	keys := keysOf(tokens[:min(len(tokens), longestPhrase)])
	for n := len(keys); n > 0; n-- {
		if m, ok := lex().phrases[strings.Join(keys[:n], " ")]; ok {
			return item{role: m.role, degree: m.degree}, n
		}
	}
	switch {
	case keys[0] == "#":
		return item{role: rLight}, 1
	case !tokens[0].isWord() && !tokens[0].isDigits() && unitsOf(keys[0]) == nil:
		return item{role: rUnread}, 1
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
	case word.role == rDeterminer && r.mixedCase && !tokens[0].capital && e.tokens[0].capital: // "a" is no grade
		return false
	case word.role == rUnread && previous.is(rMention, rAgent, rPerson) && next != "" && roleOf(next).is(rPlain, rCopula, rAuxiliary, rNot): // "Ann may have"
		return false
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
