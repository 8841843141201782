package textbook

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/sentence"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/result"
	"github.com/thus-lang/thus/solver/logic"
	"github.com/thus-lang/thus/solver/sat"
)

// theory is a model as the textbooks would write it in CNF.
type theory struct {
	Query
	clauseSet
	method     string
	translator *sentence.Translator
	converter  logic.Converter

	places    map[*premise]source.Span
	oneValue  map[*premise]term.Var // the premises that say no more than that
	wordError error                 // the first that a `says` gave
}

// newTheory has the clauses of the units, and symbols for the extra variables too.
func (q Query) newTheory(method string, units []*model.Unit, extra []term.Var) (*theory, error) {
	m := q.Evaluator.Model
	t := &theory{Query: q, method: method, places: map[*premise]source.Span{}, oneValue: map[*premise]term.Var{}}
	var err error
	if t.translator, err = sentence.New(q.Ctx, m.Terms, append(mentioned(m, units), extra...)); err != nil {
		return nil, t.refusal(q.Span, "the model", err)
	}
	t.fact, t.converter.Symbols = t.wordLiteral, t.translator.Symbols()
	for _, unit := range units {
		if err := t.add(premiseText(m, unit), unit.At, unit.Formula); err != nil {
			return nil, t.refusal(unit.At, brief(unit.Text), err)
		}
	}
	for _, v := range t.translator.Vars() {
		if err := t.addOneValue(v); err != nil {
			return nil, t.refusal(q.Span, "that `"+describe.VarText(m, v)+"` has one value", err)
		}
	}
	t.Symbols = t.converter.Symbols
	return t, nil
}

func premiseText(m *model.Model, unit *model.Unit) string {
	if head, ok := m.Fact(unit.Head); ok {
		return "the definition of " + head.String()
	}
	if unit.Kind == model.Given && !unit.Labelled {
		return "given"
	}
	return unit.Text
}

// brief quotes a statement's label or source in a message.
func brief(text string) string { return value.Brief(value.Text(text)) }

func (t *theory) add(text string, at source.Span, f term.Formula) error {
	s, err := t.translator.Sentence(f)
	if err != nil {
		return err
	}
	conversion, err := t.converter.Convert(t.Ctx, s)
	t.include(&premise{text: text, conversion: conversion}, at)
	return err
}

func (t *theory) addOneValue(v term.Var) error {
	m := t.Evaluator.Model
	if m.Terms.IsAtom(v) {
		return nil
	}
	clauses, err := t.translator.OneValue(v)
	one := &premise{text: describe.VarText(m, v) + " has exactly one value", conversion: logic.Conversion{Clauses: clauses}}
	t.oneValue[one] = v
	t.include(one, t.Span)
	return err
}

func (t *theory) include(p *premise, at source.Span) {
	t.places[p] = at
	for _, clause := range p.conversion.Clauses {
		t.Clauses, t.origins = append(t.Clauses, clause), append(t.origins, p)
	}
}

// supposing is the theory with one more formula.
func (t *theory) supposing(f term.Formula) (clauseSet, error) {
	wider := *t
	wider.Clauses, wider.origins = slices.Clip(t.Clauses), slices.Clip(t.origins)
	err := wider.add("supposed", t.Span, f)
	wider.Symbols = wider.converter.Symbols
	return wider.clauseSet, t.refusal(t.Span, "the question", err)
}

// refusal words the limit that converting something has met.
func (t *theory) refusal(at source.Span, what string, err error) error {
	m := t.Evaluator.Model
	if wide, ok := errors.AsType[sentence.WideError](err); ok {
		return source.Limitf(t.Span, "`%s` needs a symbol for each value, and `%s` has more than %s; the default, `cdcl`, takes wide integers",
			t.method, describe.VarText(m, wide.Var), value.Plural(term.MaxNarrow, "value"))
	}
	if errors.Is(err, logic.ErrTooLarge) {
		return source.Limitf(at, "the CNF grows too large for `%s` at %s (the limit is %s literals); the default, `cdcl`, writes it more tightly",
			t.method, what, value.Grouped(logic.MaxLiterals))
	}
	return err
}

func (t *theory) wordLiteral(l sat.Lit) result.Fact {
	m := t.Evaluator.Model
	plainly := func(subject string) result.Fact {
		if l.Negative() {
			subject = "not " + subject
		}
		return result.Fact{Source: subject, Words: subject}
	}
	if made := int(l.Var()) - t.translator.Symbols(); made >= 0 {
		return plainly(fmt.Sprint("_part", made+1))
	}
	v, code := t.translator.Meaning(l.Var())
	f := m.Terms.Atom(v)
	if !m.Terms.IsAtom(v) {
		f = m.Terms.Is(m.Terms.Variable(v), code)
	}
	if l.Negative() {
		f = f.Not()
	}
	if _, isFact := m.Fact(f); !isFact {
		return plainly(describe.VarText(m, v) + " = " + describe.VarValue(m, v, code).String())
	}
	fact, err := describe.Fact(m, f)
	if t.wordError == nil {
		t.wordError = err
	}
	if fact.Affirmed != "" && strings.Contains(fact.Words, fact.Affirmed) {
		fact.Words = fact.Source // shorter than "it is not so that", in a trace that is full of them
	}
	return fact
}

// show is ShowWorking, for a working that has used the model's words.
func (t *theory) show(working func() *result.Working, err error) error {
	if err = t.ShowWorking(working, err); err != nil {
		return err
	}
	return t.wordError
}

// decode reads a model of the clauses, if there is one, and checks it.
func (t *theory) decode(found logic.Model, extra term.Formula) (term.Assignment, error) {
	if found == nil {
		return nil, nil
	}
	m, assignment := t.Evaluator.Model, t.translator.Decode(found)
	return assignment, model.Confirm(m.Terms.Evaluate(assignment), m.Units, extra)
}

func (q Query) theoryAbout(method string, f term.Formula) (*theory, error) {
	m := q.Evaluator.Model
	return q.newTheory(method, m.Units, mentioned(m, nil, f))
}

// mentioned lists in order the variables of the units and of other formulas.
func mentioned(m *model.Model, units []*model.Unit, others ...term.Formula) []term.Var {
	var ids []term.ID
	for _, unit := range units {
		ids = append(ids, unit.Formula.ID())
	}
	for _, f := range others {
		ids = append(ids, f.ID())
	}
	return slices.Sorted(slices.Values(m.Terms.VarsOf(ids...)))
}
