package models

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
	"github.com/thus-lang/thus/repl/internal/describe"
	"github.com/thus-lang/thus/repl/internal/lists"
	"github.com/thus-lang/thus/repl/internal/query"
	"github.com/thus-lang/thus/repl/internal/result"
)

// Choices answers `show choices`. It keeps nothing between calls: what the last
// choice changed is the difference from the model without it.
func (q Query) Choices() (result.Result, error) {
	if err := q.Plainly(); err != nil {
		return nil, err
	}
	m := q.Evaluator.Model
	first, end := lastChoice(m.Units)
	answer := &result.Choices{}
	answer.Last, answer.IsSource = choiceText(m.Units[first:end])
	now, satisfiable, err := q.Reasoner.Consequences(q.Ctx)
	if err != nil {
		return nil, err
	}
	if answer.Satisfiable = satisfiable; !satisfiable {
		if end < len(m.Units) { // a later statement may be to blame
			answer.Last = ""
		}
		answer.Conflict, err = q.Conflict()
		return query.Unless(err, answer)
	}
	before := now
	if first < end {
		earlier := m.Snapshot()
		earlier.Units = slices.Concat(m.Units[:first], m.Units[end:])
		if before, _, err = q.Reasoner.Of(&earlier).Consequences(q.Ctx); err != nil {
			return nil, err
		}
	}
	chosen, leftNow, leftBefore := chosenVariables(m), describe.Remaining(m, now), describe.Remaining(m, before)
	for _, v := range m.Shown() {
		symbol, is, was := m.SymbolOf(v), leftNow(v), leftBefore(v)
		option := result.Choosable{Unknown: symbol.Text(v), State: result.Open, Left: valuesLeft(symbol, is)}
		if chosen[v] {
			option.State = result.Chosen
		} else if len(option.Values) == 1 {
			option.State = result.Forced
			if fact, _ := describe.Fact(m, m.Terms.Has(v, is.Low)); symbol.Range == nil && fact.Words != fact.Source {
				option.Words = fact.Words
			}
		}
		domain := m.Terms.Domain(v)
		option.Whole = int64(len(is.Codes)) == domain.Len() || is.Codes == nil && is.Low == domain.Low && is.High == domain.High
		if is.Low != was.Low || is.High != was.High || !slices.Equal(is.Codes, was.Codes) {
			option.Before = new(valuesLeft(symbol, was))
		}
		answer.Unknowns = append(answer.Unknowns, option)
	}
	return answer, nil
}

// lastChoice finds the units of the last `given` or `tell`.
func lastChoice(units []*model.Unit) (first, end int) {
	end = len(units)
	for end > 0 && units[end-1].Kind != model.Given && !units[end-1].IsEntry() {
		end--
	}
	for first = end; first > 0 && units[first-1].At == units[end-1].At; {
		first--
	}
	return first, end
}

// choiceText gives the label or else the source of a choice, and whether it is the source.
func choiceText(units []*model.Unit) (text string, isSource bool) {
	units = slices.SortedStableFunc(slices.Values(units), func(a, b *model.Unit) int { return cmp.Compare(a.Formula, b.Formula) })
	texts := lists.Map(units, func(unit *model.Unit) string { return unit.Text })
	return strings.Join(slices.Compact(texts), " and "), len(units) > 0 && !units[0].Labelled
}

// chosenVariables has those whose value is stated outright, by anything but a rule.
func chosenVariables(m *model.Model) map[term.Var]bool {
	chosen := map[term.Var]bool{}
	for _, unit := range m.Units {
		if unit.Standing == model.Law {
			continue
		}
		for _, f := range m.Terms.Conjuncts(nil, unit.Formula) {
			if fact, ok := m.Fact(f); ok && (fact.Relation == value.Equal || fact.Symbol.Range == nil) {
				chosen[fact.Var] = true
			}
		}
	}
	return chosen
}

func valuesLeft(symbol *model.Symbol, remainder describe.Remainder) result.Left {
	left := result.Left{Numeric: symbol.Numeric, Low: remainder.Low, High: remainder.High}
	for _, code := range remainder.Codes {
		if symbol.Range == nil {
			left.Values = append(left.Values, symbol.Decode(code).String())
		} else {
			left.Values = append(left.Values, symbol.Range.Spell(symbol.Decode(code)))
		}
	}
	return left
}
