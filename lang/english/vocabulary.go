package english

import (
	"slices"
	"strings"
)

// A word that no pattern uses is passed over only if it is known to be harmless.
// Any other is a guess (guess.go) or a refusal.

// vet goes through the words of a sentence that state nothing.
func (r *reader) vet(p phrase) {
	for i, it := range p {
		if it.role == rRelation {
			r.vetComparison(it)
		}
		if !it.isFiller() {
			continue
		}
		if r.isHarmless(p, i) {
			if r.mayBeIdiom(p, i) {
				r.guess(p, i, true)
			}
			continue
		}
		previous, next := p.at(p.skip(i-1, -1, rLight, rNot)), p.at(i+1)
		isAdjective := it.role == rPlain && previous.role == rCopula && !it.capital && !hasSuffix(it.key, "ed", "ing", "en")
		governs := next.key == "that" && !p.isInDescription(i) || next.key == "to" && (isVerb(p.at(i+2).key) || p.at(i+2).is(rCopula, rAuxiliary))
		if (isAdjective || governs) && !inClass("modal", it.key) {
			panic(refuse("%s is not a known word, and may change the meaning", it))
		}
		r.guess(p, i, inClass("modal", it.key))
	}
}

// vetComparison refuses "would sooner die than". What "more" counts is judged with its scale.
func (r *reader) vetComparison(it item) {
	if words := it.relation.words; len(words) > 0 && !r.isKnown(words[0]) && it.relation.degree.senses[0].topic != "amount" {
		panic(refuse("%s is not a known word, and may change what %s means", quote(words[0]), it))
	}
}

func (r *reader) isHarmless(p phrase, i int) bool {
	it, previous, next := p[i], p.at(i-1), p.at(i+1)
	switch {
	case inClass("pair", previous.key+" "+it.key), inClass("pair", it.key+" "+next.key):
		return true
	case it.key == "from": // "the gem from", but not "runs from" or "a break from"
		opener := p.at(p.skip(i-1, -1, rPlain))
		return previous.role != rPlain || (opener.key == "the" || opener.role == rPossessive) && (p.at(i-2).role != rPlain || !isParticiple(previous.key)) ||
			opener.role == rMention && p.at(i-2).role == rMention && !p.standsAsVerb(i-1) && !isParticiple(previous.key)
	case it.key == "away":
		return previous.number != nil || previous.role == rRelation
	case inClass("absence", singular(it.key)) && (next.role == rPreposition || previous.key == "a") && previous.role != rMention && !p.picksOut(i):
		return r.isOwnNoun(it.key)
	case it.role != rPlain:
		return !inClass("modal", it.key)
	case inClass("intransitive", it.key) && next.role != rDeterminer && (next.role != rMention || next.number != nil):
		return true
	case isVerb(it.key) && !previous.is(rDeterminer, rPossessive), inClass("word", it.key), inClass("period", it.key), isTitle(it.key), unitsOf(it.key) != nil:
		return true
	case it.capital && r.mixedCase && i > 0 && (r.vocabulary[it.key] || previous.role == rPreposition || previous.role == rMention && !previous.capital): // a name
		return true
	case p.standsAsVerb(i):
		names := func(c *category) bool { return c.own[stem(it.key)] }
		near := p.mentionNear(i).entities
		return slices.ContainsFunc(r.scales, names) || len(near) > 0 && names(near[0].category) || namesTopicOf(p.mentionNear(i), it.key)
	case r.isOwnNoun(it.key), namesTopicOf(p.mentionNear(i), it.key), p.isHeadNoun(i), previous.role == rDeterminer && isParticiple(it.key) && isVerb(it.key):
		return true
	case previous.is(rPossessive, rPronoun): // "Ann's doctor" is someone else
		return inClass("thing", it.key)
	}
	return inClass("thing", it.key) || inClass("people", it.key) || inClass("row", it.key) || roleOf(singular(it.key)) == rKin
}

// mayBeIdiom reports whether p[i] is a noun that names nothing in the puzzle, and yet is an object of the verb:
// "draws the line at the cat", "shows the cat the door". Harmless words may then mean something else together.
func (r *reader) mayBeIdiom(p phrase, i int) bool {
	word, next := p[i].key, p.at(i+1)
	verb, article := p.at(p.skip(i-1, -1, rDeterminer, rPronoun)), p.skip(i-1, -1, rPlain)
	isFirst := verb.role == rPlain && isVerb(verb.key) && !inClass("pair", verb.key+" "+word) &&
		inClass("thing", word) && next.role == rPreposition && next.key != "of" && !p.standsAsVerb(i) && !p.picksOut(i)
	isSecond := p[i].role == rPlain && next.role == "" && p.at(article).role == rDeterminer &&
		p.at(article-1).role == rMention && p.at(article-2).is(rDeterminer, rPlain)
	return (isFirst || isSecond) && !r.isOwnNoun(word) && !namesTopicOf(p.mentionNear(i), word)
}

// namesTopicOf reports whether a word belongs with a mention's scale, as "money" does with prices.
func namesTopicOf(mention item, word string) bool {
	return len(mention.entities) > 0 && mention.entities[0].category.scale != nil && mention.entities[0].category.pull(word) > 0
}

// standsAsVerb reports whether p[i] is where a noun cannot be, as "ducks" is in "Ann ducks the cat".
func (p phrase) standsAsVerb(i int) bool {
	previous, next := p.at(i-1), p.at(i+1)
	afterSubject := previous.is(rRelative, rAgent, rPerson) || previous.role == rMention && p.at(i-2).role != rDeterminer
	switch {
	case previous.is(rDeterminer, rPossessive), previous.key == "whose":
		return false
	case previous.role == rNot && previous.key != "no" && p.at(i-2).role != rCopula, previous.key == "will":
		return true
	case previous.role == rCopula:
		return next.is(rPreposition, rRelative)
	}
	return next.role == rDeterminer || looksLikeVerb(p[i].key) &&
		(afterSubject && next.is(rPreposition, rMention) || previous.role == rMention && (next.key == "to" || next.role == rMention))
}

// isHeadNoun reports whether p[i] only gives a description its noun, whatever that is:
// "the aerophobe who", "the aerophobe leaving in May", "the four aerophobes", "different aerophobes".
func (p phrase) isHeadNoun(i int) bool {
	opener, next := p.at(p.skip(i-1, -1, rPlain)), p.at(i+1)
	return opener.role == rCount || opener.role == rLight && opener.number != nil || opener.role == rRelation && opener.relation.kind == distinct ||
		opener.key == "the" && p.at(p.skip(i, 1, rPlain)).role == rRelative && !isParticiple(p[i].key) ||
		p.at(i-1).key == "the" && isVerb(next.key) && isParticiple(next.key)
}

// isOwnNoun reports whether the puzzle itself uses a word for its things.
func (g *grid) isOwnNoun(word string) bool {
	return g.nouns[singular(word)] || slices.ContainsFunc(g.categories, func(c *category) bool { return c.own[stem(word)] })
}

// findNouns gathers the words of the story that may be nouns, and the nouns that head a description in a clue.
func findNouns(story, clues []string) wordSet {
	nouns := wordSet{}
	for i, word := range story {
		if !strings.HasSuffix(word, "ed") && (i == 0 || !roleOf(story[i-1]).is(rCopula, rNot) && story[i-1] != "to") {
			nouns.add(singular(word))
		}
	}
	for i := 1; i+1 < len(clues); i++ {
		if next := clues[i+1]; clues[i-1] == "the" && (roleOf(next) == rRelative || isVerb(next) && isParticiple(next)) {
			nouns.add(singular(clues[i]))
		}
	}
	return nouns
}

// isCommonNoun reports whether a word with a capital is no misspelt name: "Dr.", "Arena".
func (g *grid) isCommonNoun(word string) bool {
	return isTitle(word) || g.isOwnNoun(word) || inClass("thing", word) || inClass("people", word)
}

// isKnown reports whether a word is harmless in some place.
func (g *grid) isKnown(word string) bool {
	return roleOf(word) != rPlain || isVerb(word) || inClass("intransitive", word) || inClass("word", word) || g.isCommonNoun(word)
}

// speaksOnlyOf reports whether the puzzle uses a word such as "boy" for everyone in it.
func (g *grid) speaksOnlyOf(word string) bool {
	const often = 3
	other := "female"
	if inClass(other, word) {
		other = "male"
	}
	isMixed := slices.ContainsFunc(g.words, func(w string) bool { return inClass(other, w) })
	inStory := slices.ContainsFunc(numberForms(word), func(form string) bool { return form != word && g.vocabulary[form] })
	return !isMixed && (inStory || len(filter(g.words, func(w string) bool { return w == word })) >= often)
}
