package english

import "slices"

// A description picks out one row of the solution by one or more of its
// entities: "Ann", "the person who paid $5", "the Dane who keeps cats".

// descriptionEnd gives the place after the last mention of the first description in p, or 0.
func (p phrase) descriptionEnd(attaches func(gap phrase) bool) int {
	end := p.find(rMention) + 1
	for end > 0 {
		size := p[end:].find(rMention)
		if size < 0 || !attaches(p[end:end+size]) {
			break
		}
		end += size + 1
	}
	return end
}

// modifies reports whether the words between two mentions make the second part
// of the same description: "Ann's cat", "the red Ford", "the Dane who keeps cats".
func modifies(gap phrase) bool {
	if slices.ContainsFunc(gap, func(it item) bool { return !it.isFiller() }) {
		return false
	}
	relative := gap.find(rRelative)
	return len(gap.without(rPossessive)) == 0 || relative == 0 || relative == 1 && !gap[0].is(rCopula, rAuxiliary)
}

// modifiesSubject also takes "the Dane in the red house", which after a verb could attach to either side.
func modifiesSubject(gap phrase) bool {
	return modifies(gap) || gap.has(rPreposition) && len(gap.without(rPreposition, rDeterminer)) == 0
}

func (p phrase) startsDescription() bool {
	first := p.at(p.skip(0, 1, rEither, rNeither, rLight))
	numbered := isPlaceNoun(first.key) && !looksLikeVerb(first.key) && p.at(1).number != nil // "house 3"
	return first.is(rDeterminer, rMention, rPerson, rRelative) || numbered
}

// isDescription reports whether p is one description and no more.
func (p phrase) isDescription() bool {
	end := p.descriptionEnd(modifiesSubject)
	return end > 0 && p.startsDescription() && !p[end:].has(rMention, rCopula, rAuxiliary) && p.onlyMentions()
}

// onlyMentions reports whether p has nothing but mentions and fillers.
func (p phrase) onlyMentions() bool {
	return !slices.ContainsFunc(p, func(it item) bool { return !it.isFiller() && it.role != rMention })
}

// isCore reports whether a segment has both a subject and something that is said of it.
func (s segment) isCore(first bool) bool {
	p := s.phrase
	if p.at(0).role == rPronoun && p.has(rMention, rLimit) {
		return true
	}
	end := p.descriptionEnd(modifiesSubject)
	switch {
	case end == 0 || !first && !p.startsDescription() && p.at(0).role != rThere:
		return false
	case p[:end].has(rRelation): // "The person next to Ann ..."
		return p[end:].has(rMention)
	}
	return p[end:].has(rMention, rRelation)
}

// one is the entity of a mention that has to be a single one.
func one(mention item) *entity {
	if len(mention.entities) != 1 {
		panic(refuse("%s is more than one place, so it cannot stand here", mention))
	}
	return mention.entities[0]
}

// described gives an entity of the row that p describes. That its other entities are in that row is taken for granted.
func (r *reader) described(p phrase, attaches func(gap phrase) bool) *entity {
	p.account(rMention)
	end := p.descriptionEnd(attaches)
	switch {
	case end == 0 && len(p) == 0:
		panic(refuse("something is missing after a conjunction or a comparison"))
	case end == 0:
		panic(refuse("%s names nothing from the categories", p))
	case p[end:].has(rMention):
		panic(refuse("in %s, it is not clear what %s belongs to", p, p[end:].only(rMention)[0]))
	}
	mentions := p.only(rMention)
	head := one(mentions[0])
	for _, other := range mentions[1:] {
		r.facts = append(r.facts, r.linked(head, other))
	}
	return head
}

// members reads a list of descriptions joined by commas and "and".
func (r *reader) members(segments []segment) []*entity {
	var members []*entity
	for _, s := range segments {
		if !s.join.is("", rComma, rAnd) {
			panic(refuse("%s does not fit this list", quote(string(s.join))))
		}
		members = append(members, r.described(s.phrase, modifiesSubject))
	}
	return members
}

// isPerson reports whether the mention at p[i] is someone, rather than something of theirs.
func isPerson(p phrase, i int) bool {
	c, next := p[i].entities[0].category, p.at(i+1)
	switch {
	case isOwner(p, i):
		return true
	case next.role == rPossessive || (next.is(rAgent, rPerson) || next.isSomeone()) && p.at(i+2).role == rPossessive:
		return false
	case c.topics["job"] || c.topics["nation"]: // "the doctor", "the Dane"
		if p.at(i-1).key == "the" && next.role != rPlain {
			return true
		}
	}
	return c.isPeople() || next.isSomeone() || personStart(p[:i]) >= 0
}

// isOwner reports whether the mention at p[i] starts a phrase such as "the cat's owner".
func isOwner(p phrase, i int) bool {
	return p.at(i+1).role == rPossessive && p.at(i+2).isSomeone() && p.at(i+3).role != rPossessive && !p[i].entities[0].category.isPeople()
}

func (it item) isSomeone() bool {
	return it.is(rAgent, rPerson) && it.key != "one" || it.role == rPlain && !it.capital && inClass("people", it.key) && singular(it.key) == it.key
}

// personStart finds "the person" or "the diner who" in the words before a mention, or gives -1.
func personStart(lead phrase) int {
	for i, it := range lead {
		if it.key == "someone" || it.key == "somebody" || it.key == "whoever" {
			return i
		}
		if start := lead.skip(i-1, -1, rPlain, rPerson); (it.isSomeone() && (it.role != rPlain || !lead[i:].has(rPossessive)) || it.key == "who") && lead.at(start).role == rDeterminer {
			return start
		}
	}
	return -1
}

// checkIdentity refuses "Ann visited the dog owner": a verb between two people other
// than "is" does not make them one. p runs from the subject up to and past the next mention.
func (r *reader) checkIdentity(subject *entity, subjectIsPerson bool, p phrase) {
	at := p.find(rMention)
	c := p[at].entities[0].category
	isLabel := func(it item) bool { return it.role == rPlain && it.isSomeone() && c.own[stem(it.key)] } // "hired the guide Bob"
	if verb := p.at(mayBeSomeone(p, at) - 1); subjectIsPerson && verb.is(rPlain, rPreposition) && !isPerson(p, at) {
		r.guesses = append(r.guesses, guess{word: verb, nearest: p[at].entities})
	}
	if !isPerson(p, at) || !c.isPeople() && slices.ContainsFunc(p[:min(at+2, len(p))], isLabel) {
		return
	}
	start := personStart(p[:at])
	named := start < 0 && c.isPeople()
	if start < 0 {
		start = p.skip(at-1, -1, rDeterminer) + 1
	}
	verb := p.at(p.skip(start-1, -1, rLight, rNot, rEither, rNeither))
	joins := verb.role == rPreposition && verb.key != "as"
	owns := verb.role == rCopula && !inClass("identity", verb.key) && verb.key != "" // "belongs to", "was driven by"
	switch {
	case verb.role == rPlain && (subjectIsPerson || !named), joins && subjectIsPerson, owns && subject.category.isPeople():
		panic(refuse("%s stands between two people, and may not mean that they are one", verb))
	case (joins || owns) && !named && (subjectIsPerson || verb.key == "with"): // one of them may be a thing
		r.guesses = append(r.guesses, guess{word: verb, nearest: p[at].entities})
	}
}

// mayBeSomeone finds the start of "the one with the cat" or "the 7-year-old", which may be people or things, or gives -1.
func mayBeSomeone(p phrase, mention int) int {
	if n := p[mention].number; n != nil && slices.Contains(n.words, "old") && p.at(mention-1).role == rDeterminer && p.at(mention+1).role != rPlain {
		return mention - 1
	}
	return max(slices.IndexFunc(p[:mention], func(it item) bool { return it.key == "one" })-1, -1)
}

// checkPlace refuses "Ann lives by the red house" and "Ann can see the red house". Where places
// stand in a row, only a few words put someone in one. p is as for checkIdentity.
func checkPlace(p phrase) {
	at := p.find(rMention)
	noun := p.skip(at+1, 1, rPossessive)
	if !isPlaceNoun(p.at(noun).key) || p.at(noun+1).role == rPossessive || personStart(p[:at]) >= 0 {
		return
	}
	word := p.at(p.skip(at-1, -1, rDeterminer, rLight))
	if (word.is(rPlain, rPreposition) || word.key == "by") && !isHolding(word.key) {
		panic(refuse("%s may not mean being in %s", word, p[at:noun+1]))
	}
}
