package ground

import (
	"errors"
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/syntax"
	"github.com/thus-lang/thus/lang/value"
)

// regroup packs arguments into the tuples that are wanted, or unpacks one.
func (e *Evaluator) regroup(label string, sets []*value.Set, args []value.Value, x syntax.Expr) []value.Value {
	switch {
	case len(args) > len(sets) && !slices.Contains(sets, nil):
		if packed := pack(sets, args); packed != nil {
			return packed
		}
	case len(args) == 1 && len(sets) > 1 && sets[0] != nil:
		if samples := samplesOf(args[0]); len(samples) == 0 || lengthOf(samples[0]) == len(sets) {
			parts := make([]value.Value, len(sets))
			for i := range parts {
				parts[i] = e.part(args[0], i, len(parts), x)
			}
			return parts
		}
	}
	panic(e.failf(x, "%s takes %s, not %d", label, value.Plural(len(sets), "argument"), len(args)))
}

// pack gives each set of tuples as many arguments as a tuple has parts, or gives nil if that does not come out even.
func pack(sets []*value.Set, args []value.Value) []value.Value {
	var packed []value.Value
	for i, set := range sets {
		parts := len(args) - (len(sets) - 1 - i) // an empty set has no tuple to go by
		if set.Len() > 0 {
			parts = max(1, lengthOf(set.At(0)))
		}
		switch {
		case parts < 1 || parts > len(args):
			return nil
		case parts == 1:
			packed = append(packed, args[0])
		default:
			packed = append(packed, value.Tuple(slices.Clone(args[:parts])))
		}
		args = args[parts:]
	}
	if len(args) > 0 {
		return nil
	}
	return packed
}

func lengthOf(tuple value.Value) int {
	parts, _ := value.Parts(tuple)
	return len(parts)
}

// argumentAt is the i-th of n arguments of the call x, or x itself if they were regrouped.
func argumentAt(x syntax.Expr, i, n int) syntax.Expr {
	if call, ok := x.(*syntax.Call); ok && len(call.Args) == n {
		return call.Args[i]
	}
	return x
}

// admit checks an argument against its set. A known one must be in it, and
// comes back as the set has it; for an unknown one, inside says where it is.
func (e *Evaluator) admit(label string, set *value.Set, arg value.Value, x syntax.Expr) (admitted value.Value, inside term.Formula) {
	arg = settleAmong(arg, set)
	if !holdsUnknown(arg) {
		place, found := set.Find(arg)
		if !found {
			e.check(x, outside(label, set, arg, x))
		}
		if arg.Kind() == value.KindList || isReal(arg) {
			arg = asTuple(set.At(place))
		}
		return arg, term.True
	}
	e.refuseAmbiguous(arg)
	e.check(x, wrongKind(label, set, arg, x))
	return arg, e.terms.And(definedness(e.terms, arg), e.membership(arg, set, x))
}

func asTuple(v value.Value) value.Value {
	if list, ok := v.(value.List); ok {
		return value.Tuple(list)
	}
	return v
}

// outside says why a known argument is not in its set.
func outside(label string, set *value.Set, arg value.Value, x syntax.Expr) error {
	if err := wrongKind(label, set, arg, x); err != nil {
		return err
	}
	return errors.New(value.Brief(arg) + " is outside " + describeSet(set))
}

// wrongKind refuses an argument that is of another kind than everything in the set.
func wrongKind(label string, set *value.Set, arg value.Value, x syntax.Expr) error {
	for i := range sampleSize(set) {
		if arg.Kind() != value.KindNull && canEqual(arg, set.At(i)) {
			return nil
		}
	}
	if set.Len() == 0 || arg == undefined {
		return nil
	}
	wanted := value.Describe(set.At(0))
	if set.Name != "" {
		wanted = value.OfType(set.Name)
	}
	if arg.Kind() == value.KindTuple && set.At(0).Kind() == value.KindTuple {
		return fmt.Errorf("%s takes %s such as %s, not %s", label, wanted, value.Brief(set.At(0)), value.Brief(arg))
	}
	return value.Misusedf("%s is %s, and %s takes %s", quoted(x), arg, label, wanted)
}

func describeSet(set *value.Set) string {
	if set.Name == "" {
		return value.Brief(set)
	}
	return "`" + set.Name + "`, which is " + value.Brief(set)
}
