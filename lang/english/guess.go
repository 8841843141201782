package english

import "slices"

// A word that might mean "not" is passed over only as a guess, which the solver has to bear out (trial.go).
// That is not enough for an unknown word in what is said of someone, since a puzzle that lacks a clue may
// get its one solution from a misread one. The puzzle must also use such a word where it cannot mean "not".

// A guess is a word that was passed over, and the entities that it would deny if it meant "not".
type guess struct {
	word    item
	nearest []*entity
	onward  []*entity // those up to the end of the sentence, unless the word is inside a description

	picksOut bool // as in "the person who cuddles the cat", which "not" would make true of several
	asserted bool // the word is unknown, and stands in a link that the clue states
}

const usePlainer = "use a plainer one, such as `has`, `is` or `not`"

// guess notes that p[i] was taken to deny nothing.
func (r *reader) guess(p phrase, i int, known bool) {
	g := guess{word: p[i], nearest: p.mentionNear(i).entities, picksOut: p.picksOut(i)}
	compares := p.at(p.skip(i, 1, rPlain, rPreposition, rDeterminer)).role == rRelation
	g.asserted = !known && !g.picksOut && !compares
	if !p.isInDescription(i) {
		for _, it := range p[i:].only(rMention) {
			g.onward = append(g.onward, it.entities...)
		}
	}
	r.guesses = append(r.guesses, g)
}

// mentionNear gives the next mention before a comma or conjunction, or else the last one before p[i].
func (p phrase) mentionNear(i int) item {
	if at := slices.IndexFunc(p[i:], func(it item) bool { return it.role == rMention || it.isJoin() }); at >= 0 && !p[i+at].isJoin() {
		return p[i+at]
	}
	return p.at(lastMention(p[:i]))
}

func (p phrase) isInDescription(i int) bool {
	opener := p.at(p.opener(i))
	return opener.is(rRelative, rPossessive, rPerson) || opener.key == "the"
}

// opener gives the place before the verbs and nouns that lead up to p[i].
func (p phrase) opener(i int) int {
	return p.skip(i-1, -1, rPlain, rPreposition, rCopula, rAuxiliary, rLight, rNot)
}

// picksOut reports whether p[i] is surely among the words that tell who is meant.
func (p phrase) picksOut(i int) bool {
	if p.at(i-1).role == rPossessive {
		return true
	}
	if at := p.opener(i); p.at(at).role == rRelative { // but not "someone who"
		head := p.at(p.skip(at-1, -1, rPlain, rPerson, rAgent, rOne, rMention))
		return head.key == "the" || head.role == rPossessive || hasSuffix(p[at].key, "ever")
	}
	for ; p.at(i).role == rPreposition || p.at(i).role == rPlain && !p.standsAsVerb(i); i-- {
		switch before := p.at(i - 1); {
		case before.key == "the": // but not "gives the slip to"
			return p.at(i-2).role != rPlain || p.picksOut(i-2)
		case before.role == rPerson:
			return true
		case before.role == rMention && p[i].role == rPlain: // "the person with Acme insurance"
			return i >= 2 && p.picksOut(p.skip(i-2, -1, rDeterminer))
		}
	}
	return false
}

// refuseUnfounded refuses each clue that asserts an unknown word which neither the story nor a description uses.
func (g *grid) refuseUnfounded(clues []clue) {
	used := wordSet{}
	for word := range g.vocabulary {
		if roleOf(word) == rPlain {
			used.add(stem(word))
		}
	}
	for _, c := range clues {
		for _, guess := range filter(c.guesses, func(g guess) bool { return g.picksOut }) {
			used.add(stem(guess.word.key))
		}
	}
	for i, c := range clues {
		if unfounded := filter(c.guesses, func(g guess) bool { return g.asserted && !used[stem(g.word.key)] }); len(unfounded) > 0 {
			why := refuse("%s is not a known word here, and may deny what it seems to say; %s", unfounded[0].word, usePlainer)
			clues[i] = clue{passage: c.passage, reason: why}
		}
	}
}
