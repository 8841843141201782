package english

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// usage is what a formula needs the model to declare.
type usage struct {
	row       bool
	different bool
	measures  []measure
}

// refer is the source for an entity.
func (r *reader) refer(e *entity) string {
	r.uses.row = r.uses.row || e.category.implied
	if e.shared {
		return fmt.Sprintf("(%s, %s)", e.category.name, e.literal)
	}
	return e.literal
}

// measure is the source for an entity's number on a scale.
func (r *reader) measure(m measure, e *entity) string {
	r.uses.row, r.uses.measures = r.uses.row || m.implied, append(r.uses.measures, m)
	return fmt.Sprintf("%s(%s)", r.measureNames[m], r.refer(e))
}

// chooseNames decides how the model writes everything. Entities have the first claim on a name.
func (g *grid) chooseNames() {
	taken := wordSet{}
	taken.add("linked", "of", "categories", "wording", "x", "xs", "i", "j")
	for _, builtin := range value.Builtins {
		taken.add(builtin.Name)
	}
	homes := map[string]int{}
	for _, c := range g.categories {
		for _, e := range c.entities {
			homes[e.text]++
		}
	}
	for _, c := range g.categories {
		for _, e := range c.entities {
			e.shared = homes[e.text] > 1
			e.literal = literal(e, taken)
		}
	}
	g.measureNames = map[measure]string{}
	for _, c := range g.categories {
		c.name = fresh(taken, typeName(c))
	}
	for _, c := range g.scales {
		name := snakeCase(c.name)
		g.measureNames[measure{c, false}] = fresh(taken, name, name+"_of")
		g.measureNames[measure{c, true}] = fresh(taken, name+"_rank")
	}
	g.differentName = fresh(taken, "different")
}

// literal makes an entity a number or a member if it can be one as it is written, and otherwise a text.
func literal(e *entity, taken wordSet) string {
	if e.category.isNumbers() {
		return e.text
	}
	if !syntax.IsName(e.text) || taken[e.text] || e.shared || e.text[0] == '_' {
		return asText(e.text)
	}
	taken.add(e.text)
	return e.text
}

// isNumbers reports whether the entities are written as Thus writes whole numbers.
func (c *category) isNumbers() bool {
	return c.scale != nil && !slices.ContainsFunc(c.entities, func(e *entity) bool {
		return e.text != strconv.FormatInt(int64(e.value), 10)
	})
}

// fresh takes the first of names that is free, or else the last with a number.
func fresh(taken wordSet, names ...string) string {
	for i := 0; ; i++ {
		name := names[min(i, len(names)-1)]
		if i >= len(names) {
			name += strconv.Itoa(i - len(names) + 2)
		}
		if !taken[name] && syntax.IsName(name) {
			taken.add(name)
			return name
		}
	}
}

// typeName gives `HairColor` for "hair colors".
func typeName(c *category) string {
	words := keysOf(c.heading())
	if len(words) > 2 && words[1] == "of" && slices.Contains([]string{"type", "kind", "sort", "number"}, singular(words[0])) {
		words = words[2:]
	}
	var name strings.Builder
	for i, word := range words {
		if i == len(words)-1 || len(c.words) > 3 {
			word = singular(word)
		}
		first, size := utf8.DecodeRuneInString(word)
		name.WriteString(string(unicode.ToUpper(first)) + word[size:])
	}
	if !syntax.IsName(name.String()) {
		return "Category"
	}
	return name.String()
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}

// asText is the source of a text, which nothing in it can break out of.
func asText(s string) string { return value.Text(s).String() }
