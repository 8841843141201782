package syntax

import (
	"sync"

	participlelexer "github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"

	"github.com/thus-lang/thus/lang/source"
)

// MaxDepth is the limit on nesting: of brackets, blocks and operators together.
// Each link of a chain such as `a + b + c` is a level; a run of `and` or `or` is only one.
const MaxDepth = 5000

// Parse reads a program. The error is a *source.Error, whose Fault is
// source.Unfinished if more text could complete the program.
func Parse(file *source.File) (*File, error) {
	var tree *File
	err := parse(file, func(p *parser) { tree = p.program() })
	return tree, err
}

// ParseExpr reads a file that holds one expression.
func ParseExpr(file *source.File) (Expr, error) {
	var expr Expr
	err := parse(file, func(p *parser) {
		p.brackets++
		whole := p.expression()
		p.expect(tEnd, "the end of the expression")
		expr = whole
	})
	return expr, err
}

// parser reads one file at a time. Its methods give up by panicking with a
// *source.Error, which attempt turns into a result.
type parser struct {
	file     *source.File
	tokens   []token
	comments []source.Span
	grammars grammars
	recovers bool // goes on after a mistake
	cursor
}

// cursor is everything that a failed attempt has to put back.
type cursor struct {
	at       int                           // the next token
	outline  *participlelexer.PeekingLexer // of the current block, at or before the next token
	scope    scope                         // what kind of block that is
	brackets int                           // how many of an expression's are open; line ends count only outside
	depth    int                           // of the node being read
	deepest  int                           // of any node in the expression being read
	mistakes []Mistake                     // that it went on after
}

// Parsers are kept for their grammars, whose hooks are tied to one parser.
var parsers = sync.Pool{New: func() any { return &parser{grammars: grammars{}} }}

// parse gives read a parser at the start of the whole file.
func parse(file *source.File, read func(*parser)) error {
	return withParser(file, func(p *parser) {
		p.tokens, p.comments = lex(file)
		read(p)
	})
}

func withParser(file *source.File, read func(*parser)) error {
	p := parsers.Get().(*parser)
	defer func() {
		*p = parser{grammars: p.grammars}
		parsers.Put(p)
	}()
	p.file = file
	if err := p.attempt(func() { read(p) }); err != nil {
		return err
	}
	return nil
}

// attempt runs read, and if that fails, returns to where it began.
func (p *parser) attempt(read func()) *source.Error {
	before := p.cursor
	err := catch(read)
	if err != nil {
		p.cursor = before
	}
	return err
}

func catch(read func()) (err *source.Error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *source.Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	read()
	return nil
}

func (p *parser) peek() kind { return p.tokens[p.at].kind }

// ahead is the token n places after the next one.
func (p *parser) ahead(n int) token { return p.tokens[min(p.at+n, len(p.tokens)-1)] }

// follows reports whether the token after the next is of kind k and on the same line.
func (p *parser) follows(k kind) bool { return p.ahead(1).kind == k && !p.ahead(1).startsLine }

func (p *parser) textOf(t token) string { return p.file.Text[t.start:t.end] }

// word is the text of the next token.
func (p *parser) word() string { return p.textOf(p.tokens[p.at]) }

// here is the span of the next token.
func (p *parser) here() source.Span { return p.spanOf(p.at) }

func (p *parser) spanOf(index int) source.Span {
	return source.Span{File: p.file, Start: p.tokens[index].start, End: p.tokens[index].end}
}

// since is the span from the token first to the last one read.
func (p *parser) since(first int) source.Span {
	return source.Span{File: p.file, Start: p.tokens[first].start, End: p.tokens[p.at-1].end}
}

// mark records the role of the next token.
func (p *parser) mark(r role) { p.tokens[p.at].role = r }

func (p *parser) accept(k kind) bool {
	if p.peek() != k {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(k kind, wanted string) {
	if !p.accept(k) {
		panic(p.expected(wanted))
	}
}

// lineEnded reports whether a line end that counts comes before the next token.
func (p *parser) lineEnded() bool { return p.brackets == 0 && p.tokens[p.at].startsLine }

// name reads a name that is being declared.
func (p *parser) name() *Name {
	p.expect(tName, aName)
	return p.nameAt(p.at - 1)
}

func (p *parser) nameAt(index int) *Name {
	return &Name{Span: p.spanOf(index), Text: norm.NFC.String(p.textOf(p.tokens[index]))}
}

// descend goes one level down the tree. The caller comes back up with p.depth--.
func (p *parser) descend() {
	p.depth++
	p.reach(p.depth)
}

// sink records that the expression read so far has become an operand.
func (p *parser) sink() { p.reach(p.deepest + 1) }

func (p *parser) reach(depth int) {
	p.deepest = max(p.deepest, depth)
	if depth > MaxDepth {
		panic(tooDeep(p.here()))
	}
}
