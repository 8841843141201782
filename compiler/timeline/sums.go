package timeline

import (
	"slices"

	"github.com/thus-lang/thus/compiler/model"
	"github.com/thus-lang/thus/compiler/term"
	"github.com/thus-lang/thus/lang/value"
)

// row is a statement's limit on a sum, less the constant of the sum.
type row struct {
	unit    *model.Unit
	formula term.Formula
	most    int64
}

// summedResources finds the resources that are written as a limit for each time on the sum of what runs then, and the
// formulas that they replace. The tasks are guessed from one sum. What makes that safe is that the sums for the
// times around it are then built from the guess, and only those count that the model has too.
func summedResources(m *model.Model) (resources []Source, replaced map[term.Formula]bool) {
	rows, replaced := map[term.Number]row{}, map[term.Formula]bool{}
	var limits []model.Limit
	var units []*model.Unit
	for _, unit := range m.Units {
		for _, limit := range limitsOnCounts(m.Terms, unit) {
			limits, units = append(limits, limit), append(units, unit)
		}
	}
	writeRanges(m.Terms, limits)
	var sums []term.Number
	for i, limit := range limits {
		sum, constant := withoutConstant(m.Terms, limit.Amount)
		if known, isKnown := rows[sum]; sum != Zero && (!isKnown || limit.Bound-constant < known.most) {
			rows[sum], sums = row{units[i], limit.Formula, limit.Bound - constant}, append(sums, sum)
		}
	}
	for _, sum := range sums {
		if _, isLeft := rows[sum]; !isLeft {
			continue
		}
		if guess, at, ok := guessTasks(m.Terms, sum); ok {
			if run, first := guess.runAround(at, rows); len(run) > 1 {
				resources = append(resources, guess.source(run, first))
				// The rows say more than the resource of a task that may start before them.
				isAll := !slices.ContainsFunc(guess.tasks, func(t term.Task) bool { return m.Terms.AtLeast(t.Start, first) != term.True })
				for _, row := range run {
					for _, f := range m.Terms.Conjuncts(nil, row.formula) {
						replaced[f] = isAll
					}
				}
			}
		}
	}
	return resources, replaced
}

// limitsOnCounts gives a unit's upper limits on sums of conditions. Those that are kept in the author's figures come first, but a very long statement does not keep all.
func limitsOnCounts(terms *term.Store, unit *model.Unit) (limits []model.Limit) {
	kept := map[term.Formula]bool{}
	add := func(limit model.Limit) {
		if sum := terms.Node(limit.Amount.ID()); limit.Upper && sum.Op == term.OpSum && len(sum.Formulas) > 0 && !kept[limit.Formula] {
			limits, kept[limit.Formula] = append(limits, limit), true
		}
	}
	for _, limit := range unit.Limits {
		add(limit)
	}
	for _, f := range terms.Conjuncts(nil, unit.Formula) {
		switch node := terms.Node(f.ID()); {
		case node.Op != term.OpAtMost || kept[f] || len(terms.Node(node.Numbers[0].ID()).Formulas) == 0:
		case f.Negated():
			add(model.Limit{Amount: terms.Negative(node.Numbers[0]), Upper: true, Bound: -node.Ints[0] - 1, Formula: f})
		default:
			add(model.Limit{Amount: node.Numbers[0], Upper: true, Bound: node.Ints[0], Formula: f})
		}
	}
	return limits
}

// writeRanges has the limits count `x in 3..5` by its bounds, and `x = 5` too if there is any such range.
func writeRanges(terms *term.Store, limits []model.Limit) {
	var tests []term.Formula
	for _, limit := range limits {
		for _, part := range terms.Node(limit.Amount.ID()).Formulas {
			tests = append(terms.Conjuncts(tests, part), part.Not())
		}
	}
	if !slices.ContainsFunc(tests, func(f term.Formula) bool {
		_, values := listedBy(terms, f)
		return values.Len() > 1 && values.Listed == nil
	}) {
		return
	}
	w := terms.NewRewriter()
	for _, f := range tests {
		if x, values := listedBy(terms, f); values.Len() > 0 && values.Listed == nil {
			w.ReplaceFormula(f, terms.And(terms.AtLeast(x, values.Low), terms.AtMost(x, values.High)))
		}
	}
	for i := range limits {
		limits[i].Amount = w.Number(limits[i].Amount)
	}
}

// listedBy gives the values to which a formula keeps an unknown of many, if it only lists some.
func listedBy(terms *term.Store, f term.Formula) (x term.Number, values term.Domain) {
	var listed []int64
	for _, denied := range terms.Conjuncts(nil, f.Not()) {
		is := terms.Node(denied.ID())
		if is.Op != term.OpEqual || !denied.Negated() || listed != nil && is.Numbers[0] != x || terms.Op(is.Numbers[0].ID()) != term.OpVariable || terms.Values(is.Numbers[0]).Len() <= fewTimes {
			return Zero, listing(nil)
		}
		x, listed = is.Numbers[0], append(listed, is.Ints[0])
	}
	return x, listing(listed)
}

// guess is the tasks that a sum seems to add up, and what else it has: the negative of an unknown capacity, or 0.
type guess struct {
	terms *term.Store
	tasks []term.Task
	rest  term.Number
}

// guessTasks reads each part of a sum as saying that a task has started by some time, and has not yet ended.
func guessTasks(terms *term.Store, sum term.Number) (g guess, at int64, ok bool) {
	node := terms.Node(sum.ID())
	if node.Op != term.OpSum || len(node.Formulas) < 2 || len(node.Numbers) > 1 {
		return g, 0, false
	}
	g.terms = terms
	rest := terms.NewSum()
	rest.Add(1, sum)
	for i, running := range node.Formulas {
		var started, unfinished []term.Node
		present := term.True
		for _, f := range terms.Conjuncts(nil, running) {
			switch test := terms.Node(f.ID()); {
			case test.Op != term.OpAtMost:
				present = terms.And(present, f)
			case f.Negated():
				unfinished = append(unfinished, test)
			default:
				started = append(started, test)
			}
		}
		need := node.Ints[i]
		if len(started) != 1 || len(unfinished) != 1 || need <= 0 || need > largestNeed || i > 0 && started[0].Ints[0] != at {
			return g, 0, false
		}
		start, ending := started[0].Numbers[0], unfinished[0]
		if at = started[0].Ints[0]; !isNear(terms, start) || !isNear(terms, ending.Numbers[0]) {
			return g, 0, false
		}
		g.tasks = append(g.tasks, term.Task{Start: start, Duration: minus(terms, ending.Numbers[0], start, at-ending.Ints[0]), Need: terms.Constant(need), Present: present})
		rest.AddIf(-need, running)
	}
	g.rest, _ = rest.Total() // it is a part of a sum
	return g, at, isNear(terms, g.rest)
}

// sumAt builds the sum for a time.
func (g guess) sumAt(time int64) (sum term.Number, constant int64) {
	load := g.terms.NewSum()
	load.Add(1, g.rest)
	for _, t := range g.tasks {
		need, _ := g.terms.Fixed(t.Need)
		load.AddIf(need, g.terms.And(t.Present, g.terms.AtMost(t.Start, time), g.terms.AtLeast(g.terms.End(t), time+1)))
	}
	total, _ := load.Total() // needs are small
	return withoutConstant(g.terms, total)
}

// runAround takes the rows for the times on both sides of one, as far as there is one for each. It gives the first of those times.
func (g guess) runAround(at int64, rows map[term.Number]row) (run []row, first int64) {
	take := func(time int64) bool {
		sum, constant := g.sumAt(time)
		found, isStated := rows[sum]
		if found.most += constant; isStated && max(found.most, -found.most) <= largestNeed {
			run = append(run, found)
			delete(rows, sum)
			return true
		}
		return false
	}
	for first = at; take(first - 1); {
		first--
	}
	for slices.Reverse(run); take(at); {
		at++
	}
	return run, first
}

// source states the resource. The load only rises where a task starts, so the rows bind the tasks that start within
// them. A time with less room than the others has a task of its own that takes the difference.
func (g guess) source(run []row, first int64) Source {
	terms := g.terms
	most := slices.MaxFunc(run, func(a, b row) int { return int(a.most - b.most) }).most
	resource := term.Resource{Capacity: minus(terms, Zero, g.rest, most)}
	for _, t := range g.tasks {
		t.Present = terms.And(t.Present, terms.AtLeast(t.Start, first), terms.AtMost(t.Start, first+int64(len(run))-1))
		resource.Tasks = append(resource.Tasks, t)
	}
	for from, to := 0, 0; from < len(run); from = to {
		for to < len(run) && run[to].most == run[from].most {
			to++
		}
		resource.Tasks = append(resource.Tasks, term.Task{Start: terms.Constant(first + int64(from)), Duration: terms.Constant(int64(to - from)), Need: terms.Constant(most - run[from].most)})
	}
	unit, isOne := new(*run[0].unit), run[0].unit == run[len(run)-1].unit
	if isOne {
		unit.Bindings = slices.Concat(unit.Bindings, sharedBindings(unit, run))
	} else {
		unit.Bindings = shared(unit.Bindings, run[len(run)-1].unit.Bindings)
	}
	return Source{Unit: unit, Likewise: !isOne, formula: terms.Cumulative(resource)}
}

// sharedBindings has the variables of a `forall` that are the same in all of some rows, and so name the resource.
func sharedBindings(unit *model.Unit, run []row) (bindings []value.Field) {
	seen := false
	for _, instance := range unit.Instances {
		if !slices.ContainsFunc(run, func(r row) bool { return r.formula == instance.Formula }) {
			continue
		}
		if !seen {
			bindings, seen = instance.Bindings, true
		}
		bindings = shared(bindings, instance.Bindings)
	}
	return bindings
}

func shared(a, b []value.Field) []value.Field {
	return slices.DeleteFunc(slices.Clone(a), func(f value.Field) bool {
		return !slices.ContainsFunc(b, func(g value.Field) bool { return f.Name == g.Name && value.Same(f.Value, g.Value) })
	})
}
