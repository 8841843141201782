package report

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/thus-lang/thus/lang/value"
)

// Fact is a fact, or some other formula that a step uses or derives.
type Fact struct {
	Key    int    // tells the facts of one model apart; -1 for a formula that is no fact
	Source string // in source syntax
	Words  string // through `says`; Source if there is none

	// Negative is true of an exclusion: `not p` or `f != v`.
	Negative bool
	// Tail is the end of Words if that is just an argument or the value. Facts
	// that differ only in it are told together.
	Tail string

	// From is the number of the step that derived a fact which is used. It is
	// "" for a fact that was given or supposed.
	From string
	// Spare is true of a conclusion that the question does not need.
	Spare bool
}

func factsRecord(facts []Fact) value.Value {
	return value.ListOf(facts, func(fact Fact) value.Value { return value.Text(fact.Source) })
}

var negation = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\b(no|not|never|cannot|neither)\b|n['’]t\b`)
})

// phrases words facts, telling together those that differ only in their tails:
// "r1c2 is not 3, 5 or 8". With origins, each names the steps it came from.
func phrases(facts []Fact, origins bool) []string {
	type group struct {
		stem, conjunction string
		tails, steps      []string
	}
	var groups []*group
	byStem := map[string]*group{}
	for _, fact := range facts {
		stem, tail, conjunction := fact.Words, "", "and"
		negated := negation().MatchString(stem)
		if fact.Tail != "" && (fact.Negative || !negated) {
			stem, tail = strings.TrimSuffix(stem, fact.Tail), fact.Tail
		}
		if negated {
			conjunction = "or"
		}
		g := byStem[stem]
		if g == nil || tail == "" {
			g = &group{stem: stem, conjunction: conjunction}
			groups, byStem[stem] = append(groups, g), g
		}
		g.tails = append(g.tails, glued(tail))
		if origins && fact.From != "" && !slices.Contains(g.steps, fact.From) {
			g.steps = append(g.steps, fact.From)
		}
	}
	texts := make([]string, len(groups))
	for i, g := range groups {
		texts[i] = g.stem + listed(g.tails, g.conjunction) + stepReferences(g.steps)
	}
	return texts
}

func stepReferences(steps []string) string {
	switch len(steps) {
	case 0:
		return ""
	case 1:
		return " " + glued("[step "+steps[0]+"]")
	}
	slices.SortFunc(steps, func(a, b string) int {
		if len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	})
	return " " + glued("[steps ") + strings.Join(steps, ", ") + "]"
}

// clauses joins phrases into one, with semicolons if they have lists of their own.
func clauses(phrases []string) string {
	separator := ", "
	if slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(phrase, " or ") || strings.Contains(phrase, " and ") }) {
		separator = "; "
	}
	return strings.Join(phrases, separator)
}

// sentenceEnd adds a full stop unless the text has its own.
func sentenceEnd(text string) string {
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, "!") || strings.HasSuffix(text, "?") {
		return text
	}
	return text + "."
}
