package syntax

import (
	"errors"
	"strings"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
)

// ParseNext reads a file piece by piece, for a reader that goes on after a
// mistake. It parses from the offset start to a line end at which a statement
// ends, by the same rules as Parse. With or without an error, end is where the
// next piece starts.
func ParseNext(file *source.File, start int) (tree *File, end int, err error) {
	for end = start; ; {
		reached := end
		err = withParser(file, func(p *parser) {
			l := lexer{file: file, text: file.Text, at: start, newLine: true}
			l.linesPast(reached)
			p.tokens, p.comments, end = l.finish(), l.comments, l.at
			tree = p.program()
		})
		failure, failed := errors.AsType[*source.Error](err)
		switch {
		case !failed:
			return tree, end, nil
		case end == reached: // the lexer failed, so brackets cannot show where the statement ends
			return nil, nextUnindented(file.Text, int(failure.Span.Start)), err
		case failure.Fault != source.Unfinished || end == len(file.Text) || StartsCommand(file.Text[end:]):
			return nil, end, err
		}
	}
}

// StartsCommand reports whether text starts like `:quit`. A line that does is
// for the reader of the pieces, and ends the piece before it.
func StartsCommand(text string) bool {
	return strings.HasPrefix(text, ":?") || strings.HasPrefix(text, ":") && wordSize(text[1:]) > 0
}

// linesPast reads tokens up to the first line after offset that could start a statement.
func (l *lexer) linesPast(offset int) {
	for l.skipBlanks(); l.at < len(l.text); l.skipBlanks() {
		if l.newLine && l.at > offset && len(l.open) == 0 && !l.goesOn() {
			return
		}
		l.token()
	}
}

// goesOn reports whether the last line and the next may belong together. A
// wrong yes only makes the piece longer; a line that needs more is found by the parser.
func (l *lexer) goesOn() bool {
	if len(l.tokens) == 0 {
		return true
	}
	rest := l.text[l.at:]
	if last := l.tokens[len(l.tokens)-1].kind; infixes[last].level != noOperator || last == tComma {
		return !StartsCommand(rest)
	}
	switch word := rest[:wordSize(rest)]; word {
	case "":
		first, _ := utf8.DecodeRuneInString(rest)
		return strings.ContainsRune("=!<>.,:+-*/^∧∨⇒⇔≠≤≥∈", first) && !StartsCommand(rest)
	case "not":
		after := strings.TrimLeftFunc(rest[len(word):], isSpace)
		return after[:wordSize(after)] == "in"
	default:
		return infixes[reserved[word]].level != noOperator || word == "else" || isClauseWord(word)
	}
}

// nextUnindented finds the next line that does not look like the inside or the end of a block.
func nextUnindented(text string, from int) int {
	for from < len(text) {
		rest, _, _ := strings.Cut(text[from:], "\n")
		if from += len(rest) + 1; from < len(text) && !strings.ContainsRune(" \t\n#)]}", rune(text[from])) {
			return from
		}
	}
	return len(text)
}
