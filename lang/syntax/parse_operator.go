package syntax

import (
	"math"
	"strings"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// level is how tightly an operator binds.
type level uint8

const (
	noOperator level = iota
	iffLevel
	impliesLevel
	orLevel
	andLevel
	notLevel
	comparisonLevel
	rangeLevel
	sumLevel
	productLevel
	negationLevel
	powerLevel
)

// infix describes an operator. Its level says which of the other fields counts.
type infix struct {
	level      level
	connective Connective
	relation   value.Relation
	operator   value.Operator
}

var infixes = [kinds]infix{
	tIff:            {level: iffLevel, connective: Iff},
	tImplies:        {level: impliesLevel, connective: Implies},
	tOr:             {level: orLevel, connective: Or},
	tXor:            {level: orLevel, connective: Xor},
	tAnd:            {level: andLevel, connective: And},
	tEqual:          {level: comparisonLevel, relation: value.Equal},
	tNotEqual:       {level: comparisonLevel, relation: value.NotEqual},
	tLess:           {level: comparisonLevel, relation: value.Less},
	tLessOrEqual:    {level: comparisonLevel, relation: value.LessOrEqual},
	tGreater:        {level: comparisonLevel, relation: value.Greater},
	tGreaterOrEqual: {level: comparisonLevel, relation: value.GreaterOrEqual},
	tIn:             {level: comparisonLevel, relation: value.In},
	tNot:            {level: comparisonLevel, relation: value.NotIn}, // only before `in`
	tThrough:        {level: rangeLevel, operator: value.Through},
	tPlus:           {level: sumLevel, operator: value.Add},
	tMinus:          {level: sumLevel, operator: value.Subtract},
	tTimes:          {level: productLevel, operator: value.Multiply},
	tSlash:          {level: productLevel, operator: value.Divide},
	tDiv:            {level: productLevel, operator: value.Div},
	tMod:            {level: productLevel, operator: value.Mod},
	tPower:          {level: powerLevel, operator: value.Power},
}

func (p *parser) expression() Expr { return p.binding(iffLevel) }

// term reads an expression that leaves a following `=` alone: a set, a cost or a wording.
func (p *parser) term() Expr { return p.binding(rangeLevel) }

// binding reads an expression whose operators are all of the level loosest or tighter.
func (p *parser) binding(loosest level) Expr {
	first, outside := p.at, p.deepest
	p.deepest = 0
	p.descend()
	left := p.prefixed()
	for op := p.operator(); op.level >= loosest; op = p.operator() {
		p.sink()
		switch {
		case op.level < notLevel:
			left = p.logic(first, left, op)
		case op.level == comparisonLevel:
			left = p.comparison(first, left)
		default:
			left = p.arithmetic(first, left, op)
		}
	}
	p.depth--
	p.deepest = max(p.deepest, outside)
	return left
}

// operator describes the next token, if that goes on with an expression.
func (p *parser) operator() infix {
	next := p.peek()
	if next == tNot && p.ahead(1).kind != tIn {
		return infix{}
	}
	if next == tMinus && p.lineEnded() {
		panic(p.leadingMinus())
	}
	return infixes[next]
}

func (p *parser) leadingMinus() *source.Error {
	return source.Errorf(p.here(), "a line cannot start with `-`: "+
		"to subtract, end the line above with it; to show a negative value, write `print -...`")
}

func (p *parser) logic(first int, left Expr, op infix) Expr {
	joint, right := p.peek(), op.level+1
	if op.connective == Implies {
		right = op.level
	}
	p.at++
	operands := []Expr{left, p.binding(right)}
	for (joint == tAnd || joint == tOr) && p.accept(joint) {
		operands = append(operands, p.binding(right))
	}
	return &Logic{Span: p.since(first), Op: op.connective, Operands: operands}
}

func (p *parser) comparison(first int, left Expr) Expr {
	chain := &Comparison{Operands: append(make([]Expr, 0, 2), left)}
	for op := p.operator(); op.level == comparisonLevel; op = p.operator() {
		p.accept(tNot)
		p.at++
		chain.Ops = append(chain.Ops, op.relation)
		chain.Operands = append(chain.Operands, p.term())
	}
	chain.Span = p.since(first)
	return chain
}

func (p *parser) arithmetic(first int, left Expr, op infix) Expr {
	p.mark(plain) // a failed attempt may have taken it for a sign
	p.at++
	right := p.binding(min(op.level+1, powerLevel)) // so `^` groups to the right
	return &Binary{Span: p.since(first), Op: op.operator, Left: left, Right: right}
}

// prefixed reads an operand. The forms that start with a word run as far to
// the right as they can, wherever they stand.
func (p *parser) prefixed() Expr {
	first := p.at
	switch p.peek() {
	case tNot:
		p.at++
		operand := p.binding(notLevel)
		return &Not{Span: p.since(first), Operand: operand}
	case tMinus:
		return p.negation()
	case tIf:
		return p.conditional()
	case tForall:
		return p.quantified(Forall)
	case tExists:
		return p.quantified(Exists)
	case tThe:
		return p.quantified(The)
	case tLet:
		return p.letIn()
	}
	return p.suffixed()
}

func (p *parser) negation() Expr {
	first := p.at
	p.mark(sign)
	p.at++
	// The least integer is the only one whose digits are not an integer too.
	if strings.TrimLeft(p.word(), "0") == "9223372036854775808" && p.ahead(1).kind != tPower {
		p.at++
		return &Literal{Span: p.since(first), Value: value.Int(math.MinInt64)}
	}
	operand := p.binding(negationLevel)
	return &Negate{Span: p.since(first), Operand: operand}
}

// keyword passes the word that opens a form, unless it was plainly meant as a name.
func (p *parser) keyword() (first int) {
	switch p.ahead(1).kind {
	case tComma, tClose, tColon, tEqual:
		panic(p.reservedName())
	}
	p.at++
	return p.at - 1
}

func (p *parser) conditional() Expr {
	first := p.keyword()
	form := &Conditional{Condition: p.expression()}
	p.expect(tThen, "`then`")
	form.Then = p.expression()
	p.expect(tElse, "`else` (an `if` in an expression needs both values)")
	form.Else = p.expression()
	form.Span = p.since(first)
	return form
}

func (p *parser) quantified(quantifier Quantifier) Expr {
	first := p.keyword()
	form := &Quantified{Quantifier: quantifier, Loop: p.loop()}
	p.mark(opensBody)
	p.expect(tColon, aColon)
	form.Body = p.expression()
	form.Span = p.since(first)
	return form
}

func (p *parser) letIn() Expr {
	first := p.keyword()
	form := &LetIn{Pattern: p.pattern()}
	p.expect(tEqual, anEqualSign)
	form.Value = p.expression()
	if !p.tokens[first].startsLine { // so that a chain of `let`s stands flush
		p.mark(opensBody)
	}
	p.expect(tColon, "`:` and the expression that uses the name")
	form.Body = p.expression()
	form.Span = p.since(first)
	return form
}
