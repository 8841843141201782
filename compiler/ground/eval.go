package ground

import (
	"fmt"
	"strings"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

func (e *Evaluator) eval(expr syntax.Expr) value.Value {
	switch x := expr.(type) {
	case *syntax.Literal:
		return x.Value
	case *syntax.Name:
		if b := x.Binding; b.Local {
			return e.locals[e.base+b.Slot].value
		}
		return e.named(x, x)
	}
	e.depth++
	result := e.compound(expr)
	e.depth--
	return result
}

func (e *Evaluator) compound(expr syntax.Expr) value.Value {
	switch x := expr.(type) {
	case *syntax.Binary:
		return e.binary(x)
	case *syntax.Call:
		return e.call(x)
	case *syntax.Index:
		return e.index(x)
	case *syntax.Field:
		return e.field(x)
	case *syntax.Negate:
		return e.negate(x)
	case *syntax.Template:
		return e.template(x)
	case *syntax.Conditional:
		return e.conditional(x)
	case *syntax.LetIn:
		mark := len(e.locals)
		e.bind(x.Pattern, e.eval(x.Value))
		result := e.eval(x.Body)
		e.locals = e.locals[:mark]
		return result
	case *syntax.Collection:
		return e.collection(x)
	case *syntax.Comprehension:
		return e.comprehension(x)
	case *syntax.Quantified:
		if x.Quantifier == syntax.The {
			return e.the(x)
		}
	}
	touched := e.touched
	return e.truthValue(e.formula(expr), touched)
}

// truthValue is f as a value: a known one unless an unknown was touched since the mark.
func (e *Evaluator) truthValue(f term.Formula, touched int) value.Value {
	if e.touched == touched {
		return value.Bool(f == term.True)
	}
	return formula{term: f}
}

// named gives the value of a global name, which is written at x. A symbol or
// function without parameters needs no brackets.
func (e *Evaluator) named(name *syntax.Name, x syntax.Expr) value.Value {
	v := e.global(name)
	switch v := v.(type) {
	case *symbol:
		if len(v.Params) == 0 {
			return e.applySymbol(v, nil, x)
		}
	case *function:
		if len(v.def.Params) == 0 {
			return e.applyFunction(v, nil, x)
		}
	}
	return v
}

func (e *Evaluator) global(name *syntax.Name) value.Value {
	switch b := name.Binding; b.Meaning {
	case syntax.IsBuiltin:
		return &value.Builtins[b.Slot]
	case syntax.IsAmbiguous:
		h := &ambiguousName{name: name}
		for _, member := range b.Choices {
			h.members = append(h.members, e.globals[member.Slot].(*value.Member))
		}
		return h
	}
	v := e.Global(name.Binding.Slot)
	switch {
	case v != nil:
		return v
	case name.Text == "it":
		panic(e.failf(name, "`it` is the last answer, and nothing has been asked yet"))
	}
	panic(e.failf(name, "`%s` is not defined yet", name.Text))
}

func (e *Evaluator) template(x *syntax.Template) value.Value {
	start, parts := "", x.Parts
	if _, isPlain := parts[0].(*syntax.Literal); !isPlain { // it is not copied, since a loop may be adding to it
		start, parts = value.Display(e.shown(parts[0])), parts[1:]
	}
	var rest strings.Builder
	for _, part := range parts {
		rest.WriteString(value.Display(e.shown(part)))
		e.check(x, value.CheckText(rest.Len()))
	}
	text, err := e.texts.Join(value.Text(start), value.Text(rest.String()))
	e.check(x, err)
	return text
}

func (e *Evaluator) conditional(x *syntax.Conditional) value.Value {
	touched := e.touched
	condition := e.condition(x.Condition)
	known := e.touched == touched
	options := []value.Value{undefined, undefined}
	if condition != term.False {
		if options[0] = e.evalWhere(condition, x.Then); known {
			return options[0]
		}
	}
	if condition != term.True {
		if options[1] = e.evalWhere(condition.Not(), x.Else); known {
			return options[1]
		}
	}
	merged := e.merge([]term.Formula{condition, condition.Not()}, options, x)
	if _, isChoice := merged.(choice); !isChoice {
		return merged
	}
	return e.asData(merged, e.terms.If(condition, isData(x.Then, options[0]), isData(x.Else, options[1])))
}

// bind declares the names of a pattern with the parts of v.
func (e *Evaluator) bind(pattern *syntax.Pattern, v value.Value) {
	if pattern.Name != nil {
		e.Set(pattern.Name, v)
		return
	}
	for i, part := range pattern.Parts {
		e.bind(part, e.part(v, i, len(pattern.Parts), pattern))
	}
}

// part gives the i-th of the n parts that v must have.
func (e *Evaluator) part(v value.Value, i, n int, at syntax.Node) value.Value {
	pick := func(v value.Value) (value.Value, error) {
		parts, ok := value.Parts(v)
		if !ok || len(parts) != n {
			return nil, fmt.Errorf("%s does not have the %d parts that %s unpacks", value.Brief(v), n, quoted(at))
		}
		return parts[i], nil
	}
	if isUnknown(v) {
		return e.byCases(v, nil, &syntax.Literal{Span: at.Where()}, pick)
	}
	part, err := pick(v)
	e.check(at, err)
	return part
}
