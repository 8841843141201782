package ground

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// unknown gives the values below their kind.
type unknown struct{}

func (unknown) Kind() value.Kind { return value.KindUnknown }
func (unknown) String() string   { return "?" }

// formula is an unknown truth value. It is never undefined.
type formula struct {
	unknown
	term term.Formula
}

// number is an unknown integer.
type number struct {
	unknown
	term    term.Number
	defined term.Formula
}

// choice is one of some known values that are not all integers.
type choice struct {
	unknown
	place   term.Number // in among, from 0
	among   *value.Set
	defined term.Formula
}

// union is options[i] where guards[i] holds, and undefined where none does.
// At most one guard holds. It serves for what no single term can stand for,
// such as one of several lists of unknowns.
type union struct {
	unknown
	guards  []term.Formula
	options []value.Value
}

// undefined is a term that has no value whatever the unknowns are.
var undefined value.Value = &union{}

// interval is a range with an unknown end.
type interval struct {
	unknown
	first, last number
}

// homonym is a name that is a member of several types, until what it meets settles which.
type homonym struct {
	unknown
	name    *syntax.Name
	members []*value.Member
}

func (formula) Describe() string  { return "a truth value" }
func (number) Describe() string   { return "a number" }
func (c choice) Describe() string { return value.Describe(c.among.At(0)) }
func (interval) Describe() string { return "a set" }

func (u *union) Describe() string {
	if len(u.options) == 0 {
		return "an undefined term"
	}
	return value.Describe(u.options[0])
}

func (h *homonym) String() string   { return h.name.Text }
func (h *homonym) Describe() string { return value.Describe(h.members[0]) }

func isUnknown(v value.Value) bool { return v.Kind() == value.KindUnknown }

// holdsUnknown looks inside tuples, lists and the values of maps.
func holdsUnknown(v value.Value) bool {
	switch v := v.(type) {
	case value.Int, *value.Member:
		return false
	case value.Tuple:
		return slices.ContainsFunc(v, holdsUnknown)
	case value.List:
		return slices.ContainsFunc(v, holdsUnknown)
	case *value.Map:
		return slices.ContainsFunc(v.Values(), holdsUnknown)
	}
	return isUnknown(v)
}

// mapParts rebuilds a tuple, list or map with each of its parts changed.
func mapParts(v value.Value, change func(i int, part value.Value) value.Value) value.Value {
	changeAll := func(parts []value.Value) []value.Value {
		changed := make([]value.Value, len(parts))
		for i, part := range parts {
			changed[i] = change(i, part)
		}
		return changed
	}
	switch v := v.(type) {
	case value.Tuple:
		return value.Tuple(changeAll(v))
	case value.List:
		return value.List(changeAll(v))
	case *value.Map:
		return v.WithValues(changeAll(v.Values()))
	}
	return v
}

// known evaluates x where only a known value will do.
func (e *Evaluator) known(x syntax.Expr) value.Value {
	return e.demand(e.eval(x), x)
}

// demand insists that v, the value of x, is known.
func (e *Evaluator) demand(v value.Value, x syntax.Expr) value.Value {
	if !holdsUnknown(v) {
		return v
	}
	if h, ok := v.(*homonym); ok {
		panic(e.unsettled(h))
	}
	if !isUnknown(v) {
		return mapParts(v, func(_ int, part value.Value) value.Value { return e.demand(part, x) })
	}
	if e.solution != nil {
		return e.inSolution(v, x)
	}
	advice := "`solution(…)` after `solve`"
	if _, ok := v.(formula); ok {
		advice = "`known(…)` or `if … then … else`"
	}
	culprit := e.firstUnknown(x)
	panic(e.failf(culprit, "%s is unknown here; use %s", quoted(culprit), advice))
}

// firstUnknown finds the part of x that makes it unknown, as far as names can tell.
func (e *Evaluator) firstUnknown(x syntax.Expr) syntax.Node {
	var culprit syntax.Node
	syntax.Walk(x, func(node syntax.Node) bool {
		part, _ := node.(syntax.Expr)
		if call, ok := node.(*syntax.Call); ok {
			part = call.Callee
		}
		switch binding := syntax.BindingOf(part); {
		case culprit != nil || binding == nil:
		case binding.Meaning == syntax.IsSymbol:
			culprit = node
		case binding.Meaning == syntax.IsBuiltin:
			return !asksSolver(value.Builtins[binding.Slot].Name)
		}
		return culprit == nil
	})
	if culprit == nil {
		return x
	}
	return culprit
}

func (e *Evaluator) unsettled(h *homonym) failure {
	var spellings []string
	for _, member := range h.members {
		spellings = append(spellings, "`"+member.Prefix+member.Type.Name+"."+member.Name+"`")
	}
	return e.failf(h.name, "`%s` is a member of more than one type; write %s", h.name.Text, strings.Join(spellings, " or "))
}

// settle replaces each homonym in v by its one member that is like the
// matching part of some sample. It leaves those that the samples do not settle.
func settle(v value.Value, samples []value.Value) value.Value {
	if h, ok := v.(*homonym); ok {
		fitting := slices.DeleteFunc(slices.Clone(h.members), func(member *value.Member) bool {
			return !slices.ContainsFunc(samples, func(sample value.Value) bool { return value.Alike(member, sample) })
		})
		if len(fitting) == 1 {
			return fitting[0]
		}
		return v
	}
	if _, ok := value.Parts(v); !ok || !holdsHomonym(v) {
		return v
	}
	return mapParts(v, func(i int, part value.Value) value.Value {
		var inner []value.Value
		for _, sample := range samples {
			if parts, _ := value.Parts(sample); i < len(parts) {
				inner = append(inner, parts[i])
			}
		}
		return settle(part, inner)
	})
}

func holdsHomonym(v value.Value) bool {
	if parts, ok := value.Parts(v); ok {
		return slices.ContainsFunc(parts, holdsHomonym)
	}
	_, ok := v.(*homonym)
	return ok
}

// settleAmong settles v as an item of a collection.
func settleAmong(v value.Value, collection value.Sequence) value.Value {
	if !holdsHomonym(v) {
		return v
	}
	const enough = 10_000
	var samples []value.Value
	for i := range min(collection.Len(), enough) {
		samples = append(samples, samplesOf(collection.At(i))...)
	}
	return settle(v, samples)
}

// samplesOf lists known values that show what v may be.
func samplesOf(v value.Value) []value.Value {
	switch v := v.(type) {
	case choice:
		items, _ := value.Items(v.among)
		return items
	case *union:
		return v.options
	case value.Tuple:
		return []value.Value{mapParts(v, func(_ int, part value.Value) value.Value {
			if samples := samplesOf(part); len(samples) > 0 {
				return samples[0]
			}
			return part
		})}
	}
	return []value.Value{v}
}

// settleTogether settles each item by the others.
func settleTogether(items []value.Value) []value.Value {
	if !slices.ContainsFunc(items, func(item value.Value) bool { return item.Kind() != value.KindList && holdsHomonym(item) }) {
		return items
	}
	settled := make([]value.Value, len(items))
	for i, item := range items {
		settled[i] = settleAmong(item, value.List(items))
	}
	return settled
}
