package interp

import (
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/report"
)

// fact puts a formula that is a fact into the model's words.
func (s *Session) fact(f term.Formula) (report.Fact, error) { return wordFact(s.evaluator.Model, f) }

func wordFact(m *model.Model, f term.Formula) (report.Fact, error) {
	fact, _ := m.Fact(f)
	worded := report.Fact{Key: int(f), Source: fact.String(), Negative: fact.Relation == value.NotEqual}
	said, err := fact.Said()
	if err == nil && worded.Negative {
		opposite := fact
		opposite.Relation = value.Equal
		if worded.Affirmed, err = opposite.Said(); said == "" && worded.Affirmed != "" {
			said = report.Deny(worded.Affirmed, displayed(fact))
		}
	}
	switch {
	case said != "":
		worded.Words, worded.Tail = said, tail(said, fact)
	case worded.Negative && fact.Symbol.Range != nil:
		worded.Tail = fact.Symbol.Decode(fact.Code).String()
		worded.Words = fact.Symbol.Text(fact.Var) + " is not " + worded.Tail
		worded.Affirmed = fact.Symbol.Text(fact.Var) + " is " + worded.Tail
	default:
		worded.Words = worded.Source
	}
	return worded, err
}

// displayed gives the value and the arguments of a fact as `says` puts them into its words.
func displayed(fact model.Fact) []string {
	texts := []string{value.Display(fact.Symbol.Decode(fact.Code))}
	for _, arg := range fact.Symbol.Args(fact.Var) {
		parts, _ := value.Parts(arg)
		for _, part := range append([]value.Value{arg}, parts...) {
			texts = append(texts, value.Display(part))
		}
	}
	return texts
}

// tail gives the argument or value with which a fact's words end, if they do.
func tail(words string, fact model.Fact) string {
	for _, text := range displayed(fact) {
		if strings.HasSuffix(words, " "+text) {
			return text
		}
	}
	return ""
}

// claim words the subject of the query, whose formula is f.
func (r request) claim(f term.Formula) (report.Claim, error) {
	if _, isFact := r.evaluator.Model.Fact(f); isFact {
		holds, err := r.fact(f)
		if err != nil {
			return report.Claim{}, err
		}
		fails, err := r.fact(f.Not())
		return report.Claim{Words: holds.Words, Denial: fails.Words}, err
	}
	return report.Claim{Words: r.evaluator.Filled(r.Subject), Denial: r.denial()}, nil
}

// denial is the source of the opposite of the query's subject.
func (r request) denial() string {
	if not, ok := r.Subject.(*syntax.Not); ok {
		return r.evaluator.Filled(not.Operand)
	}
	return "not (" + r.evaluator.Filled(r.Subject) + ")"
}

// mention gives a unit's kind, text and place.
func (s *Session) mention(unit *model.Unit) report.Use {
	return report.Use{Kind: string(unit.Kind), Text: unit.Text, At: unit.At.FileLine(), Standard: s.files.Standard(unit.At.File)}
}

// cite is mention, with a given fact in the model's words.
func (s *Session) cite(unit *model.Unit) (report.Use, error) {
	use := s.mention(unit)
	if unit.Kind != model.Given || unit.Labelled {
		return use, nil
	}
	fact, err := s.fact(unit.Formula)
	use.Words = fact.Words
	return use, err
}

func (s *Session) citeAll(units []*model.Unit) ([]report.Use, error) {
	uses := make([]report.Use, len(units))
	for i, unit := range units {
		var err error
		if uses[i], err = s.cite(unit); err != nil {
			return nil, err
		}
	}
	return uses, nil
}
