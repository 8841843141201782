package syntax

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/lang/source"
)

// maxMistakes ends the reading of a file that is no program. Each bracket that is
// never closed costs a pass over the rest of the text.
const maxMistakes = 200

// Mistake is a syntax error, and the text that was passed over because of it.
type Mistake struct {
	*source.Error
	Skipped source.Span
}

// ParseAll is Parse for an editor: it goes on after a mistake, and the tree has
// every statement that could be read. The mistakes are in the order of the text.
func ParseAll(file *source.File) (*File, []Mistake) {
	tree, mistakes := &File{Source: file}, []Mistake(nil)
	_ = withParser(file, func(p *parser) { // every statement is attempted, so nothing fails here
		p.tokens, p.comments, mistakes = lexAll(file)
		p.recovers = true
		tree = p.program()
		mistakes = append(mistakes, p.mistakes...)
	})
	slices.SortStableFunc(mistakes, func(a, b Mistake) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return tree, mistakes
}

// lexAll is lex that leaves out each top-level statement with a mistake. Brackets
// cannot show where such a statement ends, so the indentation has to.
func lexAll(file *source.File) (tokens []token, comments []source.Span, mistakes []Mistake) {
	l := wholeLexer(file)
	for {
		kept, from := len(l.tokens), l.at
		err := catch(func() {
			for l.skipBlanks(); l.at < len(l.text); l.skipBlanks() {
				if len(l.open) == 0 && l.at > 0 && l.text[l.at-1] == '\n' && !Continues(l.text[l.at:]) {
					kept, from = len(l.tokens), l.at
				}
				l.token()
			}
			l.finish()
		})
		if err == nil {
			return l.tokens, l.comments, mistakes
		}
		err = cmp.Or(l.leftOpen(), err)
		l.tokens, l.open, l.newLine = l.tokens[:kept], nil, true
		l.comments = slices.DeleteFunc(l.comments, func(comment source.Span) bool { return int(comment.Start) >= from })
		if l.at = l.nextUnindented(int(err.Span.Start)); len(mistakes) == maxMistakes {
			l.at = len(l.text)
		}
		mistakes = append(mistakes, Mistake{err, file.Span(from, l.at)})
	}
}

// leftOpen blames a bracket that was still open when a later statement began, if there is one:
// what failed after that is a mistake of its own. A block may hold such a statement, if it is ever closed.
func (l *lexer) leftOpen() *source.Error {
	if len(l.open) == 0 || l.tokens[l.open[0]].kind == tCurly && l.at < len(l.text) {
		return nil
	}
	for i := l.open[0] + 1; i < len(l.tokens); i++ {
		if t := l.tokens[i]; l.text[t.start-1] == '\n' && inScript.statement(l.text[t.start:t.end]) != nil {
			l.open = slices.DeleteFunc(l.open, func(opener int) bool { return opener > i })
			return l.neverClosed()
		}
	}
	return nil
}

// readOrSkip reads one statement of a block that ends at the token end. After a mistake
// it moves on to where the next statement seems to start, and reports false.
func (p *parser) readOrSkip(end int, read func()) bool {
	if !p.recovers {
		read()
		return true
	}
	first := p.at
	err := p.attempt(read)
	if err == nil {
		return true
	}
	for p.at < end && p.peek() != tSemicolon && (p.at == first || !p.startsAfresh(err)) {
		if next := p.tokens[p.at]; next.kind.opens() {
			p.at = int(next.partner)
		}
		p.at++
	}
	p.mistakes = append(p.mistakes, Mistake{err, p.since(first)})
	return false
}

// startsAfresh reports whether the next token starts a line, not before the mistake, that continues nothing.
func (p *parser) startsAfresh(mistake *source.Error) bool {
	next := p.tokens[p.at]
	return next.startsLine && next.start >= mistake.Span.Start && !Continues(p.file.Text[next.start:]) &&
		(p.scope.statement(p.word()) != nil || infixes[p.tokens[p.at-1].kind].level == noOperator)
}
