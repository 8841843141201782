package syntax

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/thus-lang/thus/lang/source"
)

// More adds a line to the text of a file that is still arriving, and reports
// whether it did.
type More func(Need) bool

// Need says how much the parser wants another line.
type Need int

// The needs.
const (
	// Optional is a line that only shows whether a statement goes on, or that would follow
	// the first words of a statement when nothing stands after them.
	Optional Need = iota
	// Required is a line without which the statement is unfinished.
	Required
)

// ParseNext reads the first piece of a file, for a reader that goes on after a
// mistake. It parses up to a line end at which a statement ends, by the same
// rules as Parse. With or without an error, end is where the next piece starts.
func ParseNext(file *source.File, more More) (tree *File, end int, err error) {
	for reached, looksAhead := 0, false; ; {
		l := lexer{file: file, text: file.Text, newLine: true, more: more}
		end = -1
		err = withParser(file, func(p *parser) {
			l.linesPast(reached, looksAhead)
			p.tokens, p.comments, end = l.finish(), l.comments, l.at
			tree = p.program()
		})
		failure, failed := errors.AsType[*source.Error](err)
		switch {
		case !failed && !looksAhead && end == len(file.Text) && l.mayGoOn() && more(Optional):
			looksAhead = true
		case !failed:
			return tree, end, nil
		case end < 0: // the lexer failed, so brackets cannot show where the statement ends
			return nil, l.nextUnindented(int(failure.Span.Start)), err
		case failure.Fault != source.Unfinished || end == len(file.Text) && !more(l.needToFinish()) || StartsCommand(file.Text[end:]):
			return nil, end, err
		default:
			reached = end
		}
	}
}

// needToFinish is Optional for a bare `why` or `rule`, whose author is likelier to
// wonder what it takes than to go on.
func (l *lexer) needToFinish() Need {
	words := l.tokens[:len(l.tokens)-1]
	text := strings.Join(strings.Fields(strings.TrimPrefix(l.text[words[0].start:words[len(words)-1].end], "trace ")), " ")
	if IsReserved(text) || slices.ContainsFunc(forms, func(f form) bool { return string(f.verb) == text }) {
		return Optional
	}
	return Required
}

// mayGoOn reports whether another line could continue the tokens so far. None can after `;`.
func (l *lexer) mayGoOn() bool {
	last := len(l.tokens) - 1
	if last >= 0 && l.tokens[last].kind == tEnd {
		last--
	}
	return last < 0 || l.tokens[last].kind != tSemicolon
}

// StartsCommand reports whether text starts like `:quit`. A line that does is
// for the reader of the pieces, and ends the piece before it.
func StartsCommand(text string) bool {
	return strings.HasPrefix(text, ":?") || strings.HasPrefix(text, ":") && wordSize(text[1:]) > 0
}

// pull reports whether the text has grown by a line.
func (l *lexer) pull(need Need) bool {
	grown := l.more != nil && l.more(need)
	l.text = l.file.Text
	return grown
}

// linesPast reads tokens up to the first line after offset that could start a statement.
func (l *lexer) linesPast(offset int, looksAhead bool) {
	for {
		l.skipBlanks()
		needed := len(l.open) > 0 || len(l.tokens) > 0 && (l.dangles() || int(l.tokens[len(l.tokens)-1].end) <= offset)
		switch {
		case l.at == len(l.text):
			if grown := needed && l.pull(Required) || !needed && looksAhead && l.mayGoOn() && l.pull(Optional); !grown {
				return
			}
		case l.newLine && len(l.tokens) > 0 && (StartsCommand(l.text[l.at:]) || !needed && !Continues(l.text[l.at:])):
			return
		default:
			l.token()
		}
	}
}

// dangles reports whether the last token wants another after it.
func (l *lexer) dangles() bool {
	last := l.tokens[len(l.tokens)-1].kind
	return infixes[last].level != noOperator || last == tComma
}

// Continues reports whether a line that starts with rest may belong with the last. A wrong yes
// only makes the piece longer; a line that needs more is found by the parser.
func Continues(rest string) bool {
	switch word := rest[:wordSize(rest)]; word {
	case "":
		first, _ := utf8.DecodeRuneInString(rest)
		return strings.ContainsRune("=!<>.,:+-*/^∧∨⇒⇔≠≤≥∈", first)
	case "not":
		after := strings.TrimLeftFunc(rest[len(word):], isSpace)
		return after[:wordSize(after)] == "in"
	default:
		return infixes[reserved[word]].level != noOperator || word == "else" || isClauseWord(word)
	}
}

// nextUnindented finds the next line that does not look like the inside or the end of a block.
func (l *lexer) nextUnindented(from int) int {
	for from < len(l.text) {
		rest, _, _ := strings.Cut(l.text[from:], "\n")
		if from += len(rest) + 1; from == len(l.text) && len(l.open) > 0 {
			l.pull(Optional)
		}
		if from < len(l.text) && !strings.ContainsRune(" \t\n#)]}", rune(l.text[from])) {
			return from
		}
	}
	return len(l.text)
}
