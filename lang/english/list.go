package english

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/source"
)

// A list is a category as it is typed: `Prices: $150, $160, $170`.
type list struct {
	source.Span
	label string
	items []string
	lines []passage
}

// A listStyle reads the list that some lines start with, if it is typed in that style.
type listStyle func(lines []passage) (list, bool)

// findLists gives the longest run of lists in one style, and the lines from first to end that it takes.
func findLists(lines []passage) (lists []list, first, end int) {
	for i, style := range []listStyle{inline(":"), inline("="), inline(" - "), inline(" – "), stacked} {
		for start := 0; start < len(lines); {
			run, next := style.run(lines[start:]), start
			for _, l := range run {
				next += len(l.lines)
			}
			if len(run) > len(lists) && (i == 0 || len(run) > 1) { // in the rarer styles, one alone is chance
				lists, first, end = run, start, next
			}
			start = max(next, start+1)
		}
	}
	return lists, first, end
}

// run gives the lists that lines start with. A title or a clue may have a colon
// and commas too, so one at either end that is wordy and of another size is left out.
func (style listStyle) run(lines []passage) []list {
	var run []list
	for len(lines) > 0 {
		l, ok := style(lines)
		if !ok || len(run) > 0 && l.isClueAfter(run[0]) {
			break
		}
		if run, lines = append(run, l), lines[len(l.lines):]; len(run) == 3 && isTitleOver(run) {
			break
		}
	}
	if len(run) > 1 && isTitleOver(run) {
		return run[:1]
	}
	return run
}

// isTitleOver reports whether the first of several lists only looks like one.
func isTitleOver(run []list) bool {
	uneven, wordy := len(run[0].items) != len(run[1].items), run[0].isWordy() && !run[1].isWordy()
	apart := !run[1].lines[0].follows && (len(run) == 2 || run[2].lines[0].follows)
	return uneven && wordy || apart && (uneven || wordy)
}

func (l list) isClueAfter(first list) bool {
	hasVerb := slices.ContainsFunc(strings.Fields(l.label), func(word string) bool { return roleOf(word) == rCopula })
	return hasVerb && strings.Count(first.label, " ") < 2 || len(l.items) != len(first.items) && l.isWordy() ||
		l.lines[0].marker == numeral && first.lines[0].marker != numeral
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

func newList(lines []passage, label string, items []string) (list, bool) {
	const longestItem = 10 // words
	l := list{Span: lines[0].To(lines[len(lines)-1].Span), label: strings.Trim(label, "*_`: "), items: items, lines: lines}
	return l, l.label != "" && len(items) > 1 && !slices.ContainsFunc(items, func(item string) bool {
		return strings.Count(item, " ") >= longestItem
	})
}

// inline is the style with the label, a mark and the items on one line, which may run on after a comma.
func inline(mark string) listStyle {
	return func(lines []passage) (list, bool) {
		label, rest, ok := lines[0].cutLabel(mark)
		if !ok {
			return list{}, false
		}
		n := 1
		for ; n < min(len(lines), maxEntities) && strings.HasSuffix(rest, ",") && lines[n].hasMoreItems(mark); n++ {
			rest += " " + lines[n].text
		}
		return newList(lines[:n], label, splitItems(rest))
	}
}

// cutLabel keeps the tabs in the rest of the line, which may separate the items.
func (p passage) cutLabel(mark string) (label, rest string, ok bool) {
	label, rest, ok = strings.Cut(p.Source(), mark)
	isTime := mark == ":" && label != "" && rest != "" && isDigit(label[len(label)-1]) && isDigit(rest[0])
	label, _ = unmark(singleSpaced(label))
	// The colon of "Clue 1:" is part of its number, and so not in the text.
	return label, strings.TrimFunc(strings.TrimLeft(rest, "*"), isBlank), ok && !isTime && strings.Contains(p.text, mark)
}

func (p passage) hasMoreItems(mark string) bool {
	_, _, labelled := p.cutLabel(mark)
	return p.follows && p.marker == bare && !labelled && !p.isSectionName() && p.isShort(splitItems(p.text))
}

// isShort reports whether a line and its items are no sentence.
func (p passage) isShort(items []string) bool {
	return !list{items: items}.isWordy() && (len(items) > 1 || !hasSuffix(p.text, ".", "?", "!") || !strings.Contains(p.text, " "))
}

// stacked is the style with the label on a line of its own, above a line of items or a bullet for each.
func stacked(lines []passage) (list, bool) {
	label := lines[0]
	if len(lines) < 2 || label.marker == bullet || label.isSectionName() || !label.isShort([]string{label.text}) {
		return list{}, false
	}
	var items []string
	for _, line := range lines[1:min(len(lines), maxEntities+2)] {
		if line.marker != bullet || !line.isShort([]string{line.text}) {
			break
		}
		items = append(items, unquote(line.text))
	}
	if len(items) > 1 {
		return newList(lines[:1+len(items)], label.text, items)
	}
	_, _, labelled := lines[1].cutLabel(":")
	if items = splitItems(lines[1].text); labelled || !lines[1].isShort(items) {
		return list{}, false
	}
	return newList(lines[:2], label.text, items)
}
