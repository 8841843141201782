package english

import (
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
)

// A riddle such as Einstein's lists no categories. They cannot be known for sure, since
// some entities are never named, so the lists are only proposed for the user to confirm.

// noLists is the error for a puzzle without lists.
func noLists(file *source.File) error {
	p := proposal{seen: wordSet{}}
	for _, line := range passages(file) {
		p.scan(tokenize(line.text))
	}
	lists := filter(p.lists, func(l *list) bool { return len(l.items) > 1 })
	if len(lists) < 2 {
		return source.Errorf(file.Span(0, 0), "this puzzle lists no categories; give each a line before the clues, such as `Pets: cat, dog, fish`")
	}
	size := 0
	for _, l := range lists {
		size = max(size, len(l.items))
	}
	var lines strings.Builder
	for _, l := range lists[:min(len(lists), maxCategories)] {
		items := slices.Concat(l.items, slices.Repeat([]string{"?"}, size-len(l.items)))
		fmt.Fprintf(&lines, "\n%s: %s", l.label, strings.Join(items[:min(size, maxEntities)], ", "))
	}
	return source.Errorf(source.Span{}, "%s lists no categories. Are these its lists? Correct them, "+
		"put an entity for each `?`, and paste them above the clues:\n%s", file.Name, lines.String())
}

// A proposal is the entities that were found in the clues, by the topic that their words suggest.
type proposal struct {
	lists []*list
	seen  wordSet
}

func (p *proposal) add(label string, tokens []token) {
	key := singular(strings.Join(keysOf(tokens), ""))
	if key == "" || p.seen[key] {
		return
	}
	p.seen.add(key)
	at := slices.IndexFunc(p.lists, func(l *list) bool { return l.label == label })
	if at < 0 {
		at, p.lists = len(p.lists), append(p.lists, &list{label: label})
	}
	p.lists[at].items = append(p.lists[at].items, written(tokens))
}

func (p *proposal) scan(tokens []token) {
	for i := 0; i < len(tokens); i++ {
		switch t, label := tokens[i], lex().proposals[tokens[i].key]; {
		case t.key == "certain" || t.key == "same" || t.key == "different": // the story's "a certain pet"
			return
		case inClass("colour", t.key) && !t.capital:
			p.add("Colours", tokens[i:i+1])
		case inClass("nation", t.key) && t.capital:
			p.add("Nationalities", tokens[i:i+1])
		case label == "":
		case isParticiple(t.key) && roleOf(keyAt(tokens, i-1)) == rCopula && !strings.HasSuffix(t.key, "ing"): // "Milk is drunk"
			p.add(label, candidateBefore(tokens[:i-1]))
		case roleOf(t.key) == rAgent: // "the Dunhill smoker"
			p.add(label, candidateBefore(tokens[:i]))
		default:
			start, end := candidateAfter(tokens, i+1)
			p.add(label, tokens[start:end])
			i = end - 1
		}
	}
}

// isCandidate reports whether a word may be part of an entity's name.
func isCandidate(word string) bool {
	return word != "" && (token{key: word}).isWord() && roleOf(word) == rPlain && !isVerb(word) && !isPlaceNoun(word) &&
		!inClass("intransitive", word) && lex().numbers[word].kind == 0 && !inClass("nation", word)
}

// candidateAfter finds the object of the verb before tokens[from].
func candidateAfter(tokens []token, from int) (start, end int) {
	start = from
	for roleOf(keyAt(tokens, start)).is(rDeterminer, rPreposition) && keyAt(tokens, start) != "in" {
		start++
	}
	end = start
	for end < len(tokens) && (isCandidate(tokens[end].key) || tokens[end].capital || end == start && (isVerb(tokens[end].key) || isNumber(tokens[end]))) {
		end++
	}
	if keyAt(tokens, start) == "certain" || end == start+1 && inClass("colour", tokens[start].key) {
		return from, from
	}
	return start, end
}

func candidateBefore(tokens []token) []token {
	start := len(tokens)
	for start > 0 && (isCandidate(tokens[start-1].key) || tokens[start-1].capital && roleOf(tokens[start-1].key) == rPlain) {
		start--
	}
	return tokens[start:]
}
