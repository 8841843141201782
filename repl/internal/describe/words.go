// Package describe puts a model's terms back into its author's: facts and
// statements into words, and solutions into values and pictures.
package describe

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/thus-lang/thus/compiler/ground"
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
	"github.com/thus-lang/thus/repl/internal/reason"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Describer words and draws an evaluator's model, as it is at the time of each call.
type Describer struct {
	evaluator *ground.Evaluator
	standard  func(*source.File) bool
}

// New is a Describer. It asks standard whether a file is one of the standard modules.
func New(evaluator *ground.Evaluator, standard func(*source.File) bool) *Describer {
	return &Describer{evaluator: evaluator, standard: standard}
}

// Fact puts a formula that is a fact into the model's words.
func Fact(m *model.Model, f term.Formula) (result.Fact, error) {
	fact, _ := m.Fact(f)
	if fact.Relation == value.Equal || fact.Relation == value.NotEqual {
		return word(fact, int(f))
	}
	u := unknown{m, fact.Symbol, fact.Var}
	words, err := u.bound(fact.Relation, fact.Code)
	return result.Fact{Key: int(f), Source: fact.String(), Words: words, Bounds: []string{u.end(fact.Relation)}}, err
}

// Subject is what a variable's facts speak of, such as "r1c2", with no word of its value.
func Subject(m *model.Model, v term.Var) string {
	symbol := m.SymbolOf(v)
	fact := model.Fact{Symbol: symbol, Var: v, Relation: value.Equal, Code: 1}
	if symbol.Range != nil {
		fact.Code = m.Terms.Domain(v).At(0)
	}
	said, _ := fact.Said() // a name does without words that fail
	if subject, _ := prose.Split(said); subject != "" {
		return subject
	}
	if args := symbol.Args(v); len(args) > 0 && (symbol.Helper || said != "") {
		return strings.Join(lists.Map(args, value.Display), ", ")
	}
	return symbol.Text(v)
}

// SettledFacts words the facts of large definitions, which no solver sees.
func SettledFacts(m *model.Model) (facts []result.Fact, err error) {
	for _, settled := range m.Settled {
		for i := range settled.Symbol.Len() {
			fact, err := word(settled.Fact(i), result.NoKey)
			if err != nil {
				return nil, err
			}
			facts = append(facts, fact)
		}
	}
	return facts, nil
}

// Cut names the definitions whose facts are too many to list.
func Cut(m *model.Model) (names result.Cut) {
	for _, settled := range m.Settled {
		if settled.Cut {
			names = append(names, settled.Symbol.Name)
		}
	}
	return names
}

func word(fact model.Fact, key int) (result.Fact, error) {
	worded := result.Fact{Key: key, Source: fact.String(), Negative: fact.Relation == value.NotEqual}
	said, err := fact.Said()
	if err == nil && worded.Negative {
		opposite := fact
		opposite.Relation = value.Equal
		if worded.Affirmed, err = opposite.Said(); said == "" && worded.Affirmed != "" {
			said = prose.Deny(worded.Affirmed, displayed(fact))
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
		if last := words[strings.LastIndexByte(words, ' ')+1:]; strings.TrimFunc(last, isSign) == text {
			return last // "$4"
		}
	}
	return ""
}

func isSign(r rune) bool { return unicode.IsSymbol(r) || r == '%' || r == '#' }

// Claim words the subject of a query, whose formula is f.
func (d *Describer) Claim(subject syntax.Expr, f term.Formula) (result.Claim, error) {
	if fact, _ := d.evaluator.Model.Fact(f); fact.Symbol != nil { // also a bound on an integer of few values
		holds, err := Fact(d.evaluator.Model, f)
		if err != nil {
			return result.Claim{}, err
		}
		fails, err := Fact(d.evaluator.Model, f.Not())
		return result.Claim{Words: holds.Words, Denial: fails.Words}, err
	}
	return result.Claim{Words: d.evaluator.Quote(subject), Denial: d.Denial(subject)}, nil
}

// Denial is the source of the opposite of a query's subject.
func (d *Describer) Denial(subject syntax.Expr) string {
	if not, ok := subject.(*syntax.Not); ok {
		return d.evaluator.Quote(not.Operand)
	}
	return "not (" + d.evaluator.Quote(subject) + ")"
}

// Mention gives a unit's kind, text and place.
func (d *Describer) Mention(unit *model.Unit) result.Use {
	return result.Use{Kind: string(unit.Kind), Text: unit.Text, At: unit.At.FileLine(), Standard: d.standard(unit.At.File)}
}

// Cite is Mention, with a given fact in the model's words.
func (d *Describer) Cite(unit *model.Unit) (result.Use, error) {
	use := d.Mention(unit)
	if unit.Kind != model.Given || unit.Labelled {
		return use, nil
	}
	fact, err := Fact(d.evaluator.Model, unit.Formula)
	use.Words = fact.Words
	return use, err
}

// CiteAll cites each unit, and tells it from others of the same text and line.
func (d *Describer) CiteAll(units []*model.Unit) ([]result.Use, error) {
	uses, alike := make([]result.Use, len(units)), d.countAlike(units)
	for i, unit := range units {
		var err error
		if uses[i], err = d.Cite(unit); err != nil {
			return nil, err
		}
		if alike[citationOf(unit)] > 1 {
			uses[i].Unit = unit.Number
			if uses[i].Words == "" && len(unit.Bindings) > 0 {
				uses[i].Case = Bindings(unit)
				uses[i].Words = unit.Text + " (here " + uses[i].Case + ")"
			}
		}
	}
	return uses, nil
}

type citation struct{ text, at string }

func citationOf(unit *model.Unit) citation { return citation{unit.Text, unit.At.FileLine()} }

// countAlike counts the model's units that are cited as one of these is.
func (d *Describer) countAlike(units []*model.Unit) map[citation]int {
	texts, counts := map[string]bool{}, map[citation]int{}
	for _, unit := range units {
		texts[unit.Text] = true
	}
	for _, unit := range d.evaluator.Model.Statements() {
		if texts[unit.Text] {
			counts[citationOf(unit)]++
		}
	}
	return counts
}

// Bindings words the variables of the loops around a statement.
func Bindings(unit *model.Unit) string {
	return strings.Join(lists.Map(unit.Bindings, bindingText), ", ")
}

func bindingText(binding value.Field) string {
	return binding.Name + " = " + value.Brief(binding.Value)
}

// VarText writes a variable in source syntax. One of no symbol helps a `derive` to rule out cycles.
func VarText(m *model.Model, v term.Var) string {
	if symbol := m.SymbolOf(v); symbol != nil {
		return symbol.Text(v)
	}
	return fmt.Sprint("_order", v)
}

// VarValue is the value that a variable stands for when it holds code.
func VarValue(m *model.Model, v term.Var, code int64) value.Value {
	switch symbol := m.SymbolOf(v); {
	case symbol != nil:
		return symbol.Decode(code)
	case m.Terms.IsAtom(v):
		return value.Bool(code == 1)
	}
	return value.Int(code)
}

// Answer says whether the formula of a verdict follows.
func Answer(v reason.Verdict) result.Answer {
	switch {
	case v.Holds != nil && v.Fails != nil:
		return result.Unknown
	case v.Holds != nil:
		return result.Yes
	case v.Fails != nil:
		return result.No
	}
	return result.Inconsistent
}
