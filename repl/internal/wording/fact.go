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

// withOrigins also names the steps that the facts came from.
func (p *phrase) withOrigins() string {
	switch steps := origins(p.facts); len(steps) {
	case 0:
		return p.String()
	case 1:
		return p.String() + " " + prose.Glued("[step "+steps[0]+"]")
	default:
		return p.String() + " " + prose.Glued("[steps "+steps[0]+", ") + strings.Join(steps[1:], ", ") + "]"
	}
}

// Phrases words facts.
func Phrases(facts []result.Fact) []string { return lists.Map(together(facts), (*phrase).String) }

// together groups the facts that differ only at the end ("r1c2 is not 3, 5 or 8")
// or at the start ("neither r1c2 nor r1c3 is 5").
func together(facts []result.Fact) []*phrase {
	// What was given is kept apart from what was derived, so that no step gets credit for it.
	type key struct {
		shared string
		given  bool
	}
	sharing := map[key]int{}
	for _, fact := range facts {
		sharing[key{stemOf(fact), fact.From == ""}]++
		sharing[key{predicateOf(fact), fact.From == ""}]++
	}
	var all []*phrase
	byKey := map[key]*phrase{}
	for _, fact := range facts {
		k, words := key{stemOf(fact), fact.From == ""}, withTails
		if other := (key{predicateOf(fact), k.given}); other.shared != "" && (k.shared == "" || sharing[other] > sharing[k]) {
			k, words = other, withSubjects
		}
		if k.shared == "" || byKey[k] == nil {
			byKey[k] = &phrase{words: words}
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

// origins lists in order the steps that facts came from.
func origins(facts []result.Fact) (steps []string) {
	for _, fact := range facts {
		if fact.From != "" && !slices.Contains(steps, fact.From) {
			steps = append(steps, fact.From)
		}
	}
	slices.SortFunc(steps, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return steps
}

// Clauses joins phrases into one, with semicolons if they have lists of their own.
func Clauses(phrases []string) string {
	hasList := func(phrase string) bool {
		return strings.Contains(phrase, " or ") || strings.Contains(phrase, " and ") || strings.Contains(phrase, " nor ")
	}
	if slices.ContainsFunc(phrases, hasList) {
		return strings.Join(phrases, "; ")
	}
	return prose.Listed(phrases, "and")
}
