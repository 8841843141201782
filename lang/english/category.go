package english

import (
	"slices"
	"strings"
)

// A category is one list of the puzzle.
type category struct {
	label    string
	words    []token // of the label, without its remark in brackets
	entities []*entity
	scale    *scale  // nil if the entities have no order
	series   *series // that they come from, if any

	topics wordSet
	own    wordSet        // the stems of the label and of the units
	hints  map[string]int // how many of the topics have each stem

	implied bool   // the row of places, which no line lists
	name    string // in the model
}

// An entity is one item of a category.
type entity struct {
	category *category
	text     string
	tokens   []token
	value    float64 // on the category's scale

	literal string // in the model's type
	shared  bool   // another category has the same literal
}

func (e *entity) hasDigits() bool { return slices.ContainsFunc(e.tokens, token.isDigits) }

func newCategory(label string, items []string) *category {
	c := &category{label: label, topics: wordSet{}, own: wordSet{}, hints: map[string]int{}}
	title, remark, _ := strings.Cut(label, "(")
	c.words = tokenize(title)
	for _, t := range c.words {
		if t.isWord() && (len(c.words) == 1 || roleOf(t.key).is(rPlain, rUnread, rAgent)) {
			c.own.add(stem(t.key), stem(t.key)+"er")
		}
	}
	for _, t := range lex().topics {
		for word := range c.own {
			if t.names[word] {
				c.topics.add(t.name)
			}
		}
	}
	for _, item := range items {
		c.entities = append(c.entities, &entity{category: c, text: item, tokens: tokenize(item)})
	}
	c.findScale(tokenize(remark))
	for _, t := range lex().topics {
		if c.topics[t.name] {
			for word := range t.words {
				c.hints[word]++
			}
		}
	}
	return c
}

// pull is how strongly a word of a clue points to the category.
func (c *category) pull(word string) int {
	const ownWord = 3
	if word = stem(word); c.own[word] {
		return ownWord
	}
	return min(c.hints[word], ownWord-1)
}

// isPeople reports whether the entities are the names of those whom the puzzle is about.
func (c *category) isPeople() bool {
	return c.topics["people"] && len(c.heading()) == 1
}

// heading gives the words that name the category: all of a short label, and
// "hair colors" of "People have unique hair colors".
func (c *category) heading() []token {
	var runs [][]token
	open := false
	for _, t := range c.words {
		switch {
		case t.key == "'s":
		case len(c.words) > 3 && !roleOf(t.key).is(rPlain, rUnread) && t.key != "of", !t.isWord() && !t.isDigits():
			open = false
		case open:
			runs[len(runs)-1] = append(runs[len(runs)-1], t)
		case t.key != "of":
			runs, open = append(runs, []token{t}), true
		}
	}
	switch {
	case len(runs) == 0:
		return nil
	case open:
		return runs[len(runs)-1]
	}
	return runs[0]
}

// title is the heading, for a message.
func (c *category) title() string {
	if len(c.words) <= 3 {
		return c.label
	}
	return strings.Join(keysOf(c.heading()), " ")
}

func titles(categories []*category) string {
	names := make([]string, len(categories))
	for i, c := range categories {
		names[i] = quote(c.title())
	}
	return strings.Join(slices.Compact(names), " or ")
}

func quote(text string) string { return "`" + text + "`" }

// filter gives the items for which keep holds, and leaves its argument alone.
func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// best gives the items with the highest score.
func best[T any](items []T, score func(T) int) []T {
	var top []T
	var highest int
	for _, item := range items {
		switch s := score(item); {
		case top == nil || s > highest:
			top, highest = []T{item}, s
		case s == highest:
			top = append(top, item)
		}
	}
	return top
}

// prefer gives the items for which good holds, or all of them if it holds for none.
func prefer[T any](items []T, good func(T) bool) []T {
	if kept := filter(items, good); len(kept) > 0 {
		return kept
	}
	return items
}
