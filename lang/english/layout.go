package english

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
)

// layout is a puzzle's text, sorted by what each line is for.
type layout struct {
	story []string // the title, the story and the questions
	lists []list
	clues []passage
}

// A passage is a line, or a clue that runs over several.
type passage struct {
	source.Span
	text     string // without its number or bullet, and with single spaces
	marker   marker
	indented bool
	follows  bool // no empty line comes before it
}

type marker int

const (
	bare marker = iota
	bullet
	numeral
	heading
)

var markerPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:([-*+–—] |[•·▪◦‣●] ?)|` +
		`((?:clue|hint) ?#?\d+ ?[-.:)]? ?|#?\d{1,3} ?(?:[.:]\)? |\) ?|[-–] )|[(\[]\w{1,3}[)\]] ?|#\d+ |[a-z]\) )|(#+ |[-=_*#]{3,}$))`)
})

// passages gives the lines that are not empty.
func passages(file *source.File) []passage {
	var all []passage
	start, follows := 0, false
	for line := range strings.Lines(file.Text) {
		trimmed := strings.TrimFunc(line, isBlank)
		if trimmed != "" {
			at := start + strings.Index(line, trimmed)
			p := passage{Span: file.Span(at, at+len(trimmed)), indented: at > start, follows: follows}
			p.text, p.marker = unmark(strings.Join(strings.FieldsFunc(trimmed, isBlank), " "))
			all = append(all, p)
		}
		start, follows = start+len(line), trimmed != ""
	}
	return all
}

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

// unmark takes the number or bullet off a line.
func unmark(text string) (string, marker) {
	if groups := markerPattern().FindStringSubmatch(text); groups != nil {
		return text[len(groups[0]):], marker(slices.IndexFunc(groups[1:], func(g string) bool { return g != "" }) + 1)
	}
	number, rest, _ := strings.Cut(text, ".") // "1.Ann", but not "1.5 kg"
	if first, _ := utf8.DecodeRuneInString(rest); unicode.IsLetter(first) && number != "" && strings.Trim(number, "0123456789") == "" {
		return rest, numeral
	}
	return text, bare
}

// readLayout finds the categories: the longest run of lines that look like
// lists. The clues come after them, or else before.
func readLayout(file *source.File) (*layout, error) {
	all := passages(file)
	l := &layout{}
	var first, end int
	for i := 0; i < len(all); i++ {
		if run := listsAt(all[i:]); len(run) > 0 {
			if len(run) > len(l.lists) {
				l.lists, first, end = run, i, i+len(run)
			}
			i += len(run) - 1
		}
	}
	if len(l.lists) == 0 {
		return nil, source.Errorf(file.Span(0, 0), "this puzzle lists no categories; "+
			"give each a line before the clues, such as `Pets: cat, dog, fish`")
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
	return asks(keysOf(tokenize(p.text))) && !strings.Contains(p.text, ". ")
}

// joinWrapped puts back together the sentences that were broken over lines.
func joinWrapped(all []passage) []passage {
	var joined []passage
	for start := 0; start < len(all); {
		p, texts := all[start], []string{all[start].text}
		for start++; start < len(all) && all[start].continues(p, all[start-1]); start++ {
			texts = append(texts, all[start].text)
		}
		p.Span, p.text = p.To(all[start-1].Span), strings.Join(texts, " ")
		joined = append(joined, p)
	}
	return joined
}

// continues reports whether p goes on with the passage whose lines run from first to last.
func (p passage) continues(first, last passage) bool {
	if p.marker != bare || !p.follows || first.marker == heading || last.isSectionName() || p.isSectionName() {
		return false
	}
	finished := hasSuffix(strings.TrimRight(last.text, `"”')`), ".", "?", "!", ":")
	if first.marker != bare {
		return !finished && !p.isAside() || p.indented && !first.indented
	}
	lastWord := last.text[strings.LastIndexByte(last.text, ' ')+1:]
	dangles := strings.HasSuffix(lastWord, ",") ||
		roleOf(lastWord).is(rDeterminer, rPreposition, rAnd, rBut, rOr, rNor, rThan, rRelative, rEither, rNeither)
	return !finished && (dangles || startsLower(p.text) && !startsLower(first.text) && strings.HasSuffix(p.text, "."))
}

func startsLower(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsLower(first)
}
