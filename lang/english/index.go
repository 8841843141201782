package english

import (
	"slices"
	"strings"
)

// An index finds entities by the ways in which a clue may write them. Its keys
// have no spaces, so that "hip hop", "hip-hop" and "hiphop" are one.
type index struct {
	forms   map[string][]form
	longest int // in tokens
}

// A form is one way to write an entity.
type form struct {
	entity *entity
	grade  grade
	words  int
}

// grade is how far a form is from what the list has. The nearest wins.
type grade int

const (
	verbatim grade = iota
	inflected
	derived
	partial // one word of a name, which counts only with its capital
)

// newIndex indexes all entities but quantities, which are found by value. A
// word that the puzzle uses for things in general is no derived form of one.
func newIndex(categories []*category, story wordSet) *index {
	x := &index{forms: map[string][]form{}}
	labels := wordSet{}
	for _, c := range categories {
		for word := range c.own {
			labels.add(word)
		}
	}
	for _, c := range categories {
		if c.scale != nil && c.scale.kind != 0 {
			continue
		}
		for _, e := range c.entities {
			words := significant(e.tokens)
			x.add(e, verbatim, words)
			for _, v := range variants(e, words) {
				word := v.words[0]
				general := roleOf(word) != rPlain || labels[stem(word)] || lex().numbers[word].kind != 0 || v.grade == partial && story[word]
				if len(v.words) > 1 || !general {
					x.add(e, v.grade, v.words)
				}
			}
			for _, word := range verbForms(strings.Join(words, "")) {
				if !labels[stem(word)] && !story[word] && !story[word+"s"] && roleOf(word) == rPlain {
					x.add(e, derived, []string{word})
				}
			}
		}
	}
	return x
}

func (x *index) add(e *entity, g grade, words []string) {
	key := strings.Join(words, "")
	if key != "" && !slices.ContainsFunc(x.forms[key], func(f form) bool { return f.entity == e }) {
		x.forms[key] = append(x.forms[key], form{e, g, len(words)})
		x.longest = max(x.longest, len(e.tokens)+2)
	}
}

// significant gives the keys that count when an entity is looked up.
func significant(tokens []token) []string {
	var words []string
	for _, t := range tokens {
		switch t.key {
		case ".", "!", "?", ":", "#":
		case "&":
			words = append(words, "and")
		case "'s":
			words = append(words, "s")
		default:
			words = append(words, t.key)
		}
	}
	return words
}

type variant struct {
	words []string
	grade grade
}

// variants gives the forms of an entity other than its own.
func variants(e *entity, words []string) []variant {
	var all []variant
	for i, words := range [][]string{words, distinctive(e, words)} {
		if len(words) == 0 {
			continue
		}
		last := len(words) - 1
		all = append(all, variant{words, inflected + grade(i)})
		for _, word := range numberForms(words[last]) {
			all = append(all, variant{append(words[:last:last], word), inflected + grade(i)})
		}
	}
	whole := strings.Join(words, " ")
	kin := slices.Concat(lex().kin[whole], lex().kin[singular(whole)])
	if s := e.category.series; s != nil {
		for _, spelling := range s.spellings[s.places[strings.Join(keysOf(e.tokens), " ")]-1] {
			if len(spelling) > len(whole) || isAbbreviation(spelling) {
				kin = append(kin, spelling)
			} else {
				all = append(all, variant{[]string{spelling}, partial}) // "Sat", but not "sat"
			}
		}
	}
	for _, word := range kin {
		all = append(all, variant{strings.Fields(word), derived}, variant{strings.Fields(word + "s"), derived})
	}
	for i, word := range words {
		for _, other := range lex().kin[word] { // "Elm Street" for "Elm St."
			all = append(all, variant{slices.Replace(slices.Clone(words), i, i+1, strings.Fields(other)...), derived})
		}
	}
	if last := len(words) - 1; last > 0 { // "first baseman", "left fielder"
		for _, ending := range []string{"man", "er"} {
			all = append(all, variant{append(words[:last:last], words[last]+ending), derived})
		}
	}
	if verb := words[0]; len(words) > 1 && !e.tokens[0].capital && isVerb(verb) && looksLikeVerb(verb) { // "plays the piano"
		object := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return roleOf(word).is(rDeterminer, rPreposition, rPronoun) })
		if len(object) > 0 {
			all = append(all, variant{object, derived})
		}
	}
	for _, t := range e.tokens {
		if t.capital && len(t.key) > 2 && !isTitle(t.key) {
			all = append(all, variant{[]string{t.key}, partial})
		}
	}
	return all
}

// distinctive drops an article, and the words at either end that say only which category it is:
// "Dr." if all are doctors, or "sauce" under Sauces.
func distinctive(e *entity, words []string) []string {
	general := func(word string) bool {
		return roleOf(word) == rDeterminer || e.category.own[stem(word)] ||
			!slices.ContainsFunc(e.category.entities, func(other *entity) bool { return !slices.Contains(keysOf(other.tokens), word) })
	}
	for len(words) > 1 && general(words[0]) && words[1] != "s" {
		words = words[1:]
	}
	for len(words) > 1 && general(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	return words
}

// find gives the entities that the longest start of tokens can name, and its length.
func (x *index) find(tokens []token) ([]*entity, int) {
	for n := min(x.longest, len(tokens)); n > 0; n-- {
		first, last := tokens[0], tokens[n-1]
		if len(significant([]token{first})) == 0 || len(significant([]token{last})) == 0 {
			continue
		}
		words := significant(tokens[:n])
		forms := filter(x.forms[strings.Join(words, "")], func(f form) bool {
			if f.grade == partial {
				return n == 1 && first.capital
			}
			// "is a" is not Isa, and "Ann's" is no plural.
			return f.words == len(words) || roleOf(first.key) == rPlain && roleOf(last.key) == rPlain
		})
		// "cats" may be the "cat" of one category as well as the "cats" of another.
		forms = best(forms, func(f form) int { return -int(max(f.grade, inflected)) })
		var found []*entity
		for _, f := range forms {
			if !slices.ContainsFunc(forms, func(g form) bool { return g.grade < f.grade && !confusable(f.entity, g.entity) }) {
				found = append(found, f.entity)
			}
		}
		if found != nil {
			return found, n
		}
	}
	return nil, 0
}

// isPartial reports whether a word can be an entity only as part of its name.
func (x *index) isPartial(word string) bool {
	return !slices.ContainsFunc(x.forms[word], func(f form) bool { return f.grade != partial })
}

// confusable reports whether two entities that differ in number may be written alike. Names may not.
func confusable(a, b *entity) bool {
	return a.category != b.category && !a.tokens[0].capital && !b.tokens[0].capital
}
