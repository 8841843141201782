package ground

import (
	"slices"
	"strings"

	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// ambiguousName is a name that is a member of several types, until what it meets settles which.
type ambiguousName struct {
	unknown
	name    *syntax.Name
	members []*value.Member
}

func (h *ambiguousName) String() string { return h.name.Text }

func (h *ambiguousName) Describe() string { return value.Describe(h.members[0]) }

func (e *Evaluator) unsettled(h *ambiguousName) failure {
	var spellings []string
	for _, member := range h.members {
		spellings = append(spellings, "`"+member.Prefix+member.Type.Name+"."+member.Name+"`")
	}
	return e.failf(h.name, "`%s` is a member of more than one type; write %s", h.name.Text, strings.Join(spellings, " or "))
}

// settle replaces each ambiguous name in v by its one member that is like the
// matching part of some sample. It leaves those that the samples do not settle.
func settle(v value.Value, samples []value.Value) value.Value {
	if h, ok := v.(*ambiguousName); ok {
		fitting := slices.DeleteFunc(slices.Clone(h.members), func(member *value.Member) bool {
			return !slices.ContainsFunc(samples, func(sample value.Value) bool { return value.Alike(member, sample) })
		})
		if len(fitting) == 1 {
			return fitting[0]
		}
		return v
	}
	if _, ok := value.Parts(v); !ok || !holdsAmbiguous(v) {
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

func holdsAmbiguous(v value.Value) bool {
	if parts, ok := value.Parts(v); ok {
		return slices.ContainsFunc(parts, holdsAmbiguous)
	}
	_, ok := v.(*ambiguousName)
	return ok
}

// settleAmong settles v as an item of a collection.
func settleAmong(v value.Value, collection value.Sequence) value.Value {
	if !holdsAmbiguous(v) {
		return v
	}
	var samples []value.Value
	for i := range sampleSize(collection) {
		samples = append(samples, samplesOf(collection.At(i))...)
	}
	return settle(v, samples)
}

// settleTogether settles each item by the others.
func settleTogether(items []value.Value) []value.Value {
	if !slices.ContainsFunc(items, func(item value.Value) bool { return item.Kind() != value.KindList && holdsAmbiguous(item) }) {
		return items
	}
	settled := make([]value.Value, len(items))
	for i, item := range items {
		settled[i] = settleAmong(item, value.List(items))
	}
	return settled
}

// settleSides lets each side of a comparison settle the ambiguous names of the other.
func (e *Evaluator) settleSides(op value.Relation, a, b value.Value) (value.Value, value.Value) {
	if op != value.In && op != value.NotIn {
		a = settle(a, samplesOf(b))
		b = settle(b, samplesOf(a))
	} else if items, ok := b.(value.Sequence); ok {
		a = settleAmong(a, items)
		if list, ok := b.(value.List); ok {
			b = mapParts(list, func(_ int, item value.Value) value.Value { return settle(item, samplesOf(a)) })
		}
	}
	e.refuseAmbiguous(a)
	e.refuseAmbiguous(b)
	return a, b
}

func (e *Evaluator) refuseAmbiguous(v value.Value) {
	if h, ok := v.(*ambiguousName); ok {
		panic(e.unsettled(h))
	}
	parts, _ := value.Parts(v)
	for _, part := range parts {
		e.refuseAmbiguous(part)
	}
}

// anyMember lets an ambiguous name pass as one of its members, where it does not matter which.
func anyMember(args []value.Value) []value.Value {
	if h, ok := args[0].(*ambiguousName); ok {
		return []value.Value{h.members[0]}
	}
	return args
}
