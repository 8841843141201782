package textbook

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// clauseSet is clauses, with the model's words for them.
type clauseSet struct {
	logic.CNF
	// origins has the premise that each clause comes from.
	origins []*premise
	// fact words a literal.
	fact func(sat.Lit) result.Fact
}

// premise is a sentence of a clauseSet.
type premise struct {
	// text is the statement's label or source, or what else the sentence is.
	text       string
	conversion logic.Conversion // only Clauses is set if it was born as clauses
}

func shortened(text string) string { return runewidth.Truncate(text, longestFormula, " …") }

func (t clauseSet) source(l sat.Lit) string { return t.fact(l).Source }

func (t clauseSet) words(l sat.Lit) string { return t.fact(l).Words }

func (t clauseSet) origin(clause int) string {
	return shortened(t.origins[clause].text)
}

// clause writes a clause in source syntax.
func (t clauseSet) clause(clause logic.Clause) string {
	if len(clause) == 0 {
		return "false"
	}
	texts := lists.Map(clause[:min(len(clause), longestFormula)], t.source)
	return shortened(strings.Join(texts, " or "))
}

// sentence writes a sentence in source syntax, with brackets wherever the connective changes.
func (t clauseSet) sentence(s *logic.Sentence) string {
	symbols := map[logic.Connective]string{
		logic.Conjunction: " and ", logic.Disjunction: " or ", logic.Implication: " => ", logic.Biconditional: " <=> ",
	}
	var text strings.Builder
	var write func(s *logic.Sentence, within logic.Connective)
	write = func(s *logic.Sentence, within logic.Connective) {
		isJunction := s.Connective == logic.Conjunction || s.Connective == logic.Disjunction
		switch {
		case text.Len() > 4*longestFormula: // shared parts could make it endless
		case s.Connective == logic.Atomic:
			text.WriteString(t.source(s.Literal))
		case s.Connective == logic.Negation:
			text.WriteString("not ")
			write(s.Parts[0], logic.Negation)
		case len(s.Parts) == 0 && s.Connective == logic.Conjunction:
			text.WriteString("true")
		case len(s.Parts) == 0:
			text.WriteString("false")
		case within != logic.Atomic && (!isJunction || within != s.Connective):
			text.WriteByte('(')
			write(s, logic.Atomic)
			text.WriteByte(')')
		default:
			for i, part := range s.Parts {
				if i > 0 {
					text.WriteString(symbols[s.Connective])
				}
				write(part, s.Connective)
			}
		}
	}
	write(s, logic.Atomic)
	return shortened(text.String())
}
