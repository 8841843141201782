package describe

import (
	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/result"
)

// maxOptions is the size of the largest form, in values of all its unknowns together.
const maxOptions = 20_000

// Form lists the unknowns with the values that each may be given.
func (d *Describer) Form() (fields []result.Field, err error) {
	m, options := d.evaluator.Model, 0
	for _, v := range m.Shown() {
		symbol := m.SymbolOf(v)
		field := result.Field{Unknown: symbol.Text(v), Symbol: symbol.Name, Derived: symbol.Derived}
		if domain := m.Terms.Domain(v); symbol.Wide() {
			field.Bounds = []int64{domain.At(0), domain.At(domain.Len() - 1)}
		} else {
			for _, f := range Ways(m, v) {
				field.Options = append(field.Options, option(m, f))
			}
		}
		if symbol.Range == nil {
			holds, _ := m.Fact(m.Terms.Atom(v))
			if field.Words, err = holds.Said(); err != nil {
				return nil, err
			}
		}
		if options += max(1, len(field.Options)); options > maxOptions {
			return nil, source.Limitf(source.Span{}, "a form has room for %s values, and this model's unknowns have more", value.Grouped(maxOptions))
		}
		fields = append(fields, field)
	}
	return fields, nil
}

// Ways gives a fact for each way that a variable can turn out.
func Ways(m *model.Model, v term.Var) []term.Formula {
	if m.Terms.IsAtom(v) {
		return []term.Formula{m.Terms.Atom(v), m.Terms.Atom(v).Not()}
	}
	return m.Terms.Cases(v)
}

// Source writes a fact in source syntax. The one value of an unknown that has no other is just true.
func Source(m *model.Model, f term.Formula) string {
	if fact, isFact := m.Fact(f); isFact {
		return fact.String()
	}
	return value.Bool(f == term.True).String()
}

func option(m *model.Model, f term.Formula) result.FieldValue {
	offered := result.FieldValue{Fact: Source(m, f), Denial: Source(m, f.Not()), Label: "its only value"}
	switch fact, isFact := m.Fact(f); {
	case !isFact:
	case fact.Symbol.Range != nil:
		offered.Value.Value = fact.Symbol.Decode(fact.Code)
		offered.Source, offered.Label = fact.Symbol.Range.Spell(offered.Value.Value), value.Display(offered.Value.Value)
	case fact.Relation == value.Equal:
		offered.Value.Value, offered.Source, offered.Label = value.Bool(true), "true", "yes"
	default:
		offered.Value.Value, offered.Source, offered.Label = value.Bool(false), "false", "no"
	}
	return offered
}
