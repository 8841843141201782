package english

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
)

// A passage is a line, one of the numbered clues on a line, or a clue that runs over several.
type passage struct {
	source.Span
	text     string // without its number or bullet, and with single spaces
	marker   marker
	number   string // as typed, such as "3" or "iv"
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

// markerPattern has a group for each marker but bare, in order.
var markerPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:([-*+–—] |[•·▪◦‣●] ?)|` +
		`((?:clue|hint) ?#?\d+ ?[-.:)]? ?|#?\d{1,3} ?(?:[.:]\)? |\) ?|[-–] )|[(\[]\w{1,3}[)\]] ?|#\d+ |[a-z]\) |(?:[ivx]{1,5}|(?-i:[a-z]))\. )|` +
		`(#+ |[-=_*#]{3,}$))`)
})

// passages gives the lines that are not empty.
func passages(file *source.File) []passage {
	var all []passage
	start, follows := 0, false
	for line := range strings.Lines(file.Text) {
		for _, piece := range cutAtNumbers(line) {
			trimmed := strings.TrimFunc(piece, isBlank)
			if trimmed != "" {
				at := start + strings.Index(piece, trimmed)
				p := passage{Span: file.Span(at, at+len(trimmed)), indented: at > start, follows: follows}
				line := singleSpaced(trimmed)
				if p.text, p.marker = unmark(line); p.marker == numeral {
					p.number = numberIn(strings.TrimSuffix(line, p.text))
				}
				all = append(all, p)
			}
			start, follows = start+len(piece), trimmed != ""
		}
	}
	return all
}

var clueNumberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[.!?:])\s*(\(?(\d{1,3})[.)])\s`)
})

// cutAtNumbers parts "Clues: 1. Ann ... 2. Bob ...". The numbers must count up, from 1 unless they open the line.
func cutAtNumbers(line string) (pieces []string) {
	start, expected := 0, 1
	for _, at := range clueNumberPattern().FindAllStringSubmatchIndex(line, -1) {
		number, _ := strconv.Atoi(line[at[4]:at[5]])
		switch before := strings.TrimSpace(line[start:at[2]]); {
		case before == "":
			expected = number + 1
		case number == expected && at[2] > at[0]+1 && (number > 1 || passage{text: before}.isSectionName()):
			pieces, start, expected = append(pieces, line[start:at[2]]), at[2], number+1
		}
	}
	return append(pieces, line[start:])
}

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\u200b' || r == '\ufeff'
}

func singleSpaced(text string) string { return strings.Join(strings.FieldsFunc(text, isBlank), " ") }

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

// numberIn gives the 3 of "Clue #3:", or the b of "(b)".
func numberIn(marker string) string {
	tokens := filter(tokenize(marker), func(t token) bool { return t.isWord() || t.isDigits() })
	if len(tokens) == 0 {
		return ""
	}
	return tokens[len(tokens)-1].text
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
