package syntax

import (
	"strings"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
)

const rawQuote = `"""`

// quoted reads a text. One with interpolation becomes a tTemplate that
// brackets tPieces and the ordinary tokens of each `{…}`, so that positions
// inside it need no special care.
func (l *lexer) quoted() {
	if strings.HasPrefix(l.text[l.at:], rawQuote) {
		l.rawText()
		return
	}
	quote := l.at
	if end := l.pieceEnd(quote, quote+1); l.text[end] == '"' {
		l.emit(tText, end+1-quote)
		return
	}
	l.openBracket(tTemplate)
	for {
		if end := l.pieceEnd(quote, l.at); end > l.at {
			l.emit(tPiece, end-l.at)
		}
		if l.text[l.at] == '"' {
			l.closeBracket(tTemplate)
			return
		}
		l.interpolation()
	}
}

func (l *lexer) rawText() {
	inside := strings.Index(l.text[l.at+len(rawQuote):], rawQuote)
	for searched := len(l.text); inside < 0 && l.pull(Required); searched = len(l.text) {
		if found := strings.Index(l.text[searched:], rawQuote); found >= 0 {
			inside = searched + found - l.at - len(rawQuote)
		}
	}
	if inside < 0 {
		panic(unfinished(l.errorf(len(rawQuote), "this text is never closed: end it with %s", rawQuote)))
	}
	size := inside + 2*len(rawQuote)
	for l.at+size < len(l.text) && l.text[l.at+size] == '"' { // the text itself ends in a quote
		size++
	}
	l.emit(tRawText, size)
}

// pieceEnd finds the closing quote or the next interpolation of the text that opens at quote.
func (l *lexer) pieceEnd(quote, from int) int {
	i := from
	for ; i < len(l.text) && l.text[i] != '\n'; i++ {
		switch rest := l.text[i:]; {
		case strings.HasPrefix(rest, "{{"):
			i++
		case rest[0] == '"', rest[0] == '{':
			return i
		case rest[0] == '\\' && len(rest) > 1 && rest[1] != '\n':
			l.checkEscape(i)
			i++
		}
	}
	panic(l.unclosedText(quote, i))
}

func (l *lexer) checkEscape(at int) {
	r, size := utf8.DecodeRuneInString(l.text[at+1:])
	if strings.ContainsRune(`nt"\`, r) {
		return
	}
	advice := "a text knows `\\n`, `\\t`, `\\\"`, and `\\\\` for a backslash"
	if r == '{' || r == '}' {
		advice = "write a brace twice, as in `{{`"
	}
	panic(source.Errorf(l.file.Span(at, at+1+size), "unknown escape: %s", advice))
}

func (l *lexer) unclosedText(quote, lineEnd int) *source.Error {
	// In "{" the second quote seems to open a text inside an interpolation.
	for i := len(l.open) - 2; i >= 0; i-- {
		if l.tokens[l.open[i]].kind == tTemplate {
			return l.unclosedInterpolation(int(l.tokens[l.open[i+1]].start))
		}
	}
	advice := "a text of several lines goes between " + rawQuote
	if strings.ContainsAny(l.text[quote:lineEnd], "“”") {
		advice = "end it with a straight quote, not a typographic one"
	}
	return source.Errorf(l.file.Span(quote, quote+1), "this text is not closed on its line; %s", advice)
}

func (l *lexer) unclosedInterpolation(brace int) *source.Error {
	return source.Errorf(l.file.Span(brace, brace+1), "this `{` in a text is never closed; write `{{` for a brace")
}

func (l *lexer) interpolation() {
	brace, outside := l.at, len(l.open)
	for l.openBracket(tCurly); len(l.open) > outside; l.token() {
		l.skipSpaces()
		if l.at == len(l.text) || l.text[l.at] == '\n' {
			panic(l.unclosedInterpolation(brace))
		}
		if strings.HasPrefix(l.text[l.at:], `\"`) {
			panic(l.errorf(2, "a quote needs no backslash between the braces of a text; write `{{` for a brace"))
		}
	}
}

// unescape gives the meaning of a plain stretch of text, which the lexer has checked.
func unescape(piece string) string {
	if !strings.ContainsAny(piece, `\{}`) {
		return piece
	}
	return escapes.Replace(piece)
}

var escapes = strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\"`, `"`, `\\`, `\`, "{{", "{", "}}", "}")
