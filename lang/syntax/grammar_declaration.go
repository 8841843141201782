package syntax

import (
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

type paramRule struct {
	Name    name       `parser:"'param' @@"`
	Default expression `parser:"('=' @@)?"`
}

func (r paramRule) build(_ *parser, span source.Span) Statement {
	return &Param{Span: span, Name: r.Name.get(), Default: optional(r.Default)}
}

type letRule struct {
	Pattern pattern   `parser:"'let' @@"`
	Value   rightSide `parser:"'=' @@"`
}

func (r letRule) build(_ *parser, span source.Span) Statement {
	return &Let{Span: span, Pattern: r.Pattern.get(), Value: r.Value.get()}
}

type varRule struct {
	Symbol signature `parser:"'var' @@"`
	Set    term      `parser:"(':' @@)?"`
	Value  rightSide `parser:"'=' @@"`
}

func (r varRule) build(_ *parser, span source.Span) Statement {
	symbol := r.Symbol.get()
	return &Var{Span: span, Name: symbol.Name, Params: symbol.Params, Set: optional(r.Set), Value: r.Value.get()}
}

type typeRule struct {
	Name name       `parser:"'type' @@"`
	Set  expression `parser:"'=' @@"`
}

func (r typeRule) build(_ *parser, span source.Span) Statement {
	return &Type{Span: span, Name: r.Name.get(), Set: r.Set.get()}
}

type defRule struct {
	Name   name       `parser:"'def' @@"`
	Params parameters `parser:"@@?"`
	Body   expression `parser:"'=' @@"`
}

func (r defRule) build(_ *parser, span source.Span) Statement {
	return &Def{Span: span, Name: r.Name.get(), Params: optional(r.Params), Body: r.Body.get()}
}

type findRule struct {
	Symbols []signature `parser:"'find' @@ (',' @@)*"`
	Set     term        `parser:"(':' @@)?"`
	Holds   term        `parser:"('says' @@"`
	Fails   term        `parser:"  ('else' @@)? )?"`
}

func (r findRule) build(_ *parser, span source.Span) Statement {
	find := &Find{Span: span, Set: optional(r.Set), Says: Wording{optional(r.Holds), optional(r.Fails)}}
	for _, symbol := range r.Symbols {
		find.Symbols = append(find.Symbols, symbol.get())
	}
	return find
}

type deriveRule struct {
	Label  label      `parser:"'derive' (@@ ':')?"`
	Symbol signature  `parser:"@@"`
	Holds  term       `parser:"('says' @@"`
	Fails  term       `parser:"  ('else' @@)? )?"`
	Body   expression `parser:"'=' @@"`
}

func (r deriveRule) build(_ *parser, span source.Span) Statement {
	says := Wording{optional(r.Holds), optional(r.Fails)}
	return &Derive{Span: span, Label: optional(r.Label), Symbol: r.Symbol.get(), Says: says, Body: r.Body.get()}
}

func (p *parser) label() Expr {
	if !p.peek().isText() {
		return nil
	}
	return p.term()
}

type useRule struct {
	Module   module   `parser:"'use' @@"`
	Settings settings `parser:"@@?"`
	Alias    name     `parser:"('as' @@)?"`
}

func (r useRule) build(_ *parser, span source.Span) Statement {
	use := r.Module.get()
	use.Span, use.Settings, use.Alias = span, optional(r.Settings), optional(r.Alias)
	return use
}

// module reads the name or path after `use`.
func (p *parser) module() *Use {
	use := &Use{Target: p.here()}
	switch next := p.peek(); {
	case next == tName && (p.follows(tDot) || p.follows(tSlash)):
		panic(source.Errorf(p.here(), `a file's path goes in quotes: use "folder/file.thus"`))
	case next == tName:
		use.Standard = p.name().Text
	case next == tTemplate:
		panic(source.Errorf(p.here(), "a path cannot be computed: `use` reads its file before anything runs"))
	case next.isText() && p.constant() != value.Text(""):
		use.Path = value.Display(p.constant())
		p.at++
	default:
		panic(p.expected("a module's name, or a file's path in quotes"))
	}
	return use
}

type viewRule struct {
	Title term       `parser:"'view' (':' | @@ ':')"`
	Rows  expression `parser:"@@"`
}

func (r viewRule) build(_ *parser, span source.Span) Statement {
	return &View{Span: span, Title: optional(r.Title), Rows: r.Rows.get()}
}
