package english

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A token is a word, a run of digits or a mark.
type token struct {
	key     string // in lower case, without accents, with contractions written out
	text    string // as written; one token of a contraction has it all
	capital bool
	glued   bool // no space comes before it
}

func (t token) isDigits() bool { return strings.ContainsAny(t.key[:min(2, len(t.key))], "0123456789") }

func (t token) isWord() bool {
	r, _ := utf8.DecodeRuneInString(t.key)
	return unicode.IsLetter(r)
}

// feetAndInches matches a height, whose key is the number of inches.
const feetAndInches = `\b(\d)(?:['’′] ?|[ -]?(?:ft\.?|feet|foot),?[ -])(\d\d?)\b(?: ?(?:inches|inch)\b| in\b\.?|″)?`

var tokenPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)` + feetAndInches + `|(?:[a-z]\.)+[a-z]\b\.?|\d+(?::\d\d)+|\d{1,3}(?:,\d{3})+\b(?:\.\d+)?|\d+(?:\.\d+)?|` +
		`[\pL\pM]+(?:['’‘´ʼ][\pL\pM]+)*|--+|[^\s\pZ\p{Cc}\p{Cf}]`)
})

// tokenize splits letters from digits and drops hyphens and quotes, so that
// "F-150" and "f150" come out alike.
func tokenize(text string) []token {
	var tokens []token
	for _, at := range tokenPattern().FindAllStringSubmatchIndex(text, -1) {
		written := text[at[0]:at[1]]
		before, _ := utf8.DecodeLastRuneInString(text[:at[0]])
		after, _ := utf8.DecodeRuneInString(text[at[1]:])
		first, _ := utf8.DecodeRuneInString(written)
		keys := keysFor(written, before, after)
		if at[2] >= 0 {
			keys = []string{fmt.Sprint(12*figure(text[at[2]:at[3]]) + figure(text[at[4]:at[5]])), "inch"}
		}
		for i, key := range keys {
			switch {
			case i == 0:
				tokens = append(tokens, token{key, written, unicode.IsUpper(first), !isGap(before)})
			case key == "not": // the half of "isn't" that a message will quote
				tokens[len(tokens)-1].text = ""
				tokens = append(tokens, token{key: key, text: written, glued: true})
			default:
				tokens = append(tokens, token{key: key, glued: true})
			}
		}
	}
	return unabbreviate(tokens)
}

func isGap(r rune) bool { return r == utf8.RuneError || unicode.IsSpace(r) }

// keysFor gives the tokens that a match stands for, given the characters on each side.
func keysFor(written string, before, after rune) []string {
	first, _ := utf8.DecodeRuneInString(written)
	switch {
	case unicode.IsLetter(first):
		return expand(strings.ReplaceAll(lowered(written), ".", ""))
	case strings.ContainsRune("'’", first) && (before == 's' || before == 'S') && isGap(after):
		return []string{"'s"}
	case strings.ContainsRune("'’‘´ʼ`\"“”„«»{}_*", first) && (first != '*' || !isGap(before) || !isGap(after)):
		return nil
	case unicode.Is(unicode.Pd, first) || first == '−':
		return dashKeys(written, before, after)
	}
	return []string{written}
}

// dashKeys tells a dash from a hyphen, and both from the signs in "-5" and "A-".
func dashKeys(written string, before, after rune) []string {
	switch {
	case written == "—" || strings.HasPrefix(written, "--") || isGap(before) && isGap(after):
		return []string{"—"}
	case isGap(before), unicode.IsUpper(before) && !unicode.IsLetter(after) && !unicode.IsDigit(after):
		return []string{"-"}
	}
	return nil
}

// lowered also takes off accents, and straightens apostrophes.
func lowered(word string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case strings.ContainsRune("’‘´ʼ", r):
			return '\''
		case 0x300 <= r && r <= 0x333: // accents, but not the strokes that cross a word out
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(word))
}

// expand writes out a contraction.
func expand(word string) []string {
	at := strings.LastIndexByte(word, '\'')
	if at < 0 {
		return []string{word}
	}
	head := strings.ReplaceAll(word[:at], "'", "")
	switch tail := word[at+1:]; tail {
	case "s":
		return []string{head, "'s"}
	case "t":
		if roleOf(strings.TrimSuffix(head, "n")) == rCopula {
			return []string{"is", "not"}
		}
		return []string{"does", "not"}
	case "re":
		return []string{head, "are"}
	case "ll", "d", "ve":
		return []string{head, "will"}
	default:
		return []string{head + tail}
	}
}

// unabbreviate drops the full stops of "Dr. Lee" and "5 ft. tall", and writes out "No. 5" and "$5/month".
func unabbreviate(tokens []token) []token {
	kept := make([]token, 0, len(tokens))
	for i, t := range tokens {
		opensSentence := i+1 == len(tokens) || tokens[i+1].capital && !roleOf(tokens[i+1].key).is(rCopula, rAuxiliary)
		if t.key == "." && i > 0 && abbreviates(tokens[:i], opensSentence) {
			continue
		}
		if t.key == "no" && i+2 < len(tokens) && tokens[i+1].key == "." && tokens[i+2].isDigits() {
			t.key, tokens[i+1].key = "number", "#"
		}
		if t.key == "/" && i > 0 && tokens[i-1].isDigits() && unitsOf(keyAt(tokens, i+1)) != nil {
			t.key = "per"
		}
		kept = append(kept, t)
		isTitle := t.key == "pm" && (i == 0 || !isNumber(tokens[i-1]))
		if t.isWord() && strings.HasSuffix(t.text, ".") && opensSentence && !isTitle { // "at 9 a.m. Bob ..."
			kept = append(kept, token{key: ".", glued: true})
		}
	}
	return kept
}

func isNumber(t token) bool { return t.isDigits() || lex().numbers[t.key].kind != 0 }

// abbreviates reports whether a full stop after these tokens is only that of an abbreviation.
func abbreviates(before []token, beforeCapital bool) bool {
	last := len(before) - 1
	word := before[last]
	street := (word.key == "st" || word.key == "dr") && last > 1 && before[last-1].capital && roleOf(before[last-1].key) == rPlain
	initial := word.capital && len(word.key) == 1 && keyAt(before, last-1) == "."
	return isTitle(word.key) && !street || !beforeCapital && (street || initial || isAbbreviation(word.key) || len(word.key) < 3 && unitsOf(word.key) != nil)
}

// asks reports whether a sentence starts as a question or an instruction does, perhaps after "Now,".
func asks(words []string) bool {
	if len(words) > 2 && (words[0] == "now" || words[0] == "so" || words[0] == "the" && words[1] == "question") {
		return isPrompt(words[1]) || isPrompt(words[2])
	}
	return len(words) > 0 && isPrompt(words[0])
}

func keysOf(tokens []token) []string {
	keys := make([]string, len(tokens))
	for i, t := range tokens {
		keys[i] = t.key
	}
	return keys
}

// keyAt is the key of tokens[i], or "" past either end.
func keyAt(tokens []token, i int) string {
	if i < 0 || i >= len(tokens) {
		return ""
	}
	return tokens[i].key
}
