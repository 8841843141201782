package syntax

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/thus-lang/thus/lang/source"
)

// form is what may follow the words of a query.
type form struct {
	verb    Verb
	subject string   // what must follow, if anything must
	clauses []string // besides `using`
	yields  bool     // to a name of the user's, unless its subject plainly follows
}

// counts reports whether a number of answers may follow.
func (f *form) counts() bool { return f.verb == Solve || f.verb == Conflict || f.verb == Repair }

const (
	aProblem = "a problem"
	aGame    = "a game"
	either   = "a problem or game"
)

var forms = []form{
	{verb: Solve},
	{verb: CountSolutions},
	{verb: Minimize, subject: anExpression},
	{verb: Maximize, subject: anExpression},
	{verb: WhatIf, subject: "a formula"},
	{verb: Ask, subject: "a formula"},
	{verb: Consequences},
	{verb: Explain},
	{verb: HintWhere},
	{verb: HintHow},
	{verb: Hint},
	{verb: WhyStep},
	{verb: WhyClash},
	{verb: Why, subject: "a formula or an action", clauses: []string{"after", "at"}},
	{verb: Conflict},
	{verb: Repair},
	{verb: Redundant},
	{verb: ShowChoices},
	{verb: ShowCandidates},
	{verb: Write, subject: "a list of rows", yields: true},
	{verb: Recall, subject: "a list", yields: true},
	{verb: Plan, subject: aProblem, clauses: []string{"after"}},
	{verb: Improve, subject: aProblem, clauses: []string{"after"}},
	{verb: CountStates, subject: either, clauses: []string{"after", "depth"}},
	{verb: CountPaths, subject: either, clauses: []string{"after", "depth"}},
	{verb: Audit, subject: aProblem, clauses: []string{"after"}},
	{verb: Compare, subject: either, clauses: []string{"after"}},
	{verb: Best, subject: aGame, clauses: []string{"after"}},
	{verb: Rank, subject: aGame, clauses: []string{"after"}},
	{verb: Tabulate, subject: aGame, clauses: []string{"after"}},
	{verb: Play, subject: aGame, clauses: []string{"after"}},
}

// QueryWords lists the words that start a query, in alphabetical order.
func QueryWords() []string {
	words := []string{"trace"}
	for _, f := range forms {
		first, _, _ := strings.Cut(string(f.verb), " ")
		words = append(words, first)
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// queryAhead gives the form of the query that starts at the next token, and
// how many tokens spell it, `trace` included. It gives nil if there is none.
func (p *parser) queryAhead() (_ *form, size int) {
	if p.word() == "trace" && p.follows(tName) {
		size++
	}
	word, next := p.textOf(p.ahead(size)), p.ahead(size+1)
	for i, f := range forms {
		switch first, second, twoWords := strings.Cut(string(f.verb), " "); {
		case first != word, f.yields && !p.operandFollows():
		case !twoWords:
			return &forms[i], size + 1
		case second != p.textOf(next) || next.startsLine:
		case first != string(Why) || isNumber(p.ahead(size+2)):
			return &forms[i], size + 2
		}
	}
	return nil, 0
}

func isNumber(t token) bool { return (t.kind == tInt || t.kind == tReal) && !t.startsLine }

func (p *parser) startsQuery() bool {
	f, _ := p.queryAhead()
	return f != nil
}

// queryHead is a query up to its clauses.
type queryHead struct {
	form  *form
	query *Query
}

func (p *parser) queryHead() queryHead {
	f, size := p.queryAhead()
	query := &Query{Trace: p.word() == "trace", Verb: f.verb}
	p.at += size
	switch {
	case f.subject != "":
		query.Subject = p.subject(f)
	case f.verb == WhyStep, f.verb == WhyClash:
		query.Step = p.stepNumber()
	case p.atStatementEnd() || p.word() == "using":
	case p.word() == "keeping" && f.verb == Repair:
	case p.word() == "all" && (f.counts() || f.verb == Explain):
		query.All = true
		p.at++
	case f.verb == Hint:
		query.Subject = p.expression()
	case f.counts():
		query.Subject = p.subject(f)
	}
	switch {
	case f.verb == Repair && p.word() == "keeping" && !p.atStatementEnd():
		p.at++
		query.Keeping = p.expression()
	case f.verb == Write && p.word() != "to":
		panic(p.queryAsName(p.expected("`to` and the path of a file"), string(f.verb)))
	case f.verb == Write:
		p.at++
		query.To = p.expression()
	}
	return queryHead{f, query}
}

func (p *parser) subject(f *form) Expr {
	next, wanted := p.peek(), cmp.Or(f.subject, "a number or `all`")+" after `"+string(f.verb)+"`"
	switch {
	case infixes[next].level != noOperator && next != tMinus && next != tNot, next == tDot:
		panic(p.queryAsName(p.expected(wanted), string(f.verb)))
	case next == tEnd, next == tSemicolon, next == tClose, next == tKeyword, p.word() == "using" && p.follows(tName):
		panic(p.expected(wanted))
	}
	return p.expression()
}

// stepNumber reads 7.2.1, which the lexer took for numbers and dots.
func (p *parser) stepNumber() []int {
	first := p.at
	for p.at++; p.peek() == tDot && isNumber(p.ahead(1)); {
		p.at += 2
	}
	var path []int
	for part := range strings.SplitSeq(p.since(first).Source(), ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			panic(source.Errorf(p.since(first), "expected the number of a step, such as 7 or 7.2"))
		}
		path = append(path, n)
	}
	return path
}

// rightSide reads a query or an expression, or both from text that could be either.
func (p *parser) rightSide() RightSide {
	f, size := p.queryAhead()
	if f == nil || f.subject != "" && p.ahead(size).startsLine && size == 1 {
		return RightSide{Expr: p.expression()}
	}
	var side RightSide
	queryEnd, queryErr := p.tryToStatementEnd(func() { side.Query = read[queryRule](p).(*Query) })
	exprEnd, exprErr := p.tryToStatementEnd(func() { side.Expr = p.expression() })
	switch {
	case queryErr != nil && exprErr != nil && exprErr.Span.Start > queryErr.Span.Start:
		panic(exprErr)
	case queryErr != nil && exprErr != nil:
		panic(queryErr)
	case queryEnd > exprEnd:
		side.Expr = nil
	case queryEnd < exprEnd:
		side.Query = nil
	}
	if after := &p.tokens[p.at+size]; after.kind == tMinus || after.kind == tParen || after.kind == tSquare {
		after.role = twoWays
	}
	p.at = max(queryEnd, exprEnd)
	return side
}

// tryToStatementEnd gives the token at which read ends the statement, or 0 and
// the reason that it does not. The parser stays where it was.
func (p *parser) tryToStatementEnd(read func()) (end int, err *source.Error) {
	first := p.at
	err = p.attempt(func() {
		if read(); !p.atStatementEnd() {
			panic(p.expected(theEnd))
		}
		end, p.at = p.at, first
	})
	return end, err
}
