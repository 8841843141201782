package landscape

import (
	"fmt"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// quotas is the constraints that each allow one value to at most one of the same variables.
type quotas struct {
	variables []term.Number
	values    map[int64]bool
	formulas  []term.Formula
}

// gatherCounts replaces `count(f(a) = v for a in A) <= 1`, stated for every v, by
// the all_different that it amounts to, which can become a permutation.
func gatherCounts(terms *term.Store, required []term.Formula) []term.Formula {
	var all []*quotas
	byVariables := map[string]*quotas{}
	for _, f := range required {
		if variables, value, ok := quotaOf(terms, f); ok {
			key := fmt.Sprint(variables)
			if byVariables[key] == nil {
				byVariables[key] = &quotas{variables: variables, values: map[int64]bool{}}
				all = append(all, byVariables[key])
			}
			q := byVariables[key]
			q.values[value], q.formulas = true, append(q.formulas, f)
		}
	}
	replaced := map[term.Formula]bool{}
	for _, q := range all {
		// Each variable has all of the values, since it was compared with them. It must have no more.
		if slices.ContainsFunc(q.variables, func(n term.Number) bool { return terms.Values(n).Len() != int64(len(q.values)) }) {
			continue
		}
		required = append(required, terms.Distinct(q.variables...))
		for _, f := range q.formulas {
			// `= 1` says more than that, unless there are as many variables as values.
			replaced[f] = terms.Op(f.ID()) == term.OpAtMost || len(q.variables) == len(q.values)
		}
	}
	return slices.DeleteFunc(required, func(f term.Formula) bool { return replaced[f] })
}

// quotaOf reads f as saying that exactly one, or at most one, of some variables has a value.
func quotaOf(terms *term.Store, f term.Formula) (variables []term.Number, value int64, ok bool) {
	node := terms.Node(f.ID())
	if f.Negated() || node.Op != term.OpEqual && node.Op != term.OpAtMost || node.Ints[0] != 1 {
		return nil, 0, false
	}
	count := terms.Node(node.Numbers[0].ID())
	if count.Op != term.OpSum || len(count.Numbers) > 0 {
		return nil, 0, false
	}
	weights, _, offset := count.Linear()
	for i, part := range count.Formulas {
		v, k, ok := assignmentOf(terms, part)
		if !ok || weights[i] != 1 || offset != 0 || i > 0 && k != value {
			return nil, 0, false
		}
		variables, value = append(variables, terms.Variable(v)), k
	}
	slices.Sort(variables)
	return variables, value, true
}
