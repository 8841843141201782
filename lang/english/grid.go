package english

import (
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/source"
)

// A grid is what all the clues of a puzzle are read against.
type grid struct {
	categories []*category
	scales     []*category // those that have an order
	style      Style
	size       int
	round      bool // the places form a circle

	index      *index
	names      []string // the entities' capitalised words, to suggest for a misspelt one
	vocabulary wordSet  // the words of the story and the labels
	words      []string // of the story and the clues
	nouns      wordSet  // see findNouns

	measureNames  map[measure]string
	differentName string
}

func newGrid(l *layout) (*grid, error) {
	if err := checkLists(l.lists); err != nil {
		return nil, err
	}
	g := &grid{size: len(l.lists[0].items), vocabulary: wordSet{}}
	story := keysOf(tokenize(strings.Join(l.story, " . ")))
	g.vocabulary.add(story...)
	for _, list := range l.lists {
		c := newCategory(list.label, list.items)
		if err := checkEntities(list, c); err != nil {
			return nil, err
		}
		g.categories = append(g.categories, c)
		g.vocabulary.add(keysOf(c.words)...)
		for _, e := range c.entities {
			for _, t := range filter(e.tokens, func(t token) bool { return t.capital }) {
				g.names = append(g.names, t.text)
			}
		}
	}
	g.index = newIndex(g.categories, g.vocabulary)
	var clues []string
	for _, clue := range l.clues {
		clues = append(clues, keysOf(tokenize(clue.text))...)
	}
	g.words, g.nouns = slices.Concat(story, clues), findNouns(story, clues)
	g.addRow(story)
	g.scales = filter(g.categories, func(c *category) bool { return c.scale != nil })
	for _, c := range g.scales {
		c.heed(story)
	}
	g.round = slices.ContainsFunc([]string{" circle ", " circular ", " round table ", " clockwise ", " ring of "}, func(words string) bool {
		return strings.Contains(" "+strings.Join(story, " ")+" ", words)
	})
	g.chooseNames()
	return g, nil
}

func checkLists(lists []list) error {
	if len(lists) > maxCategories {
		return source.Limitf(lists[maxCategories].Span, "a puzzle may have at most %d categories", maxCategories)
	}
	size := len(slices.MinFunc(lists, func(a, b list) int { return len(a.items) - len(b.items) }).items)
	for i := range lists {
		l, first := &lists[i], lists[0]
		if l.rejoinLast(size); len(l.items) > maxEntities {
			return source.Limitf(l.Span, "a category may have at most %d entities", maxEntities)
		}
		if i > 0 && len(l.items) != len(first.items) {
			return source.Errorf(l.Span, "the categories must be of one size, but %s has %d entities and %s has %d",
				quote(l.label), len(l.items), quote(first.label), len(first.items)).Notef(first.Span, "%s is listed", quote(first.label))
		}
	}
	return nil
}

func checkEntities(l list, c *category) error {
	seen := wordSet{}
	for _, e := range c.entities {
		key := strings.Join(significant(e.tokens), " ")
		switch {
		case key == "":
			return source.Errorf(l.Span, "%s has no letter or digit by which a clue could name it", quote(e.text))
		case seen[key]:
			return source.Errorf(l.Span, "%s is in %s twice; the entities of a category must differ", quote(e.text), quote(l.label))
		}
		seen.add(key)
	}
	return nil
}

// addRow adds the places 1 to n if no list has them and the clues may need
// them. The model has the row only if a clue does use it.
func (g *grid) addRow(story []string) {
	reversed := strings.Contains(strings.Join(story, " "), "right to left")
	if rows := filter(g.categories, (*category).isRow); len(rows) > 0 {
		for _, c := range rows {
			c.scale.reversed = c.scale.reversed || reversed
		}
		if slices.ContainsFunc(rows, func(c *category) bool { return c.topics["across"] }) || g.rowNoun(story) == "" {
			return
		}
	}
	noun := g.rowNoun(g.words)
	if noun == "" && !speaksOfPlaces(g.words) && slices.ContainsFunc(g.categories, func(c *category) bool { return c.scale != nil }) {
		return
	}
	if noun == "" {
		noun = "position"
	}
	items := make([]string, g.size)
	for i := range items {
		items[i] = strconv.Itoa(i + 1)
	}
	row := newCategory(noun, items)
	row.implied, row.scale.reversed = true, reversed
	g.categories = slices.Insert(g.categories, 0, row)
}

// rowNoun finds the "house" of "five houses" or "the first house", unless a list is of those.
func (g *grid) rowNoun(words []string) string {
	for i := 1; i < len(words); i++ {
		word := words[i]
		if !isPlaceNoun(word) || slices.ContainsFunc(g.categories, func(c *category) bool { return c.scale != nil && c.own[stem(word)] }) {
			continue
		}
		q, n := numberAt(tokenize(words[i-1]))
		if n > 0 && (q.kind == ordinal || int(q.value) == g.size && singular(word) != word) &&
			!slices.ContainsFunc(g.categories, func(c *category) bool { return c.scale != nil && c.scale.kind == ordinal && q.kind == ordinal }) {
			return singular(word)
		}
	}
	return ""
}

func speaksOfPlaces(words []string) bool {
	for i, word := range words {
		pair := strings.Join(words[i:min(i+2, len(words))], " ")
		if pair == "left of" || pair == "right of" || pair == "the left" || pair == "the right" || word == "leftmost" || word == "rightmost" ||
			roleOf(pair) == rBeside || roleOf(word).is(rBeside, rNeighbor) && !strings.HasPrefix(word, "consecutive") {
			return true
		}
	}
	return false
}
