package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/thus-lang/thus/lang/source"
)

// A list is the line of a category: `Prices: $150, $160, $170`.
type list struct {
	source.Span
	label string
	items []string
}

// listsAt gives the lists that lines start with. A title or a clue may have a
// colon and commas too, so one at either end that is wordy and of another size is left out.
func listsAt(lines []passage) []list {
	var run []list
	for _, line := range lines {
		l, ok := readList(line)
		if !ok || len(run) > 0 && (l.isClueAfter(run[0]) || line.marker == numeral && lines[0].marker != numeral) {
			break
		}
		run = append(run, l)
	}
	if len(run) < 2 {
		return run
	}
	uneven, wordy, apart := len(run[0].items) != len(run[1].items), run[0].isWordy() && !run[1].isWordy(), !lines[1].follows
	if uneven && wordy || apart && (uneven || wordy) && (len(run) == 2 || lines[2].follows) {
		return run[:1]
	}
	return run
}

func (l list) isClueAfter(first list) bool {
	hasVerb := slices.ContainsFunc(strings.Fields(l.label), func(word string) bool { return roleOf(word) == rCopula })
	return hasVerb && strings.Count(first.label, " ") < 2 || len(l.items) != len(first.items) && l.isWordy()
}

// isWordy reports whether a list reads like a sentence.
func (l list) isWordy() bool {
	return slices.ContainsFunc(l.items, func(item string) bool {
		words := strings.Fields(item)
		return len(words) > 4 || len(words) > 1 && slices.ContainsFunc(words, func(word string) bool {
			return roleOf(word).is(rCopula, rAuxiliary, rRelative, rLight)
		})
	})
}

func readList(line passage) (list, bool) {
	const longestItem = 10 // words
	label, rest, ok := strings.Cut(line.Source(), ":")
	if !ok || !strings.Contains(line.text, ":") { // the colon of "Clue 1:" is part of its number
		return list{}, false
	}
	label, _ = unmark(strings.Join(strings.FieldsFunc(label, isBlank), " "))
	l := list{Span: line.Span, label: strings.Trim(label, "*_` ")}
	isTime := label != "" && rest != "" && isDigit(label[len(label)-1]) && isDigit(rest[0])
	if l.label == "" || isTime {
		return list{}, false
	}
	l.items = splitItems(strings.TrimFunc(strings.TrimLeft(rest, "*"), isBlank))
	return l, len(l.items) > 1 && !slices.ContainsFunc(l.items, func(item string) bool {
		return strings.Count(item, " ") >= longestItem
	})
}

var rangePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(\d{1,4}) ?(?:-|–|\.\.|to|through) ?(\d{1,4})$`)
})

func splitItems(text string) []string {
	if !hasSuffix(text, ".m.", ".M.") {
		text = strings.TrimSuffix(text, ".")
	}
	if bounds := rangePattern().FindStringSubmatch(text); bounds != nil {
		var items []string
		for n := int(figure(bounds[1])); n <= int(figure(bounds[2])) && len(items) <= maxEntities; n++ {
			items = append(items, strconv.Itoa(n))
		}
		return items
	}
	if hasSuffix(text, "]", "}") && strings.ContainsAny(text[:1], "[{") {
		text = text[1 : len(text)-1]
	}
	var items []string
	for _, item := range separate(text) {
		if item = strings.Join(strings.FieldsFunc(item, isBlank), " "); item != "" {
			items = append(items, item)
		}
	}
	items = splitLast(items)
	for i, item := range items {
		items[i] = unquote(item)
	}
	return items
}

// separate splits at the first kind of separator that the text has.
func separate(text string) []string {
	for _, separator := range []string{";", "|"} {
		if strings.Contains(text, separator) {
			return strings.Split(text, separator)
		}
	}
	if items := splitAtCommas(text); len(items) > 1 {
		return items
	}
	for _, separator := range []string{",", "\t", "/"} {
		if strings.Contains(text, separator) {
			return strings.Split(text, separator)
		}
	}
	return []string{text}
}

// splitAtCommas leaves alone the commas in "27,500" and in quotes.
func splitAtCommas(text string) []string {
	var items []string
	start, quoted := 0, false
	for i, r := range text {
		switch {
		case strings.ContainsRune("\"`“”", r) && (quoted || strings.TrimSpace(text[start:i]) == ""):
			quoted = !quoted
		case r == ',' && !quoted && !groupsDigits(text, i):
			items, start = append(items, text[start:i]), i+1
		}
	}
	return append(items, text[start:])
}

func groupsDigits(text string, comma int) bool {
	digits := 0
	for comma+1+digits < len(text) && isDigit(text[comma+1+digits]) {
		digits++
	}
	return comma > 0 && isDigit(text[comma-1]) && digits == 3
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// splitLast takes the "and" out of "a, b and c". Whether "fish and chips" is
// one item or two shows only beside the other lists: see rejoinLast.
func splitLast(items []string) []string {
	if len(items) == 0 {
		return nil
	}
	last := len(items) - 1
	for _, word := range []string{"and ", "or ", "& "} {
		if rest, ok := strings.CutPrefix(items[last], word); ok {
			return append(items[:last], rest)
		}
	}
	if a, b, ok := strings.Cut(items[last], " and "); ok && unquote(items[last]) == items[last] {
		return append(items[:last], a, b)
	}
	return items
}

// rejoinLast undoes splitLast if that left the list one longer than size.
func (l *list) rejoinLast(size int) {
	if len(l.items) != size+1 {
		return
	}
	if whole := l.items[size-1] + " and " + l.items[size]; strings.Contains(l.Source(), whole) {
		l.items = append(l.items[:size-1], whole)
	}
}

func unquote(item string) string {
	for _, pair := range [][2]string{{"`", "`"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}, {"‘", "’"}} {
		rest, opens := strings.CutPrefix(item, pair[0])
		if inside, closes := strings.CutSuffix(rest, pair[1]); opens && closes && inside != "" && !strings.Contains(inside, pair[1]+" ") {
			return inside
		}
	}
	return item
}
