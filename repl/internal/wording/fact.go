package wording

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/result"
)

// phrase is some facts that are told together.
type phrase struct {
	facts []result.Fact
	words func(facts []result.Fact) string
}

func (p *phrase) String() string {
	if len(p.facts) == 1 {
		return p.facts[0].Words
	}
	return p.words(p.facts)
}

// Phrases words facts.
func Phrases(facts []result.Fact) []string { return lists.Map(together(facts), (*phrase).String) }

// Told words facts as one clause.
func Told(facts []result.Fact) string { return clauses(Phrases(facts)) }

// Numbers says which steps a fact is traced to.
type Numbers int

// The choices of Numbers.
const (
	NoNumbers Numbers = iota
	// MainNumbers leaves out bookkeeping.
	MainNumbers
	AllNumbers
)

// sourced words facts, with the steps that they came from. Nobody looks up a long list of those.
func sourced(facts []result.Fact, numbers Numbers) string {
	const mostSteps = 4
	return clauses(lists.Map(together(facts), func(p *phrase) string {
		switch steps := Origins(p.facts, numbers); {
		case len(steps) == 1:
			return p.String() + " " + prose.Glued("[step "+steps[0]+"]")
		case 1 < len(steps) && len(steps) <= mostSteps:
			return p.String() + " " + prose.Glued("[steps "+strings.Join(steps, ", ")+"]")
		}
		return p.String()
	}))
}

// together groups the facts that differ only at the end ("r1c2 is not 3, 5 or 8"), at the start
// ("neither r1c2 nor r1c3 is 5", "r1c2 and r1c3 are shaded") or after a denial ("Ann did not swim or pay $4").
func together(facts []result.Fact) []*phrase {
	// What was given is kept apart from what was derived, so that no step gets credit for it.
	type key struct {
		grouping int
		shared   string
		given    bool
	}
	groupings := []struct {
		shared func(result.Fact) string
		words  func([]result.Fact) string
	}{{stemOf, withTails}, {denialOf, withDenied}, {predicateOf, withSubjects}, {descriptionOf, withDescribed}}
	keys, sharing := make([][]key, len(facts)), map[key]int{}
	for i, fact := range facts {
		for g, grouping := range groupings {
			if k := (key{g, grouping.shared(fact), len(fact.From) == 0}); k.shared != "" {
				keys[i] = append(keys[i], k)
				sharing[k]++
			}
		}
	}
	var all []*phrase
	byKey := map[key]*phrase{}
	for i, fact := range facts {
		var k key
		if len(keys[i]) > 0 {
			k = slices.MaxFunc(keys[i], func(a, b key) int { return sharing[a] - sharing[b] })
		}
		if k.shared == "" || byKey[k] == nil {
			byKey[k] = &phrase{words: groupings[k.grouping].words}
			all = append(all, byKey[k])
		}
		byKey[k].facts = append(byKey[k].facts, fact)
	}
	return all
}

// stemOf is the words before the tail, or "" if tails cannot safely be listed after them.
func stemOf(f result.Fact) string {
	if f.Tail == "" || !f.Negative && prose.Negates(f.Words) {
		return ""
	}
	return strings.TrimSuffix(f.Words, f.Tail)
}

func withTails(facts []result.Fact) string {
	stem, conjunction := stemOf(facts[0]), "and"
	if prose.Negates(stem) {
		conjunction = "or"
	}
	tails := lists.Map(facts, func(fact result.Fact) string { return prose.Glued(fact.Tail) })
	return stem + prose.Listed(tails, conjunction)
}

// denialOf is the words up to "did not" or "does not", if there are those.
func denialOf(f result.Fact) string {
	for _, denial := range []string{" did not ", " does not "} {
		if subject, _, found := strings.Cut(f.Words, denial); found && f.Affirmed != "" {
			return subject + denial
		}
	}
	return ""
}

func withDenied(facts []result.Fact) string {
	denial := denialOf(facts[0])
	denied := lists.Map(facts, func(f result.Fact) result.Fact { f.Affirmed = ""; return f })
	return denial + strings.Join(lists.Map(Phrases(denied), func(words string) string { return strings.TrimPrefix(words, denial) }), " or ")
}

// descriptionOf is what follows "is" in a plain statement about one subject; or "".
func descriptionOf(f result.Fact) string {
	subject, predicate := prose.Split(f.Words)
	if description, found := strings.CutPrefix(predicate, "is "); found && subject != "" && !prose.Negates(f.Words) && !strings.Contains(subject, " and ") {
		return description
	}
	return ""
}

func withDescribed(facts []result.Fact) string {
	subjects := lists.Map(facts, func(fact result.Fact) string { subject, _ := prose.Split(fact.Words); return prose.Glued(subject) })
	verb, description := " are ", descriptionOf(facts[0])
	if first, rest, _ := strings.Cut(description, " "); slices.Contains([]string{"a", "an", "the"}, first) || strings.Contains(" "+rest, " or ") {
		verb = " are each "
	}
	return prose.Listed(subjects, "and") + verb + description
}

// subjectOf is the words with which an exclusion and its opposite both start, short of the verb.
func subjectOf(f result.Fact) string {
	denied, affirmed := strings.Split(f.Words, " "), strings.Split(f.Affirmed, " ")
	n := 0
	for n < min(len(denied), len(affirmed)) && denied[n] == affirmed[n] {
		n++
	}
	if n > 0 && slices.Contains([]string{"is", "was", "has", "can", "will", "does"}, denied[n-1]) {
		n--
	}
	return strings.Join(denied[:n], " ")
}

// predicateOf is what an exclusion denies of its subject, after a space; or "".
func predicateOf(f result.Fact) string {
	if subject := subjectOf(f); subject != "" && prose.Negates(f.Words) && !prose.Negates(f.Affirmed) {
		return strings.TrimPrefix(f.Affirmed, subject)
	}
	return ""
}

func withSubjects(facts []result.Fact) string {
	subjects := lists.Map(facts, func(fact result.Fact) string { return prose.Glued(subjectOf(fact)) })
	if len(subjects) == 2 {
		return "neither " + prose.Listed(subjects, "nor") + predicateOf(facts[0])
	}
	return "none of " + prose.Listed(subjects, "and") + predicateOf(facts[0])
}

// Origins lists in order the steps that facts came from.
func Origins(facts []result.Fact, numbers Numbers) (steps []string) {
	for _, fact := range facts {
		for _, from := range fact.From {
			if (numbers == AllNumbers || numbers == MainNumbers && !from.Routine) && !slices.Contains(steps, from.Number) {
				steps = append(steps, from.Number)
			}
		}
	}
	slices.SortFunc(steps, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return steps
}

// clauses joins phrases into one, with semicolons if they have lists of their own.
func clauses(phrases []string) string {
	hasList := func(phrase string) bool {
		return strings.Contains(phrase, " or ") || strings.Contains(phrase, " and ") || strings.Contains(phrase, " nor ")
	}
	if slices.ContainsFunc(phrases, hasList) {
		return strings.Join(phrases, "; ")
	}
	return prose.Listed(phrases, "and")
}
