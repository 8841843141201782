package describe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/prose"
)

// Time words what is known of an unknown that is a moment in a schedule.
type Time struct{ unknown }

// TimeOf is the Time of a variable, which must belong to a symbol.
func TimeOf(m *model.Model, v term.Var) Time { return Time{unknown{m, m.SymbolOf(v), v}} }

// sayings gives the author's words for two times, if there are some and they differ.
func (t Time) sayings(a, b int64) []string {
	said, _, err := t.says(a, b)
	if own, _ := (model.Fact{Symbol: t.symbol, Var: t.v, Relation: value.Equal, Code: a}).Said(); err != nil || own == "" || said[0] == said[1] {
		return nil
	}
	return said
}

// Bound says that the time is no earlier, or no later, than some moment. Of a duration or another amount it says more or less.
func (t Time) Bound(upper bool, moment int64) string {
	relation, end := value.GreaterOrEqual, t.model.Terms.Domain(t.v).High
	if upper {
		relation, end = value.LessOrEqual, t.model.Terms.Domain(t.v).Low
	}
	switch said := t.sayings(moment, moment+1); {
	case said == nil:
		return model.Fact{Symbol: t.symbol, Var: t.v, Relation: relation, Code: moment}.String()
	case moment == end:
		return said[0]
	default:
		return orBeyond(said, upper, true)
	}
}

// Window says that the time is between two moments.
func (t Time) Window(from, to int64) string {
	switch said := t.sayings(from, max(to, from+1)); {
	case from == to && said != nil:
		return said[0]
	case from == to:
		return t.symbol.Text(t.v) + " = " + t.spell(from)
	case said != nil:
		return blend(said, func(middles []string) string { return strings.Join(middles, " to ") })
	}
	return t.symbol.Text(t.v) + " is in " + t.spell(from) + ".." + t.spell(to)
}

// Before says that one time comes before another: "the pie goes in before the bread goes in".
func (t Time) Before(later Time, strictly bool) string {
	order := " no later than "
	if strictly {
		order = " before "
	}
	if first, then := t.event(), later.event(); first != "" && then != "" {
		return first + order + then
	}
	return t.symbol.Text(t.v) + " comes" + order + later.symbol.Text(later.v)
}

// Name says whose time it is: "the pie goes in", or else the unknown itself.
func (t Time) Name() string { return cmp.Or(t.event(), t.symbol.Text(t.v)) }

// event is the author's words without their ending, such as "at 9" or "on day 3", or "" if they have no such ending.
func (t Time) event() string {
	low := t.model.Terms.Domain(t.v).Low
	said := t.sayings(low, low+1)
	if said == nil {
		return ""
	}
	words, _ := around(said)
	return strings.Join(words[:placedAt(words)], " ")
}

// Pairs words statements about each two of some things as one: "Jobs 1, 2 and 3 do not
// overlap". It gives "" unless their labels differ only in such a pair.
func Pairs(units []*model.Unit) (merged string) {
	var names []string
	merged = blend(lists.Map(units, func(unit *model.Unit) string { return unit.Text }), func(middles []string) string {
		for _, middle := range middles {
			names = append(names, strings.Split(middle, " and ")...)
		}
		if len(names) != 2*len(middles) {
			names = nil
		}
		slices.SortFunc(names, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
		names = slices.Compact(names)
		return prose.Listed(names, "and")
	})
	if n := len(names); n < 3 || n*(n-1)/2 != len(units) || !units[0].Labelled {
		return ""
	}
	return merged
}
