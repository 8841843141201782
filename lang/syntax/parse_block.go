package syntax

import (
	"slices"

	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
)

// scope is a kind of block. Each has its own statements.
type scope uint8

const (
	inScript scope = iota
	inAction
	inMachine
	inJudgment
)

// StatementWords lists the words that start a statement other than a query.
func StatementWords() []string {
	return []string{
		"param", "let", "var", "type", "def", "find", "derive", "use", "view",
		"given", "rule", "clue", "tell", "wish", "retract", "relax", "technique",
		"for", "if", "while", "break", "print", "expect",
		"problem", "game", "judgment",
	}
}

// statement gives the reader of the statement that word starts in this scope, or nil.
func (s scope) statement(word string) func(*parser) Statement {
	switch {
	case word == "let":
		return read[letRule]
	case word == "def":
		return read[defRule]
	case s == inJudgment:
		return judgmentStatement(word)
	case word == "var":
		return read[varRule]
	case word == "view":
		return read[viewRule]
	case word == "judgment":
		return read[judgmentRule]
	case s == inMachine:
		return machineStatement(word)
	}
	return scriptStatement(word)
}

func scriptStatement(word string) func(*parser) Statement {
	switch word {
	case "param":
		return read[paramRule]
	case "type":
		return read[typeRule]
	case "find":
		return read[findRule]
	case "derive":
		return read[deriveRule]
	case "use":
		return read[useRule]
	case "given", "rule", "clue", "tell":
		return read[assertRule]
	case "wish":
		return (*parser).wish
	case "relax":
		return read[relaxRule]
	case "technique":
		return (*parser).technique
	case "for":
		return read[forRule]
	case "if":
		return read[ifRule]
	case "while":
		return read[whileRule]
	case "break", "print", "expect", "retract":
		return read[commandRule]
	case "problem", "game":
		return read[machineRule]
	}
	return nil
}

func machineStatement(word string) func(*parser) Statement {
	switch Role(word) {
	case "action", "chance":
		return read[actionRule]
	case Goal, Players, Turn, Over, Utility, Heuristic:
		return read[propertyRule]
	}
	return nil
}

func judgmentStatement(word string) func(*parser) Statement {
	if Role(word) == Term || Role(word) == Coefficient {
		return read[propertyRule]
	}
	return nil
}

func (p *parser) program() *File {
	return &File{Source: p.file, Statements: p.statements(len(p.tokens) - 1), Comments: p.comments}
}

// block reads statements between braces.
func (p *parser) block(inside scope) []Statement {
	outside := p.cursor
	p.mark(opensBlock)
	p.expect(tCurly, aBlock)
	p.descend()
	p.scope = inside
	body := p.statements(int(p.tokens[outside.at].partner))
	p.mark(closesBlock)
	outside.at, outside.mistakes = p.at+1, p.mistakes
	p.cursor = outside
	return body
}

// statements reads up to the token end.
func (p *parser) statements(end int) []Statement {
	var list []Statement
	outlined := p.at
	for p.at < end {
		if p.accept(tSemicolon) {
			continue
		}
		read := p.readOrSkip(end, func() {
			if p.peek() == tMinus && len(list) > 0 && p.tokens[p.at-1].kind != tSemicolon {
				panic(p.leadingMinus())
			}
			if p.at >= outlined {
				p.outline, outlined = p.outlineAhead()
			}
			skipTo(p.outline, p.at)
			first := p.at
			statement := p.statement()
			p.tokens[first].role = opensStatement
			if !p.atStatementEnd() {
				panic(p.unexpectedEnding(first, statement))
			}
			list = append(list, statement)
		})
		if !read {
			outlined = p.at
		}
	}
	return list
}

func (p *parser) atStatementEnd() bool {
	next := p.peek()
	return p.lineEnded() || next == tSemicolon || next == tClose || next == tEnd
}

func (p *parser) statement() Statement {
	reader := p.scope.statement(p.word())
	switch {
	case p.scope == inMachine && reader == nil:
		panic(p.expected("a part of a problem or game, such as `var`, `action`, `goal` or `over`"))
	case p.scope == inJudgment && reader == nil:
		panic(p.expected("`term` or `coefficient`"))
	case p.scope == inMachine || p.scope == inJudgment:
		return reader(p)
	case p.assigns(p.at):
		return read[assignRule](p)
	case reader != nil && p.meansKeyword():
		return reader(p)
	case p.startsQuery():
		return read[queryRule](p)
	}
	return p.bareExpression()
}

// assigns reports whether `name :=` or `name(…) :=` starts at the token index.
func (p *parser) assigns(index int) bool {
	if p.tokens[index].kind != tName {
		return false
	}
	next := p.tokens[index+1]
	if next.kind == tParen && !next.startsLine {
		next = p.tokens[next.partner+1]
	}
	return next.kind == tAssign
}

// meansKeyword tells `game Pig {` and `view:` from a user's own `game` and `view`.
func (p *parser) meansKeyword() bool {
	if p.word() == string(Wish) || p.word() == "relax" {
		return p.operandFollows()
	}
	if p.peek() != tName || p.follows(tName) {
		return true
	}
	beforeText := slices.ContainsFunc([]kind{tText, tRawText, tTemplate}, p.follows)
	return p.word() == "view" && (beforeText || p.follows(tColon)) || p.word() == "technique" && beforeText
}

// operandFollows tells `wish (a)` and `write rows` from a user's own `wish(a)` and `write + 1`.
func (p *parser) operandFollows() bool {
	switch next := p.ahead(1); {
	case next.startsLine:
		return false
	case next.kind == tParen, next.kind == tSquare:
		return next.start > p.tokens[p.at].end
	case next.kind == tNot:
		return p.ahead(2).kind != tIn
	case next.kind == tDot, next.kind == tSemicolon, next.kind == tClose, next.kind == tEnd:
		return false
	default:
		return infixes[next.kind].level == noOperator
	}
}

func (p *parser) bareExpression() Statement {
	first := p.at
	if next := p.peek(); next == tElse || next == tThen || next == tWhere {
		panic(source.Errorf(p.here(), "this `%s` continues nothing: the statement before it is complete", p.word()))
	}
	shown := p.expression()
	if test, ok := shown.(*Comparison); ok && p.scope == inAction && test.Ops[0] == value.Equal {
		panic(source.Errorf(test.Span, "`=` compares; write `:=` to change a variable"))
	}
	return &Print{Span: p.since(first), Value: shown, Bare: true}
}
