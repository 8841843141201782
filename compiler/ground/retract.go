package ground

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) retract(s *syntax.Retract) {
	var target value.Value
	e.cite(func() { target = e.eval(s.Target) })
	if s.Relaxes {
		e.relax(s, target)
		return
	}
	if label, isText := target.(value.Text); isText && e.retractTechnique(string(label)) &&
		!slices.ContainsFunc(e.Model.Statements(), func(unit *model.Unit) bool { return unit.Text == string(label) }) {
		return
	}
	e.takeBack(e.meant(target, s.Target))
}

// meant matches the statements that a label, a list of citations or a formula stands for.
func (e *Evaluator) meant(target value.Value, x syntax.Expr) func(*model.Unit) bool {
	switch target := target.(type) {
	case value.Text:
		return e.labelled(string(target), x)
	case value.List:
		return e.among(target, x)
	}
	return e.stating(e.asFormula(target, x), x)
}

func (e *Evaluator) takeBack(matches func(*model.Unit) bool) {
	e.Model.Rejoin(matches)
	e.Model.Units = slices.DeleteFunc(slices.Clone(e.Model.Units), func(unit *model.Unit) bool {
		return unit.Kind != model.Definition && matches(unit)
	})
	e.Model.Wishes = slices.DeleteFunc(slices.Clone(e.Model.Wishes), matches)
}

func (e *Evaluator) labelled(label string, x syntax.Expr) func(*model.Unit) bool {
	matches := func(unit *model.Unit) bool { return unit.Kind != model.Definition && unit.Text == label }
	if slices.ContainsFunc(e.Model.Statements(), matches) {
		return matches
	}
	labels := e.TechniqueNames()
	for _, unit := range e.Model.Statements() {
		if unit.Kind != model.Definition {
			labels = append(labels, unit.Text)
		}
	}
	panic(e.failf(x, "nothing has this label%s", source.Suggest(label, labels)))
}

// among matches the statements that an answer cites, as in `retract it.drop`.
func (e *Evaluator) among(uses value.List, x syntax.Expr) func(*model.Unit) bool {
	var cited []value.Value
	for _, use := range uses {
		text, noText := value.Lookup(use, value.Text("text"))
		at, noPlace := value.Lookup(use, value.Text("at"))
		if noText != nil || noPlace != nil {
			panic(e.failf(x, "`retract` and `relax` take a label, a formula, or a list of statements such as `it.drop` after `repair`"))
		}
		citation := value.Tuple{text, at}
		if number, none := value.Lookup(use, value.Text("unit")); none == nil {
			citation = append(citation, number)
		}
		cited = append(cited, citation)
	}
	wanted := value.NewSet(cited...)
	return func(unit *model.Unit) bool {
		citation := value.Tuple{value.Text(unit.Text), value.Text(unit.At.FileLine()), value.Int(unit.Number)}
		return wanted.Has(citation) || wanted.Has(citation[:2])
	}
}

// stating matches the units that state f: as a whole, or fact by fact.
func (e *Evaluator) stating(f term.Formula, x syntax.Expr) func(*model.Unit) bool {
	stated := map[term.Formula]bool{}
	for _, unit := range e.Model.Statements() {
		stated[unit.Formula] = stated[unit.Formula] || unit.Kind != model.Definition
	}
	parts, areFacts := e.Model.Facts(e.Model.ListingBounds(f))
	if stated[f] || !areFacts || len(parts) == 0 {
		parts = []term.Formula{f}
	}
	wanted := map[term.Formula]bool{}
	for _, part := range parts {
		wanted[part] = true
		if fact, isFact := e.Model.Fact(part); isFact && !stated[part] {
			panic(e.failf(x, "`%s` was never given, so it cannot be taken back", fact))
		} else if !stated[part] {
			panic(e.failf(x, "no statement says just this, so it cannot be taken back"))
		}
	}
	return func(unit *model.Unit) bool { return wanted[unit.Formula] }
}
