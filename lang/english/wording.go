package english

import (
	"cmp"
	"slices"
	"strings"
)

// Explanations speak as the puzzle does. So the reader notes how the clues say that someone has
// an entity, as in "who paid $5", and the model gets the commonest way for each category.
// A category for which no clue gives a plain one is left to logic_grid's own words.

// A turn is one way in which a clue speaks of a category's entities, with `_` for the entity.
type turn struct {
	category     *category
	name         string    // "_" or "the _", if the entity stood alone as a subject
	owner        string    // or "_'s client", if it stood so
	says, denies string    // otherwise: "paid _" and "did not pay _"
	of           *category // whose entity the predicate was said of; nil for a description
	noun         string    // of that description: "rocket" in "the rocket that"
}

// noteTurns gathers the turns of a sentence.
func (r *reader) noteTurns(p phrase) {
	for i, it := range p {
		if it.role != rMention || len(it.entities) != 1 {
			continue
		}
		if name := p.nameAt(i); name != "" {
			r.turns = append(r.turns, turn{category: it.entities[0].category, name: name})
		} else if t, ok := p.predicateTo(i); ok {
			r.turns = append(r.turns, t)
		} else if slot, ok := p.slotAt(i); ok && strings.HasPrefix(slot, "_'s ") && p.at(i-1).role != rDeterminer {
			r.turns = append(r.turns, turn{category: it.entities[0].category, owner: slot})
		}
	}
}

// nameAt gives "_" or "the _" if p[i] is a proper name that is the subject of a verb.
func (p phrase) nameAt(i int) string {
	e, next := p[i].entities[0], p.at(i+1)
	opener := p.at(p.skip(i-1, -1, rDeterminer))
	switch {
	case !e.tokens[0].capital || e.category.scale != nil || !opener.is("", rAnd, rBut, rComma, rNor, rOr, rIf, rThen),
		!next.is(rCopula, rAuxiliary) && infinitive(next.key) == "", p[i].key != strings.Join(keysOf(e.tokens), " "):
		return ""
	case p.at(i-1).key == "the":
		return "the _"
	}
	return "_"
}

// predicateTo gives the words that lead from a subject to the mention at p[i], and its noun after it.
func (p phrase) predicateTo(i int) (turn, bool) {
	const longest = 6 // words
	t, start := turn{category: p[i].entities[0].category}, p.skip(i-1, -1, rPlain, rPreposition, rDeterminer, rCopula, rAuxiliary)+1
	subject, finite := p.at(start-1), true
	switch {
	case subject.role == rRelative && (subject.key == "who" || subject.key == "that") && p.at(p.skip(start-2, -1, rPlain, rPerson)).role == rDeterminer:
		t.noun = cmp.Or(map[string]string{"who": "person"}[subject.key], p[start-2].key)
	case subject.role == rMention && len(subject.entities) == 1 && p.nameAt(start-1) != "":
		t.of = subject.entities[0].category
	case subject.is(rOne, rOther):
	case subject.role == rPerson && p.at(start-2).role == rDeterminer: // "the person in the red house"
		t.noun, finite = subject.key, false
	case p.at(start).key == "the" && start+2 < i && p[start+1].role == rPlain: // "the rocket built by"
		t.noun, start, finite = p[start+1].key, start+2, false
	default:
		return t, false
	}
	slot, ok := p.slotAt(i)
	var words []string
	for _, it := range p[start:i] {
		if it.key == "a" || it.key == "an" { // which would not fit every entity
			it.text = "the"
		}
		words = append(words, strings.Fields(it.text)...)
	}
	if !ok || len(words) == 0 || len(words) > longest || strings.Contains(strings.Join(words, ""), "_") {
		return t, false
	}
	if !finite {
		words = withFiniteVerb(words)
	}
	denied := denial(words)
	t.says, t.denies = strings.Join(append(words, slot), " "), strings.Join(append(denied, slot), " ")
	return t, denied != nil
}

// slotAt gives the mention at p[i] with `_` for its entity: "_ years old", "_ house", "_'s client".
func (p phrase) slotAt(i int) (string, bool) {
	e, next := p[i].entities[0], p.at(i+1)
	rest, verbatim := strings.CutPrefix(strings.ToLower(p[i].text), strings.ToLower(e.text))
	if next.role == rPossessive {
		rest = strings.TrimRight(rest, "'’s")
	}
	slot := "_" + rest
	switch isNoun := next.role == rPlain && (e.category.own[stem(next.key)] && !isParticiple(next.key) || inClass("thing", next.key) && !isVerb(next.key)); {
	case !verbatim || rest != "" && rest[0] != ' ' || strings.Contains(rest, "_"):
		return "", false
	case next.role == rPossessive && p.at(i+2).role == rPlain && !isVerb(p[i+2].key):
		return slot + "'s " + p[i+2].key, true
	case isNoun || next.role == rPlain && isPlaceNoun(next.key) && !looksLikeVerb(next.key):
		return slot + " " + next.text, !strings.Contains(next.text, "_")
	}
	return slot, !next.is(rPossessive, rAgent, rPerson, rMention) && (next.role != rPlain || infinitive(next.key) != "")
}

// withFiniteVerb makes a predicate of "built by", "leaving in" or "with the".
func withFiniteVerb(words []string) []string {
	switch first := strings.ToLower(words[0]); {
	case first == "with":
		return slices.Concat([]string{"has"}, words[1:])
	case first == "to" && len(words) == 1:
		return []string{"goes", "to"}
	case strings.HasSuffix(first, "ing") || first != "of" && roleOf(first) == rPreposition:
		return slices.Concat([]string{"is"}, words)
	case isParticiple(first) && len(words) > 1 && roleOf(words[len(words)-1]).is(rPreposition, rCopula, rDeterminer):
		return slices.Concat([]string{"was"}, words)
	}
	return []string{""}
}

// denial gives the opposite of a predicate, or nil if it does not start with a known verb.
func denial(words []string) []string {
	verb, rest := words[0], words[1:]
	isPerfect := (verb == "has" || verb == "had") && len(rest) > 0 && (isParticiple(rest[0]) && !strings.HasSuffix(rest[0], "ing") || rest[0] == "been")
	switch base := infinitive(verb); {
	case verb == "is" || verb == "was" || verb == "will" || isPerfect:
		return slices.Concat([]string{verb, "not"}, rest)
	case base == "" || strings.HasSuffix(verb, "ing") || verb == base && !inClass("past", verb):
		return nil
	case verb == withS(base) || verb == "has":
		return slices.Concat([]string{"does", "not", base}, rest)
	default:
		return slices.Concat([]string{"did", "not", base}, rest)
	}
}

// commonest gives the item that occurs most often, the first of equals, or the zero value.
func commonest[T comparable](items []T) (top T) {
	times := map[T]int{}
	for _, item := range items {
		if times[item]++; times[item] > times[top] {
			top = item
		}
	}
	return top
}

// wording gives the texts of logic_grid's `wording` for each category that has any.
func (g *grid) wording(clues []clue) map[*category][]string {
	var turns []turn
	for _, c := range clues {
		if len(c.guesses) == 0 {
			turns = append(turns, c.turns...)
		}
	}
	var names []turn
	var nouns []string
	for _, t := range turns {
		if t.name != "" {
			names = append(names, t)
		} else if t.noun != "" {
			nouns = append(nouns, t.noun)
		}
	}
	// Only one category can name the rows: in "Teri treated Ann", what is said of Ann is not true of Teri.
	row, noun := commonest(names), commonest(nouns)
	if at := slices.IndexFunc(g.categories, (*category).isPeople); at >= 0 && (row.category == nil || !row.category.isPeople()) && noun == "person" {
		row = turn{category: g.categories[at], name: "_"}
	}
	forms := map[*category][]string{}
	for _, c := range g.categories {
		var predicates [][2]string
		var owners []string
		for _, t := range turns {
			switch {
			case t.category != c:
			case t.owner != "":
				owners = append(owners, t.owner)
			case t.says != "" && (t.of == nil || t.of == row.category):
				predicates = append(predicates, [2]string{t.says, t.denies})
			}
		}
		switch p, owner := commonest(predicates), commonest(owners); {
		case c == row.category:
			forms[c] = []string{row.name}
		case c.implied:
			forms[c] = []string{"is in " + c.label + " _", "is not in " + c.label + " _"}
		case p[0] != "":
			forms[c] = p[:]
		case owner != "":
			forms[c] = []string{"is " + owner, "is not " + owner, owner}
		}
		if isPerson := noun == "" || roleOf(noun) == rPerson || inClass("people", noun); len(forms[c]) == 2 && (!isPerson || noun == "one") {
			forms[c] = append(forms[c], "the "+noun+" that "+forms[c][0])
		}
	}
	return forms
}
