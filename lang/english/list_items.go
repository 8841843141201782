package english

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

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
		if item = singleSpaced(item); item != "" {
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
