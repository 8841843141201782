package report

import (
	"slices"
	"strings"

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

	// Affirmed is the words for the opposite of a Negative fact, if it has some.
	Affirmed string

	// From is the number of the step that derived a fact which is used. It is
	// "" for a fact that was given or supposed.
	From string
	// Spare is true of a conclusion that the question does not need.
	Spare bool
}

func factsRecord(facts []Fact) value.Value {
	return value.ListOf(facts, func(fact Fact) value.Value { return value.Text(fact.Source) })
}

// negates reports whether English words hold a denial.
func negates(words string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		if slices.Contains([]string{"no", "not", "never", "cannot", "neither"}, word) ||
			strings.HasSuffix(word, "n't") || strings.HasSuffix(word, "n’t") {
			return true
		}
	}
	return false
}

// Deny words the opposite of a sentence into which the names were put. Only
// where the sentence is plainly "subject is ..." does "not" go into it.
func Deny(sentence string, names []string) string {
	words := strings.Split(sentence, " ")
	verb := slices.IndexFunc(words, func(word string) bool { return word == "is" || word == "was" || word == "can" })
	tangled := negates(sentence) || slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains(strings.Fields("and or but if when who that which all each every everyone some someone only"), strings.ToLower(word))
	})
	if verb > 0 && !tangled {
		subject := strings.Join(words[:verb], " ")
		named := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(subject, name) })
		if verb <= 2 || len(named) == 1 && strings.HasSuffix(subject, named[0]) && words[0] == "the" {
			return strings.Join(slices.Insert(words, verb+1, "not"), " ")
		}
	}
	return "it is not so that " + sentence
}

// phrase is some facts that are told together.
type phrase struct {
	facts []Fact
	words func(facts []Fact) string
}

// phrases words facts, telling together those that differ only at the end
// ("r1c2 is not 3, 5 or 8") or at the start ("neither r1c2 nor r1c3 is 5").
// With origins, each phrase names the steps that its facts came from.
func phrases(facts []Fact, origins bool) []string {
	// What was given is kept apart from what was derived, so that no step gets credit for it.
	type key struct {
		shared string
		given  bool
	}
	sharing := map[key]int{}
	for _, fact := range facts {
		sharing[key{fact.stem(), fact.From == ""}]++
		sharing[key{fact.predicate(), fact.From == ""}]++
	}
	var all []*phrase
	byKey := map[key]*phrase{}
	for _, fact := range facts {
		k, words := key{fact.stem(), fact.From == ""}, withTails
		if other := (key{fact.predicate(), k.given}); other.shared != "" && (k.shared == "" || sharing[other] > sharing[k]) {
			k, words = other, withSubjects
		}
		if k.shared == "" || byKey[k] == nil {
			byKey[k] = &phrase{words: words}
			all = append(all, byKey[k])
		}
		byKey[k].facts = append(byKey[k].facts, fact)
	}
	texts := make([]string, len(all))
	for i, phrase := range all {
		if texts[i] = phrase.facts[0].Words; len(phrase.facts) > 1 {
			texts[i] = phrase.words(phrase.facts)
		}
		if origins {
			texts[i] += stepReferences(phrase.facts)
		}
	}
	return texts
}

// stem is the words before the tail, or "" if tails cannot safely be listed after them.
func (f Fact) stem() string {
	if f.Tail == "" || !f.Negative && negates(f.Words) {
		return ""
	}
	return strings.TrimSuffix(f.Words, f.Tail)
}

func withTails(facts []Fact) string {
	stem, conjunction := facts[0].stem(), "and"
	if negates(stem) {
		conjunction = "or"
	}
	tails := mapped(facts, func(fact Fact) string { return glued(fact.Tail) })
	return stem + listed(tails, conjunction)
}

// subject is the words with which an exclusion and its opposite both start, short of the verb.
func (f Fact) subject() string {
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

// predicate is what an exclusion denies of its subject, after a space; or "".
func (f Fact) predicate() string {
	if subject := f.subject(); subject != "" && negates(f.Words) && !negates(f.Affirmed) {
		return strings.TrimPrefix(f.Affirmed, subject)
	}
	return ""
}

func withSubjects(facts []Fact) string {
	subjects := mapped(facts, func(fact Fact) string { return glued(fact.subject()) })
	if len(subjects) == 2 {
		return "neither " + listed(subjects, "nor") + facts[0].predicate()
	}
	return "none of " + listed(subjects, "and") + facts[0].predicate()
}

func stepReferences(facts []Fact) string {
	var steps []string
	for _, fact := range facts {
		if fact.From != "" && !slices.Contains(steps, fact.From) {
			steps = append(steps, fact.From)
		}
	}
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
	return " " + glued("[steps "+strings.Join(steps[:2], ", ")) + strings.Join(append([]string{""}, steps[2:]...), ", ") + "]"
}

// clauses joins phrases into one, with semicolons if they have lists of their own.
func clauses(phrases []string) string {
	hasList := func(phrase string) bool {
		return strings.Contains(phrase, " or ") || strings.Contains(phrase, " and ") || strings.Contains(phrase, " nor ")
	}
	if slices.ContainsFunc(phrases, hasList) {
		return strings.Join(phrases, "; ")
	}
	return listed(phrases, "and")
}
