package syntax

// enter passes an opening bracket, inside which line ends do not count.
func (p *parser) enter() (opener int) {
	p.brackets++
	p.at++
	return p.at - 1
}

// leave passes the closing bracket, which the lexer has seen to be the right one.
func (p *parser) leave(wanted string) {
	p.expect(tClose, wanted)
	p.brackets--
}

// list reads brackets with items between commas, of which there may be one at the end.
func (p *parser) list(item func()) {
	opener := p.enter()
	for p.peek() != tClose {
		item()
		if !p.accept(tComma) && p.peek() != tClose {
			panic(p.expected("`,` or `" + p.textOf(p.tokens[p.tokens[opener].partner]) + "`"))
		}
	}
	p.leave("")
}

// optionalList reads a list in round brackets if one comes next on this line.
// Without brackets it gives nil, and with empty ones an empty slice.
func optionalList[T any](p *parser, item func() T) []T {
	if p.peek() != tParen || p.lineEnded() {
		return nil
	}
	items := []T{}
	p.mark(suffix)
	p.list(func() { items = append(items, item()) })
	return items
}

func (p *parser) pattern() *Pattern {
	if p.peek() != tParen {
		name := p.name()
		return &Pattern{Span: name.Span, Name: name}
	}
	first := p.at
	if p.ahead(1).kind == tClose {
		p.at++
		panic(p.expected(aName))
	}
	var parts []*Pattern
	p.list(func() { parts = append(parts, p.pattern()) })
	if len(parts) == 1 && p.tokens[p.at-2].kind != tComma {
		return parts[0]
	}
	return &Pattern{Span: p.since(first), Parts: parts}
}

// loop reads `a, b in S, c in T where C`.
func (p *parser) loop() *Loop {
	loop := &Loop{}
	outside := p.depth
	for more := true; more; more = p.anotherBinder() {
		binder := &Binder{}
		for more := true; more; more = p.accept(tComma) {
			p.descend() // each pattern is a loop inside the one before
			binder.Patterns = append(binder.Patterns, p.pattern())
		}
		p.expect(tIn, anIn)
		binder.Set = p.term()
		loop.Binders = append(loop.Binders, binder)
	}
	if p.accept(tWhere) {
		loop.Guard = p.expression()
	}
	p.depth = outside
	return loop
}

// anotherBinder passes a comma, and reports whether that was not the end of the list.
func (p *parser) anotherBinder() bool {
	if !p.accept(tComma) {
		return false
	}
	next := p.peek()
	return next != tClose && next != tWhere && next != tColon && next != tCurly
}

// actionLoop reads the parameters of an action, if it has any.
func (p *parser) actionLoop() *Loop {
	loop := &Loop{}
	if p.peek() == tParen {
		p.mark(suffix)
		p.enter()
		if p.peek() != tClose {
			loop = p.loop()
		}
		p.leave("`)`")
	}
	return loop
}

// namedParameter reads `name` or `name: SET`.
func (p *parser) namedParameter() *Parameter {
	first := p.at
	parameter := &Parameter{Name: p.name()}
	if p.accept(tColon) {
		parameter.Set = p.expression()
	}
	parameter.Span = p.since(first)
	return parameter
}

// domain reads `SET` or `name: SET`.
func (p *parser) domain() *Parameter {
	if p.ahead(1).kind == tColon && p.peek().isWord() {
		return p.namedParameter()
	}
	first := p.at
	if p.peek() == tName && p.ahead(1).kind == tIn {
		p.at++
		panic(p.expected("`:` between an argument's name and its set"))
	}
	set := p.expression()
	return &Parameter{Span: p.since(first), Set: set}
}

func (p *parser) signature() *Signature {
	first := p.at
	signature := &Signature{Name: p.name(), Params: optionalList(p, p.domain)}
	signature.Span = p.since(first)
	return signature
}

func (p *parser) setting() *Setting {
	name := p.name()
	p.expect(tEqual, "`=` and a value for `"+name.Text+"`")
	return &Setting{Name: name, Value: p.expression()}
}

func (p *parser) algorithm() *Algorithm {
	first := p.at
	p.expect(tName, "the name of an algorithm")
	algorithm := &Algorithm{Name: p.nameAt(first), Options: optionalList(p, p.setting)}
	algorithm.Span = p.since(first)
	return algorithm
}
