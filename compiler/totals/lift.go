package totals

import (
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
)

// implication says that where a formula about one variable holds, so does another: by a statement, or by what that means.
type implication struct {
	when, then term.Formula
	by         *model.Unit
}

// lift makes a limit depend on what any use of it implies. A nurse may work 9 days, but
// only if she is hired; without that, fractions hire a ninth of her for each.
func (p *Pricing) lift() {
	implications := map[term.Var][]implication{}
	note := func(when, then term.Formula, by *model.Unit) {
		if v := p.sole.Of(when.ID()); v >= 0 {
			implications[v] = append(implications[v], implication{when, then, by})
		}
	}
	for _, x := range p.exclusions {
		if len(x.formulas) == 2 {
			note(x.formulas[0], x.formulas[1].Not(), x.unit)
			note(x.formulas[1], x.formulas[0].Not(), x.unit)
		}
	}
	for _, id := range slices.Sorted(maps.Keys(p.groupOf)) {
		if node := p.terms.Node(id); node.Op == term.OpAnd {
			for _, f := range node.Formulas {
				note(f.Not(), id.Formula().Not(), nil)
			}
		}
	}
	for i, e := range p.entries {
		if e.Form != Total && (e.Form != Clause || !e.Upper) || len(e.groups) < 2 || i == p.goal {
			continue
		}
		weights := map[term.ID]int64{}
		for _, part := range e.parts {
			weights[part.id] += part.weight
		}
		var tried []term.Formula
		for _, first := range implications[p.sole.Of(p.groups[e.groups[0]][0])] {
			if !slices.Contains(tried, first.then) && (e.Form == Total || first.by == nil) {
				tried = append(tried, first.then)
				p.liftBy(i, weights, first.then, implications)
			}
		}
	}
}

// liftBy adds that an entry has room only where a condition holds, if every value that takes any room implies that.
func (p *Pricing) liftBy(plain int, weights map[term.ID]int64, condition term.Formula, implications map[term.Var][]implication) {
	var least int64
	e := p.entries[plain]
	grounds := []Pin{{Unit: e.Unit, Formula: e.Formula}}
	for _, group := range e.groups {
		ids := p.groups[group]
		v := p.sole.Of(ids[0])
		values := fewValues(p.terms, v)
		uses := make([]int64, len(values))
		for i, k := range values {
			for _, id := range ids {
				uses[i] += weights[id] * valueAt{p.terms, k}.of(id)
			}
		}
		if values == nil {
			return
		}
		least += slices.Min(uses)
		for i, k := range values {
			if uses[i] == slices.Min(uses) {
				continue
			}
			at := slices.IndexFunc(implications[v], func(x implication) bool { return x.then == condition && valueAt{p.terms, k}.Holds(x.when) })
			if at < 0 {
				return
			} else if x := implications[v][at]; x.by != nil {
				grounds = append(grounds, Pin{Unit: x.by, Formula: p.terms.Implies(x.when, x.then)})
			}
		}
	}
	room := atMost(0, condition) // its excess is 1 where that holds
	lifted := row{append(slices.Clip(e.parts), part{room.parts[0].id, -(e.limit - least) * room.parts[0].weight}), least - (e.limit-least)*room.limit}
	form := Lifted
	if e.Form == Clause {
		form = Clause
	}
	p.jointly(grounds, func(f term.Formula) {
		p.add(tallied{row: lifted, plain: plain, Share: Share{Unit: e.Unit, Limit: model.Limit{Upper: true, Formula: f}, Form: form}})
	})
}

// lower puts plain limits back in the place of lifted ones, wherever the sum loses nothing by that.
func (b *balance) lower() {
	for i, e := range b.entries {
		times, excess := b.times[i], b.excess
		if e.Form != Lifted || times == 0 {
			continue
		}
		b.set(i, 0)
		if b.set(e.plain, b.times[e.plain]+times); b.excess < excess {
			b.set(e.plain, b.times[e.plain]-times)
			b.set(i, times)
		}
	}
}
