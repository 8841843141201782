package syntax

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// What the parser may have been waiting for.
const (
	aName        = "a name"
	anExpression = "an expression"
	aBlock       = "`{`"
	aColon       = "`:`"
	anEqualSign  = "`=`"
	anIn         = "`in`"
	theEnd       = "the end of the statement"
)

func tooDeep(at source.Span) *source.Error {
	return source.Limitf(at, "this is nested too deeply: the limit is %s levels of brackets, blocks and operators",
		value.Grouped(MaxDepth))
}

func unfinished(err *source.Error) *source.Error {
	err.Fault = source.Unfinished
	return err
}

// expected reports that the next token is not what the program needs.
func (p *parser) expected(wanted string) *source.Error {
	if p.peek() == tEnd {
		end := int(p.tokens[max(p.at-1, 0)].end)
		return unfinished(source.Errorf(p.file.Span(end, end), "expected %s, but the text ends here", wanted))
	}
	found := runewidth.Truncate(p.word(), 30, "...")
	if wanted == aName && IsReserved(found) && !p.lineEnded() {
		return p.reservedName()
	}
	if p.peek().isText() {
		found = "a text"
	} else {
		found = "`" + found + "`"
	}
	if advice := p.advice(wanted); advice != "" {
		found += "; " + advice
	}
	return source.Errorf(p.here(), "expected %s, found %s", wanted, found)
}

func (p *parser) reservedName() *source.Error {
	return source.Errorf(p.here(), "`%s` is reserved, so it cannot be a name", p.word())
}

// advice guesses what was meant by the next token, or gives "".
func (p *parser) advice(wanted string) string {
	previous := p.tokens[max(p.at-1, 0)]
	switch next := p.peek(); {
	case next == tAssign && wanted == anEqualSign:
		return "`:=` only changes a `var` that exists"
	case next == tAssign:
		return "`:=` is a statement of its own, with a `var` on its left; `=` compares"
	case next == tThen && wanted == aBlock:
		return "an `if` statement takes a block; to show a value, write `print if ... then ... else ...`"
	case next == tColon && wanted == aBlock:
		return "the statements go between braces"
	case next == tColon && wanted == anIn:
		return "write `x in SET`"
	case next == tDot && p.follows(tInt) && wanted == anExpression:
		return "write a 0 before the decimal point"
	case next == tInt && previous.kind == tDot:
		return "write `[" + p.word() + "]` for an item by its position"
	case next == tParen && (previous.kind == tInt || previous.kind == tReal):
		return "write `*` to multiply"
	case next == tName && IsReserved(strings.ToLower(p.word())):
		return "write `" + strings.ToLower(p.word()) + "` in lower case"
	case next == tName:
		return foreignWords[p.word()]
	}
	return ""
}

var foreignWords = map[string]string{
	"implies": "write `=>`",
	"iff":     "write `<=>`",
	"is":      "write `=`",
}

// unexpectedEnding reports what is left over after the statement that starts at the token first.
func (p *parser) unexpectedEnding(first int, statement Statement) *source.Error {
	opening := p.textOf(p.tokens[first])
	switch statement.(type) {
	case *Print:
		if p.at == first+1 && p.tokens[first].kind == tName {
			return p.unknownStatement(first)
		}
	case *Find:
		if p.peek() == tIn || p.peek() == tEqual {
			return source.Errorf(p.here(), "write `:` before the set of values, as in `find x: 1..9`")
		}
		if p.peek() == tComma {
			return source.Errorf(p.here(), "one `find` has one set of values; start another `find` here")
		}
	case *Assert:
		if p.atWordOfWish() || p.word() == "cost" || p.word() == "firm" {
			return source.Errorf(p.here(), "`%s` goes before the `:`, and the formula after it", p.word())
		}
	case *Let:
		if p.peek() == tColon {
			return source.Errorf(p.here(), "a `let` statement has no body; to show a value, write `print let ...`")
		}
	case *Query:
		if p.at == first+1 && p.peek() != tName {
			return p.queryAsName(p.expected(theEnd), opening)
		}
	}
	return p.expected(theEnd)
}

func (p *parser) queryAsName(err *source.Error, word string) *source.Error {
	return err.Notef(source.Span{}, "at the start of a statement `%s` is a query; for a value of that name, write `print %[1]s`", word)
}

// unknownStatement reports a name that is followed by something no expression could be.
func (p *parser) unknownStatement(first int) *source.Error {
	word := p.textOf(p.tokens[first])
	switch {
	case inMachine.statement(word) != nil:
		return source.Errorf(p.spanOf(first), "`%s` belongs directly inside a `problem` or `game`", word)
	case inJudgment.statement(word) != nil:
		return source.Errorf(p.spanOf(first), "`%s` belongs inside a `judgment`", word)
	case word == "problem" || word == "game" || word == "judgment":
		return p.expected("a name for the " + word)
	case word == "firm":
		return source.Errorf(p.spanOf(first), "`firm` comes after the label, as in `rule \"label\" firm: F`")
	case word == "count":
		return p.expected("`solutions`, `states` or `paths`")
	case word == "what":
		return p.expected("`if` and a formula")
	case word == "trace":
		return p.expected("a query")
	case word == "elif" || word == "elsif":
		return source.Errorf(p.spanOf(first), "write `else if`")
	case p.advice(theEnd) != "" || p.peek() == tColon || p.peek() == tComma:
		return p.expected(theEnd)
	default:
		advice := source.Suggest(word, append(StatementWords(), QueryWords()...))
		return source.Errorf(p.spanOf(first), "no statement starts with `%s`%s", runewidth.Truncate(word, 30, "..."), advice)
	}
}
