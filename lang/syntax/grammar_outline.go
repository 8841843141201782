package syntax

import (
	"slices"

	participlelexer "github.com/alecthomas/participle/v2/lexer"
)

// outliner gives participle the tokens of a block, with each pair of brackets
// as a single token. A token's Offset is its index among the lexer's.
type outliner struct {
	*parser
	next int
}

// outlineAhead starts at the next token, and stops where a statement is sure
// to have ended, since participle's tokens are large.
func (p *parser) outlineAhead() (_ *participlelexer.PeekingLexer, end int) {
	o := &outliner{parser: p, next: p.at}
	outline, _ := participlelexer.Upgrade(o) // Next never fails
	return outline, o.next
}

func (o *outliner) atEnd() bool {
	t := o.tokens[o.next]
	return t.kind == tEnd || t.kind == tClose || t.kind == tSemicolon ||
		t.kind == tKeyword && t.startsLine && o.next > o.at && o.tokens[o.next-1].kind != tDot
}

func (o *outliner) Next() (participlelexer.Token, error) {
	index := o.next
	position := participlelexer.Position{Offset: index}
	if o.atEnd() {
		return participlelexer.EOFToken(position), nil
	}
	t := o.tokens[index]
	if t.kind.opens() {
		o.next = int(t.partner)
	}
	o.next++
	if t.startsLine && !o.mayContinue(index) {
		return participlelexer.Token{Pos: position}, nil
	}
	return participlelexer.Token{Value: o.textOf(t), Pos: position}, nil
}

// mayContinue reports whether a grammar may see the token that starts a line.
// The outline has no line ends, so any word that a grammar sees and can take
// goes on with the statement above.
func (p *parser) mayContinue(index int) bool {
	word := p.textOf(p.tokens[index])
	if isClauseWord(word) {
		return !p.assigns(index)
	}
	return word != "as" && word != "at" && word != "depth"
}

func isClauseWord(word string) bool {
	return slices.Contains([]string{"when", "cost", "weight", "says", "using", "after", "seen", "look"}, word)
}

func skipTo(outline *participlelexer.PeekingLexer, index int) {
	for outline.Peek().Pos.Offset < index {
		outline.Next()
	}
}
