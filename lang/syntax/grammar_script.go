package syntax

import (
	"slices"

	participlelexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

type assertRule struct {
	Word    Assertion    `parser:"@('given' | 'rule' | 'clue' | 'tell')"`
	First   firstOfClaim `parser:"@@?"`
	Firm    bool         `parser:"( @'firm'?"`
	Cost    term         `parser:"  ('cost' @@ ':' | ':')"`
	Formula expression   `parser:"  @@ )?"`
}

func (r assertRule) build(p *parser, span source.Span) Statement {
	first := optional(r.First)
	if r.Formula != nil {
		return &Assert{Span: span, Word: r.Word, Label: first, Firm: r.Firm, Cost: optional(r.Cost), Formula: r.Formula.get()}
	}
	if isText(first) {
		panic(p.expected("`:` and a formula after the label"))
	}
	return &Assert{Span: span, Word: r.Word, Formula: first}
}

func isText(e Expr) bool {
	switch e := e.(type) {
	case *Template:
		return true
	case *Literal:
		return e.Value.Kind() == value.KindText
	}
	return false
}

// labelOrFormula reads nothing before `firm:` or `cost N:`, although a formula may well start with a user's own `cost`.
func (p *parser) labelOrFormula() Expr {
	first := p.at
	if p.word() == "firm" && (p.follows(tColon) || p.textOf(p.ahead(1)) == "cost") {
		return nil
	}
	if p.word() == "cost" && p.attempt(func() { p.at++; p.term(); p.expect(tColon, aColon) }) == nil {
		p.at = first
		return nil
	}
	return p.expression()
}

type assignRule struct {
	Target term      `parser:"@@"`
	Value  rightSide `parser:"':=' @@"`
}

func (r assignRule) build(_ *parser, span source.Span) Statement {
	return &Assign{Span: span, Target: r.Target.get(), Value: r.Value.get()}
}

type forRule struct {
	Loop loop  `parser:"'for' @@"`
	Body block `parser:"@@"`
}

func (r forRule) build(_ *parser, span source.Span) Statement {
	return &For{Span: span, Loop: r.Loop.get(), Body: r.Body.get()}
}

type whileRule struct {
	Condition expression `parser:"'while' @@"`
	Body      block      `parser:"@@"`
}

func (r whileRule) build(_ *parser, span source.Span) Statement {
	return &While{Span: span, Condition: r.Condition.get(), Body: r.Body.get()}
}

type ifRule struct {
	Condition expression `parser:"'if' @@"`
	Then      block      `parser:"@@"`
	Else      elseBlock  `parser:"('else' @@)?"`
}

func (r ifRule) build(_ *parser, span source.Span) Statement {
	return &If{Span: span, Condition: r.Condition.get(), Then: r.Then.get(), Else: optional(r.Else)}
}

func (p *parser) elseBlock() []Statement {
	if p.peek() != tIf {
		return p.block(p.scope)
	}
	p.descend()
	defer func() { p.depth-- }()
	return []Statement{read[ifRule](p)}
}

type commandRule struct {
	Print   expression `parser:"  'print' @@"`
	Expect  expression `parser:"| 'expect' @@"`
	Retract expression `parser:"| 'retract' @@ | 'break'"`
}

func (r commandRule) build(_ *parser, span source.Span) Statement {
	switch {
	case r.Print != nil:
		return &Print{Span: span, Value: r.Print.get()}
	case r.Expect != nil:
		return &Expect{Span: span, Condition: r.Expect.get()}
	case r.Retract != nil:
		return &Retract{Span: span, Target: r.Retract.get()}
	}
	return &Break{Span: span}
}

type relaxRule struct {
	Target expression `parser:"'relax' @@"`
	By     expression `parser:"('by' @@)?"`
}

func (r relaxRule) build(_ *parser, span source.Span) Statement {
	return &Retract{Span: span, Target: r.Target.get(), Relaxes: true, By: optional(r.By)}
}

type queryRule struct {
	Head    head          `parser:"@@"`
	Clauses []queryClause `parser:"@@*"`
}

type queryClause struct {
	Pos   participlelexer.Position
	Word  string      `parser:"  @('after' | 'depth' | 'at')"`
	Value term        `parser:"  @@"`
	Using []algorithm `parser:"| 'using' @@ (',' @@)*"`
}

func (r queryRule) build(p *parser, span source.Span) Statement {
	form, query := r.Head.get().form, r.Head.get().query
	query.Span = span
	slots := map[string]*Expr{"after": &query.After, "depth": &query.Depth, "at": &query.At}
	for _, clause := range r.Clauses {
		at := p.spanOf(clause.Pos.Offset)
		switch {
		case clause.Using == nil && slices.Contains(form.clauses, clause.Word):
			fill(slots[clause.Word], clause.Value.get(), at)
		case clause.Word == "depth" && form.subject == aGame:
			panic(source.Errorf(at, "the depth is an option of the algorithm: `using alphabeta(depth = ...)`"))
		case clause.Using == nil:
			panic(source.Errorf(at, "`%s` takes no `%s`", form.verb, clause.Word))
		}
		for _, algorithm := range clause.Using {
			query.Using = append(query.Using, algorithm.get())
		}
	}
	if len(query.Using) > 1 && form.verb != Compare {
		panic(source.Errorf(query.Using[1].Span, "`%s` uses one algorithm; only `compare` takes several", form.verb))
	}
	if query.Depth == nil && form.verb == CountPaths {
		panic(p.expected("`depth` and the length of the paths"))
	}
	return query
}

// fill gives a clause its value. Clauses may come in any order, but each only once.
func fill(slot *Expr, value Expr, word source.Span) {
	if *slot != nil {
		panic(source.Errorf(word, "this statement already has its `%s`", word.Source()))
	}
	*slot = value
}
