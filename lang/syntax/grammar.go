package syntax

import (
	"errors"
	"reflect"
	"strings"

	"github.com/alecthomas/participle/v2"
	participlelexer "github.com/alecthomas/participle/v2/lexer"

	"github.com/thus-lang/thus/lang/source"
)

// rule is the grammar of one kind of statement, and what that captured.
type rule interface {
	build(p *parser, span source.Span) Statement
}

// grammars holds a *participle.Parser[R] for each rule R that has been needed.
type grammars map[reflect.Type]any

// read reads a statement by the rule R.
func read[R rule](p *parser) Statement {
	grammar, built := p.grammars[reflect.TypeFor[R]()].(*participle.Parser[R])
	if !built {
		grammar = participle.MustBuild[R](p.hooks()...)
		p.grammars[reflect.TypeFor[R]()] = grammar
	}
	first, outline := p.at, *p.outline
	skipTo(&outline, first)
	captured, err := grammar.ParseFromLexer(&outline, participle.AllowTrailing(true))
	if unexpected, ok := errors.AsType[*participle.UnexpectedTokenError](err); ok {
		p.at = unexpected.Unexpected.Pos.Offset
		panic(p.expected(awaited(unexpected)))
	}
	p.at = outline.Peek().Pos.Offset
	if err != nil {
		panic(p.expected(theEnd))
	}
	return (*captured).build(p, p.since(first))
}

// awaited picks the missing word out of participle's message, which goes on
// to name Go types. Only a literal can be missing: hooks report for themselves.
func awaited(err *participle.UnexpectedTokenError) string {
	message := err.Message()
	_, literal, _ := strings.Cut(message[strings.LastIndex(message, "(expected ")+1:], `"`)
	literal, _, _ = strings.Cut(literal, `"`)
	return "`" + literal + "`"
}

// part is something that a grammar leaves to the precedence parser. Participle
// picks the hook by the type of the field, which must be an interface.
type part[T any] interface{ get() T }

type held[T any] struct{ value T }

func (h held[T]) get() T { return h.value }

// optional is the value of a part, or nil if it was absent.
func optional[T any](from part[T]) (value T) {
	if from != nil {
		value = from.get()
	}
	return value
}

// The parts that grammars can ask for.
type (
	name         part[*Name]
	expression   part[Expr]
	term         part[Expr] // stops before `=`
	firstOfClaim part[Expr] // the label or formula of a rule
	label        part[Expr] // a text, if one is next
	module       part[*Use]
	rightSide    part[RightSide]
	pattern      part[*Pattern]
	loop         part[*Loop]
	actionLoop   part[*Loop]
	signature    part[*Signature]
	parameters   part[[]*Parameter]
	settings     part[[]*Setting]
	algorithm    part[*Algorithm]
	head         part[queryHead]
	block        part[[]Statement] // in the scope around it
	elseBlock    part[[]Statement]
	actionBody   part[[]Statement]
	machineBody  part[[]Statement]
	judgmentBody part[[]Statement]
)

func (p *parser) hooks() []participle.Option {
	return []participle.Option{
		participle.UseLookahead(0),
		hook[name](p, p.name),
		hook[expression](p, p.expression),
		hook[term](p, p.term),
		hook[firstOfClaim](p, p.labelOrFormula),
		hook[label](p, p.label),
		hook[module](p, p.module),
		hook[rightSide](p, p.rightSide),
		hook[pattern](p, p.pattern),
		hook[loop](p, p.loop),
		hook[actionLoop](p, p.actionLoop),
		hook[signature](p, p.signature),
		hook[parameters](p, func() []*Parameter { return optionalList(p, p.namedParameter) }),
		hook[settings](p, func() []*Setting { return optionalList(p, p.setting) }),
		hook[algorithm](p, p.algorithm),
		hook[head](p, p.queryHead),
		hook[block](p, func() []Statement { return p.block(p.scope) }),
		hook[elseBlock](p, p.elseBlock),
		hook[actionBody](p, func() []Statement { return p.block(inAction) }),
		hook[machineBody](p, func() []Statement { return p.block(inMachine) }),
		hook[judgmentBody](p, func() []Statement { return p.block(inJudgment) }),
	}
}

// hook lets read supply the part P. A part is absent if read passes no token.
func hook[P part[T], T any](p *parser, read func() T) participle.Option {
	return participle.ParseTypeWith(func(outline *participlelexer.PeekingLexer) (found P, err error) {
		first := outline.Peek().Pos.Offset
		p.at = first
		value := read()
		if p.at == first {
			return found, participle.NextMatch
		}
		skipTo(outline, p.at)
		return any(held[T]{value}).(P), nil
	})
}
