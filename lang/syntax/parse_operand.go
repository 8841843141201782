package syntax

import (
	"strconv"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// suffixed reads an operand with the calls, indexes and fields after it.
func (p *parser) suffixed() Expr {
	first := p.at
	operand := p.operand()
	for {
		_, isLiteral := operand.(*Literal)
		switch next := p.peek(); {
		case next == tDot:
			operand = p.field(first, operand)
		case next == tParen && !isLiteral && !p.lineEnded():
			operand = p.call(first, operand)
		case next == tSquare && !p.lineEnded():
			operand = p.index(first, operand)
		default:
			return operand
		}
		p.sink()
	}
}

// field takes reserved words too, since data files choose their own keys.
func (p *parser) field(first int, of Expr) Expr {
	p.at++
	if !p.peek().isWord() || wordSize(p.word()) == 0 {
		panic(p.expected("a name after the `.`"))
	}
	p.at++
	return &Field{Span: p.since(first), Of: of, Name: p.nameAt(p.at - 1)}
}

func (p *parser) call(first int, callee Expr) Expr {
	p.mark(suffix)
	inside := p.contents(false)
	args := inside.items
	if inside.loop != nil {
		args = []Expr{inside.collect(value.KindList, inside.within)}
	}
	return &Call{Span: p.since(first), Callee: callee, Args: args}
}

func (p *parser) index(first int, of Expr) Expr {
	opener := p.at
	p.mark(suffix)
	inside := p.contents(false)
	if len(inside.items) == 0 || inside.loop != nil {
		panic(source.Errorf(p.since(opener), "expected a position or a key between these brackets"))
	}
	key := inside.items[0]
	if len(inside.items) > 1 {
		key = inside.collect(value.KindTuple, inside.within)
	}
	return &Index{Span: p.since(first), Of: of, Key: key}
}

func (p *parser) operand() Expr {
	switch p.peek() {
	case tName, tIt:
		p.at++
		return p.nameAt(p.at - 1)
	case tParen, tSquare, tCurly:
		return p.bracketed()
	case tTemplate:
		return p.template()
	}
	literal := &Literal{Span: p.here(), Value: p.constant()}
	p.at++
	return literal
}

// constant is the value of the next token.
func (p *parser) constant() value.Value {
	switch text := p.word(); p.peek() {
	case tInt:
		n, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			panic(source.Errorf(p.here(), "overflow: this whole number does not fit in 64 bits"))
		}
		return value.Int(n)
	case tReal:
		x, err := strconv.ParseFloat(text, 64)
		if err != nil {
			panic(source.Errorf(p.here(), "overflow: this number is too large for a real"))
		}
		return value.Real(x)
	case tText:
		return value.Text(unescape(text[1 : len(text)-1]))
	case tPiece:
		return value.Text(unescape(text))
	case tRawText:
		return value.Text(text[len(rawQuote) : len(text)-len(rawQuote)])
	case tTrue, tFalse:
		return value.Bool(p.peek() == tTrue)
	case tNull:
		return value.Null{}
	}
	if after := p.ahead(1).kind; IsReserved(p.word()) && (after == tComma || after == tClose || after == tEqual) {
		panic(p.reservedName())
	}
	panic(p.expected(anExpression))
}

func (p *parser) template() Expr {
	first := p.enter()
	var parts []Expr
	for p.peek() != tClose {
		if p.peek() == tPiece {
			parts = append(parts, p.operand())
			continue
		}
		brace := p.enter()
		if p.peek() == tClose {
			panic(source.Errorf(p.spanOf(brace), "these braces in a text hold no expression; write `{{` for a brace"))
		}
		parts = append(parts, p.expression())
		p.leave("`}` (in a text, write `{{` for a brace)")
	}
	p.leave("a quote")
	return &Template{Span: p.since(first), Parts: parts}
}

func (p *parser) bracketed() Expr {
	first, opener := p.at, p.peek()
	inside := p.contents(opener == tCurly)
	switch span := p.since(first); {
	case opener == tSquare:
		return inside.collect(value.KindList, span)
	case inside.keys != nil:
		return inside.collect(value.KindMap, span)
	case opener == tCurly:
		return inside.collect(value.KindSet, span)
	case inside.loop != nil:
		panic(source.Errorf(span, "a comprehension needs `[...]` or `{...}`, unless it is a call's only argument"))
	case len(inside.items) == 1 && p.tokens[p.at-2].kind != tComma:
		return inside.items[0]
	default:
		return inside.collect(value.KindTuple, span)
	}
}

// contents is what stands between a pair of brackets: items, or one item and a loop.
type contents struct {
	within      source.Span // without the brackets
	keys, items []Expr
	loop        *Loop
}

func (c contents) collect(kind value.Kind, span source.Span) Expr {
	if c.loop == nil {
		return &Collection{Span: span, Kind: kind, Keys: c.keys, Items: c.items}
	}
	comprehension := &Comprehension{Span: span, Kind: kind, Item: c.items[0], Loop: c.loop}
	if c.keys != nil {
		comprehension.Key = c.keys[0]
	}
	return comprehension
}

func (p *parser) contents(mayBeMap bool) contents {
	var c contents
	opener := p.at
	p.list(func() {
		item := p.expression()
		if mayBeMap && (c.keys != nil || c.items == nil && p.peek() == tColon) {
			p.expect(tColon, "`:` and this key's value")
			c.keys = append(c.keys, item)
			item = p.expression()
		}
		c.items = append(c.items, item)
		if p.peek() == tFor {
			c.loop = p.comprehensionLoop(len(c.items))
		}
	})
	c.within = p.spanOf(opener + 1).To(p.spanOf(p.at - 2))
	return c
}

func (p *parser) comprehensionLoop(items int) *Loop {
	if items > 1 {
		panic(source.Errorf(p.here(), "a comprehension among other items needs brackets of its own: `[... for ...]`"))
	}
	p.at++
	loop := p.loop()
	switch p.peek() {
	case tIf:
		panic(source.Errorf(p.here(), "write `where` for the condition of a comprehension"))
	case tFor:
		panic(source.Errorf(p.here(), "one `for` is enough: write `for x in S, y in T where ...`"))
	}
	if p.accept(tComma); p.peek() != tClose {
		panic(p.expected("the closing bracket of the comprehension"))
	}
	return loop
}
