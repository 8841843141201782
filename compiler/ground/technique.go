package ground

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/lang/source"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// Technique is one run of a `technique` statement. It never changes.
type Technique struct {
	Name, Idea string
	Cost       int
	Routine    bool

	statement *syntax.Technique // nil for the built-in one
	locals    []local           // of the blocks around the statement
	stated    []*model.Unit     // when it was declared
}

// Chains is the one technique that is built in. It joins a model's techniques with the first that is declared.
var Chains = &Technique{Name: "Chain", Idea: "Suppose one thing, and follow what it forces until something breaks."}

// Techniques lists the techniques in force, in the order of their declaration.
func (e *Evaluator) Techniques() []*Technique { return e.techniques }

func (e *Evaluator) declareTechnique(s *syntax.Technique) {
	t := &Technique{
		Name: e.words(s.Name), Idea: e.words(s.Idea), Cost: e.cost(s.Cost), Routine: s.Routine,
		statement: s, locals: slices.Clone(e.locals[e.base:]), stated: e.Model.Units,
	}
	if strings.TrimSpace(t.Name) == "" {
		panic(e.failf(s.Name, "a technique needs a name"))
	}
	e.refuseVariables(s, map[*syntax.Def]bool{})
	if e.techniques == nil {
		e.techniques = []*Technique{Chains}
	}
	e.techniques = append(e.techniques, t)
}

// words is the text of x, or "" if x is absent.
func (e *Evaluator) words(x syntax.Expr) string {
	if x == nil {
		return ""
	}
	return value.Display(e.shown(x))
}

// refuseVariables keeps a technique's matches a function of the known facts alone.
func (e *Evaluator) refuseVariables(within syntax.Node, entered map[*syntax.Def]bool) {
	syntax.Walk(within, func(node syntax.Node) bool {
		name, ok := node.(*syntax.Name)
		if !ok || name.Binding == nil || name.Binding.Local || name.Binding.Meaning == syntax.IsBuiltin {
			return true
		}
		if name.Binding.Meaning == syntax.IsVariable || name.Text == "it" {
			panic(e.failf(name, "a technique runs later, when `%s` may have changed; copy it to a `let` first", name.Text))
		}
		if f, ok := e.Global(name.Binding.Slot).(*function); ok && !entered[f.def] {
			entered[f.def] = true
			e.refuseVariables(f.def.Body, entered)
		}
		return true
	})
}

// retractTechnique reports whether any technique had the name.
func (e *Evaluator) retractTechnique(name string) bool {
	called := func(t *Technique) bool { return strings.EqualFold(t.Name, name) }
	found := slices.ContainsFunc(e.techniques, called)
	if found {
		e.techniques = slices.DeleteFunc(slices.Clone(e.techniques), called)
	}
	return found
}

// TechniqueNames lists the names of the techniques in force, each once.
func (e *Evaluator) TechniqueNames() []string {
	var names []string
	for _, t := range e.techniques {
		if !slices.Contains(names, t.Name) {
			names = append(names, t.Name)
		}
	}
	return names
}

// argumentsIn is the built-in that tells what the statements with one label are about.
func (e *Evaluator) argumentsIn(x syntax.Expr) value.Value {
	label := e.words(x)
	var arguments []value.Value
	for _, unit := range e.Model.Units {
		if unit.Text != label {
			continue
		}
		for _, v := range e.Model.Terms.VarsOf(unit.Formula.ID()) {
			if symbol := e.Model.SymbolOf(v); symbol != nil {
				arguments = append(arguments, symbol.Tuples.At(int(v-symbol.First)))
			}
		}
	}
	return value.NewSet(arguments...)
}

// labels is the built-in that lists the statements of one kind, as `by` names them.
func (e *Evaluator) labels(x syntax.Expr) value.Value {
	kind := e.words(x)
	if kinds := []string{string(model.Rule), string(model.Clue), string(model.Definition)}; !slices.Contains(kinds, kind) {
		panic(e.failf(x, "`labels` takes \"rule\", \"clue\" or \"derive\"%s", source.Suggest(kind, kinds)))
	}
	var labels []value.Value
	for _, unit := range e.Model.Units {
		if string(unit.Kind) == kind {
			labels = append(labels, value.Text(unit.Text))
		}
	}
	return value.List(e.spelledOut(value.NewSet(labels...), x))
}
