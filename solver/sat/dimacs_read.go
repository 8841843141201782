package sat

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// MaxDIMACSVars is the highest variable number that ParseDIMACS accepts. Memory
// goes by the highest number, however few variables are used.
const MaxDIMACSVars = 10_000_000

// DIMACS is a formula read from text. The text's variable n is Var(n-1).
type DIMACS struct {
	Vars  int
	CNF   CNF
	Spans []Span         // where each clause stands, with its closing 0
	Names map[Var]string // the rest of each comment of the form "c 12 name"

	// Shown lists the variables that tell models apart, in order, from comments of
	// the form "c p show 1 2 0" or "c ind 1 2 0". It is nil if there is none.
	Shown []Var
}

// Span is the bytes from Start up to End of a text.
type Span struct{ Start, End int }

// DIMACSError says what is wrong with a text, and where.
type DIMACSError struct {
	Span
	Message   string
	OverLimit bool // the text may be right, but has more than MaxDIMACSVars
}

func (e *DIMACSError) Error() string { return e.Message }

// ParseDIMACS reads a formula in the DIMACS CNF format. A "%" ends it, as in
// SATLIB's files. The header may be missing. One that disagrees with the clauses
// is an error, and so is a last clause with no 0: the file may have been cut short.
// Any error is a *DIMACSError.
func ParseDIMACS(text string) (*DIMACS, error) {
	p := dimacsParser{text: text, result: DIMACS{Names: map[Var]string{}}}
	start := len(text) - len(strings.TrimPrefix(text, "\uFEFF"))
	for start < len(text) && !p.ended {
		end := len(text)
		if i := strings.IndexAny(text[start:], "\r\n"); i >= 0 {
			end = start + i
		}
		if err := p.readLine(Span{start, end}); err != nil {
			return nil, err
		}
		start = end + 1
	}
	return p.finish()
}

type dimacsParser struct {
	text   string
	result DIMACS
	header *dimacsHeader
	clause []Lit // the clause being read
	span   Span  // and where it stands so far
	ended  bool
}

type dimacsHeader struct {
	span    Span
	clauses int
}

func errorAt(at Span, format string, args ...any) error {
	return &DIMACSError{Span: at, Message: fmt.Sprintf(format, args...)}
}

func overLimitAt(at Span, what string) error {
	return &DIMACSError{Span: at, Message: fmt.Sprintf("%s the limit of %d", what, MaxDIMACSVars), OverLimit: true}
}

// words yields the parts of a line between spaces.
func (p *dimacsParser) words(line Span) iter.Seq2[Span, string] {
	return func(yield func(Span, string) bool) {
		rest := p.text[line.Start:line.End]
		for word := range strings.FieldsSeq(rest) {
			rest = strings.TrimLeftFunc(rest, unicode.IsSpace)[len(word):]
			end := line.End - len(rest)
			if !yield(Span{end - len(word), end}, word) {
				return
			}
		}
	}
}

func (p *dimacsParser) readLine(line Span) error {
	for at, word := range p.words(line) {
		switch {
		case word[0] == 'c':
			p.readComment(Span{at.End, line.End})
			return nil
		case word[0] == '%':
			p.ended = true
			return nil
		case word == "p":
			return p.readHeader(Span{at.Start, line.End})
		}
		if err := p.readLiteral(at, word); err != nil {
			return err
		}
	}
	return nil
}

func (p *dimacsParser) readComment(comment Span) {
	text := strings.TrimSpace(p.text[comment.Start:comment.End])
	for _, prefix := range []string{"p show", "ind"} {
		if list, found := strings.CutPrefix(text, prefix); found {
			p.readShown(strings.Fields(list))
		}
	}
	gap := strings.IndexFunc(text, unicode.IsSpace)
	if gap < 0 {
		return
	}
	if n, err := strconv.Atoi(text[:gap]); err == nil && n >= 1 && n <= MaxDIMACSVars {
		p.result.Names[Var(n-1)] = strings.TrimSpace(text[gap:])
	}
}

// readShown ignores words that are not a list of variables with a closing 0: they are a mere comment.
func (p *dimacsParser) readShown(words []string) {
	if len(words) == 0 || words[len(words)-1] != "0" {
		return
	}
	shown := p.result.Shown
	if shown == nil {
		shown = []Var{}
	}
	for _, word := range words[:len(words)-1] {
		n, err := strconv.Atoi(word)
		if err != nil || n < 1 || n > MaxDIMACSVars {
			return
		}
		shown = append(shown, Var(n-1))
	}
	p.result.Shown = shown
}

func (p *dimacsParser) readHeader(line Span) error {
	if p.header != nil || p.result.CNF.Len() > 0 || len(p.clause) > 0 {
		return errorAt(line, "the header must come once, before the clauses")
	}
	const form = `the header must read "p cnf VARIABLES CLAUSES", with two whole numbers`
	fields := strings.Fields(p.text[line.Start:line.End])
	if len(fields) != 4 || fields[1] != "cnf" {
		return errorAt(line, form)
	}
	// A number out of range comes back as the largest, which is refused in turn.
	vars, varsErr := strconv.ParseUint(fields[2], 10, 31)
	clauses, clausesErr := strconv.ParseUint(fields[3], 10, 31)
	switch {
	case errors.Is(varsErr, strconv.ErrSyntax) || errors.Is(clausesErr, strconv.ErrSyntax):
		return errorAt(line, form)
	case vars > MaxDIMACSVars:
		return overLimitAt(line, "the header declares more variables than")
	case clausesErr != nil:
		return errorAt(line, "the header declares more clauses than the file can hold")
	}
	p.header = &dimacsHeader{line, int(clauses)}
	p.result.Vars = int(vars)
	return nil
}

func (p *dimacsParser) readLiteral(at Span, word string) error {
	n, err := strconv.ParseInt(word, 10, 32)
	number := int(min(max(n, -n), MaxDIMACSVars+1))
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return errorAt(at, "expected a whole number, such as 3 or -3, but found %.20q", word)
	case number > MaxDIMACSVars:
		return overLimitAt(at, "this variable's number is over")
	case p.header != nil && number > p.result.Vars:
		return errorAt(at, "variable %d is used, but the header's count of variables is %d", number, p.result.Vars)
	}
	if len(p.clause) == 0 {
		p.span.Start = at.Start
	}
	p.span.End = at.End
	p.result.Vars = max(p.result.Vars, number)
	switch {
	case n > 0:
		p.clause = append(p.clause, Var(number-1).Lit())
	case n < 0:
		p.clause = append(p.clause, Var(number-1).Lit().Not())
	default:
		p.endClause()
	}
	return nil
}

func (p *dimacsParser) endClause() {
	p.result.CNF.Add(p.clause...)
	p.result.Spans = append(p.result.Spans, p.span)
	p.clause = p.clause[:0]
}

func (p *dimacsParser) finish() (*DIMACS, error) {
	switch clauses := p.result.CNF.Len(); {
	case len(p.clause) > 0:
		return nil, errorAt(p.span, "the last clause has no closing 0, so the file may be cut short")
	case p.header == nil && clauses == 0:
		return nil, errorAt(Span{}, `there is no formula here: no "p cnf" header and no clause`)
	case p.header != nil && clauses != p.header.clauses:
		return nil, errorAt(p.header.span, "the header's count of clauses is %d, but the file has %d (each ends at a 0)", p.header.clauses, clauses)
	}
	for v := range p.result.Names {
		if int(v) >= p.result.Vars {
			delete(p.result.Names, v)
		}
	}
	slices.Sort(p.result.Shown)
	p.result.Shown = slices.DeleteFunc(slices.Compact(p.result.Shown), func(v Var) bool { return int(v) >= p.result.Vars })
	return &p.result, nil
}
