package describe

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
)

// span is the values from one code to another.
type span struct{ first, last int64 }

// unknown words what one variable may be, by blending what its author says of single values.
type unknown struct {
	model  *model.Model
	symbol *model.Symbol
	v      term.Var
}

func (u unknown) spell(code int64) string { return u.symbol.Range.Spell(u.symbol.Decode(code)) }

func (u unknown) end(relation value.Relation) string {
	return u.symbol.Text(u.v) + " " + relation.String()
}

// says gives the author's words for each value. They are plain if each shows its
// value, so that they can speak of a range; without an author's words they are not.
func (u unknown) says(codes ...int64) (sentences []string, plain bool, err error) {
	plain = true
	for _, code := range codes {
		said, err := model.Fact{Symbol: u.symbol, Var: u.v, Relation: value.Equal, Code: code}.Said()
		if err != nil {
			return nil, false, err
		}
		if plain = plain && strings.Contains(said, value.Display(u.symbol.Decode(code))); said == "" {
			said = u.symbol.Text(u.v) + " is " + u.spell(code)
		}
		sentences = append(sentences, said)
	}
	return sentences, plain, nil
}

func (u unknown) oneOf(spans []span) (string, error) {
	var codes []int64
	for _, span := range spans {
		codes = append(codes, span.first, span.last)
	}
	sentences, _, err := u.says(codes...)
	if err != nil {
		return "", err
	}
	return blend(sentences, func(ends []string) string {
		var items []string
		for pair := range slices.Chunk(ends, 2) {
			items = append(items, strings.Join(slices.Compact(pair), " to "))
		}
		return prose.Listed(items, "or")
	}), nil
}

func (u unknown) between(low, high int64) (string, error) {
	if _, plain, err := u.says(low, high); !plain {
		return u.spell(low) + " <= " + u.symbol.Text(u.v) + " <= " + u.spell(high), err
	}
	return u.oneOf([]span{{low, high}})
}

func (u unknown) bound(relation value.Relation, code int64) (string, error) {
	domain := u.model.Terms.Domain(u.v)
	other := domain.At(0)
	if other == code {
		other = domain.At(domain.Len() - 1)
	}
	if domain.Has(code) {
		if sentences, plain, err := u.says(code, other); plain || err != nil {
			return orBeyond(sentences, relation != value.GreaterOrEqual, false), err
		}
	}
	return model.Fact{Symbol: u.symbol, Var: u.v, Relation: relation, Code: code}.String(), nil
}

var (
	// placing are the words that lead to a moment or a position, as in "at 9" or "in room 3".
	placing     = []string{"at", "on", "in", "from"}
	unitsOfTime = []string{"minute", "hour", "day", "night", "week", "month", "quarter", "year", "time", "slot", "period", "round", "turn", "step"}
)

// around gives the words that some sentences share before and after the place in which they differ.
func around(sentences []string) (before, after []string) {
	start, end, _ := strings.Cut(blend(sentences, func([]string) string { return "\x00" }), "\x00")
	return strings.Fields(start), strings.Fields(end)
}

// placedAt finds the word of placing among the last two, or gives 0.
func placedAt(words []string) int {
	for i := len(words) - 1; i > 0 && i >= len(words)-2; i-- {
		if slices.Contains(placing, words[i]) {
			return i
		}
	}
	return 0
}

// orBeyond makes a bound of the first of two sentences about different values: "on day 7 or later",
// "3 or fewer trays". Unless the unknown is known to be scheduled, only its words tell a time from an amount.
func orBeyond(sentences []string, upper, scheduled bool) string {
	before, after := around(sentences)
	lower, higher := "less", "more"
	if at := placedAt(before); at > 0 {
		happensAt := at == len(before)-1 && before[at] == "at" && before[at-1] != "is" && (len(after) == 0 || slices.Contains(placing, after[0]))
		if scheduled || happensAt || slices.Contains(unitsOfTime, before[len(before)-1]) {
			lower, higher = "earlier", "later"
		}
	} else if slices.ContainsFunc(after[:min(len(after), 2)], isPlural) && !slices.Contains(placing, after[0]) {
		lower = "fewer"
	}
	if upper {
		higher = lower
	}
	return blend(sentences, func(middles []string) string { return middles[0] + " or " + higher })
}

func isPlural(word string) bool {
	return len(word) > len("has") && strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss")
}

// blend keeps the words with which all the sentences start and end, and joins what lies between.
func blend(sentences []string, join func(middles []string) string) string {
	if len(sentences) == 0 {
		return ""
	}
	words := lists.Map(sentences, strings.Fields)
	shortest := slices.Min(lists.Map(words, func(w []string) int { return len(w) }))
	agree := func(word func(w []string) string) bool { return len(slices.Compact(lists.Map(words, word))) == 1 }
	start, end := 0, 0
	for start < shortest-1 && agree(func(w []string) string { return w[start] }) {
		start++
	}
	for start+end < shortest-1 && agree(func(w []string) string { return w[len(w)-1-end] }) {
		end++
	}
	middles := lists.Map(words, func(w []string) string { return strings.Join(w[start:len(w)-end], " ") })
	return strings.Join(slices.Concat(words[0][:start], []string{join(middles)}, words[0][len(words[0])-end:]), " ")
}
