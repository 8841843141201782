package english

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
)

// layout is a puzzle's text, sorted by what each line is for.
type layout struct {
	story []string // the title, the story and the questions
	lists []list
	clues []passage
}

// readLayout finds the categories, and the clues after them or else before.
func readLayout(file *source.File) (*layout, error) {
	all := passages(file)
	lists, first, end := findLists(all)
	l := &layout{lists: lists}
	if len(l.lists) == 0 {
		return nil, noLists(file)
	}
	before, after := joinWrapped(all[:first]), joinWrapped(all[end:])
	cluesFrom := len(before)
	if !slices.ContainsFunc(after, func(p passage) bool { return !p.isAside() }) {
		cluesFrom = firstClue(before)
	} else if at := slices.IndexFunc(before, func(p passage) bool { return p.marker == numeral }); at >= 0 && len(before)-at > len(after) {
		cluesFrom = at
	}
	for _, p := range before[:cluesFrom] {
		l.tell(p)
	}
	for _, p := range slices.Concat(before[cluesFrom:], after) {
		if p.isAside() {
			l.tell(p)
		} else {
			l.clues = append(l.clues, p)
		}
	}
	return l, nil
}

// firstClue finds where clues start that share the top of the file with the story.
func firstClue(all []passage) int {
	if at := slices.IndexFunc(all, func(p passage) bool { return p.marker == numeral || p.marker == bullet }); at >= 0 {
		return at
	}
	return slices.IndexFunc(all, passage.isSectionName) + 1
}

func (l *layout) tell(p passage) {
	if p.text != "" && !p.isSectionName() {
		l.story = append(l.story, p.text)
	}
}

func (p passage) isSectionName() bool {
	name := strings.TrimPrefix(strings.ToLower(strings.Trim(p.text, "*_:.=- ")), "the ")
	return slices.Contains([]string{"clues", "hints", "categories", "facts", "question", "questions"}, name)
}

// isAside reports whether a line among the clues is a heading or a question.
func (p passage) isAside() bool {
	if p.text == "" || p.marker == heading || p.isSectionName() {
		return true
	}
	if !strings.HasSuffix(p.text, "?") {
		return p.marker == bare && strings.HasSuffix(p.text, ":")
	}
	question := p.text[strings.LastIndex(p.text, ": ")+1:]
	return (asks(keysOf(tokenize(p.text))) || asks(keysOf(tokenize(question)))) && !strings.Contains(p.text, ". ")
}
