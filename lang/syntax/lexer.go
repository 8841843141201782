package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
)

// lexer cuts a file into tokens. Like the parser, it gives up by panicking with a *source.Error.
type lexer struct {
	file     *source.File
	text     string
	at       int
	newLine  bool  // a line has ended since the last token
	open     []int // the tokens of the brackets not yet closed
	tokens   []token
	comments []source.Span
	more     More // nil for a file that is all there
}

// wholeLexer is at the start of a file that is all there.
func wholeLexer(file *source.File) lexer {
	const mostReserved = 1 << 20 // a large file may be one long text
	return lexer{file: file, text: file.Text, newLine: true, tokens: make([]token, 0, min(len(file.Text)/2+2, mostReserved))}
}

// lex gives the tokens of file, of which the last is tEnd, and its comments.
func lex(file *source.File) ([]token, []source.Span) {
	l := wholeLexer(file)
	for l.skipBlanks(); l.at < len(l.text); l.skipBlanks() {
		l.token()
	}
	return l.finish(), l.comments
}

func (l *lexer) finish() []token {
	if len(l.open) > 0 {
		panic(unfinished(l.neverClosed()))
	}
	l.emit(tEnd, 0)
	return l.tokens
}

// emit makes a token of the next size bytes.
func (l *lexer) emit(k kind, size int) {
	l.tokens = append(l.tokens, token{start: int32(l.at), end: int32(l.at + size), kind: k, startsLine: l.newLine})
	l.at += size
	l.newLine = false
}

// errorf points at the next size bytes.
func (l *lexer) errorf(size int, format string, args ...any) *source.Error {
	return source.Errorf(l.file.Span(l.at, l.at+size), format, args...)
}

// skipBlanks passes over spaces, line ends and comments.
func (l *lexer) skipBlanks() {
	for l.skipSpaces(); l.at < len(l.text); l.skipSpaces() {
		switch l.text[l.at] {
		case '\n':
			l.newLine = true
			l.at++
		case '#':
			comment, _, _ := strings.Cut(l.text[l.at:], "\n")
			l.comments = append(l.comments, l.file.Span(l.at, l.at+len(comment)))
			l.at += len(comment)
		default:
			return
		}
	}
}

func (l *lexer) skipSpaces() {
	for l.at < len(l.text) {
		r, size := utf8.DecodeRuneInString(l.text[l.at:])
		if !isSpace(r) {
			return
		}
		l.at += size
	}
}

// isSpace includes the invisible spaces that come along with pasted text.
func isSpace(r rune) bool {
	if ' ' < r && r < utf8.RuneSelf {
		return false
	}
	return r == ' ' || r != '\n' && unicode.IsSpace(r) || r == '\u200B' || r == '\u2060' || r == '\uFEFF'
}

func (l *lexer) token() {
	switch c := l.text[l.at]; c {
	case '(':
		l.openBracket(tParen)
	case '[':
		l.openBracket(tSquare)
	case '{':
		l.openBracket(tCurly)
	case ')':
		l.closeBracket(tParen)
	case ']':
		l.closeBracket(tSquare)
	case '}':
		l.closeBracket(tCurly)
	case ',':
		l.emit(tComma, 1)
	case '"':
		l.quoted()
	default:
		if isDigit(c) {
			l.number()
		} else if size := wordSize(l.text[l.at:]); size > 0 {
			l.emit(max(tName, reserved[l.text[l.at:l.at+size]]), size)
		} else {
			l.symbol()
		}
	}
}

func (l *lexer) openBracket(k kind) {
	if len(l.open) >= MaxDepth {
		panic(tooDeep(l.file.Span(l.at, l.at+1)))
	}
	l.open = append(l.open, len(l.tokens))
	l.emit(k, 1)
}

func (l *lexer) closeBracket(opener kind) {
	closer := l.text[l.at : l.at+1]
	if len(l.open) == 0 {
		panic(l.errorf(1, "this `%s` closes no bracket", closer))
	}
	innermost := &l.tokens[l.open[len(l.open)-1]]
	if innermost.kind != opener {
		panic(l.neverClosed().Notef(l.file.Span(l.at, l.at+1), "a `%s` comes first", closer))
	}
	innermost.partner = int32(len(l.tokens))
	l.open = l.open[:len(l.open)-1]
	l.emit(tClose, 1)
}

func (l *lexer) neverClosed() *source.Error {
	opener := l.tokens[l.open[len(l.open)-1]]
	at := l.file.Span(int(opener.start), int(opener.end))
	line, column := at.LineColumn()
	return source.Errorf(at, "the bracket opened at %d:%d is never closed", line, column)
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// number needs a digit after a decimal point, so `1..9` is a range.
func (l *lexer) number() {
	rest := l.text[l.at:]
	digitsFrom := func(i int) int {
		for i < len(rest) && isDigit(rest[i]) {
			i++
		}
		return i
	}
	k, size := tInt, digitsFrom(0)
	if size+1 < len(rest) && rest[size] == '.' && isDigit(rest[size+1]) {
		k, size = tReal, digitsFrom(size+1)
	}
	if size+1 < len(rest) && (rest[size] == 'e' || rest[size] == 'E') {
		exponent := size + 1
		if rest[exponent] == '+' || rest[exponent] == '-' {
			exponent++
		}
		if end := digitsFrom(exponent); end > exponent {
			k, size = tReal, end
		}
	}
	if letters := wordSize(rest[size:]); letters > 0 {
		panic(l.errorf(size+letters, "this is not a number, and a name cannot start with a digit"))
	}
	l.emit(k, size)
}

// wordSize is the length in bytes of the word that starts text, or 0.
func wordSize(text string) int {
	for i, r := range text {
		switch {
		case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', r == '_':
		case '0' <= r && r <= '9' && i > 0:
		case r < utf8.RuneSelf:
			return i
		case unicode.IsLetter(r):
		case i > 0 && unicode.In(r, unicode.Digit, unicode.Mark, unicode.Join_Control):
		default:
			return i
		}
	}
	return len(text)
}

// IsName reports whether a program could declare text as a name.
func IsName(text string) bool {
	return text != "" && wordSize(text) == len(text) && !IsReserved(text)
}

func (l *lexer) symbol() {
	rest := l.text[l.at:]
	for i := range symbols {
		s := &symbols[i]
		if s.text[0] != rest[0] || !strings.HasPrefix(rest, s.text) {
			continue
		}
		if s.advice != "" {
			panic(l.errorf(len(s.text), "Thus has no `%s`: %s", s.text, s.advice))
		}
		l.emit(s.kind, len(s.text))
		return
	}
	r, size := utf8.DecodeRuneInString(rest)
	shown := fmt.Sprintf("%U", r)
	if unicode.IsGraphic(r) && !unicode.IsMark(r) {
		shown = fmt.Sprintf("`%c`", r)
	}
	panic(l.errorf(size, "the character %s has no meaning outside a text", shown))
}
