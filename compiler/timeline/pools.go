package timeline

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// assignment is the ways to do a task of which one is chosen.
type assignment struct {
	ways  []way
	cover []Source
}

// gatherPools adds up resources that tasks choose between. However they choose, they need their time of the whole.
func (r *reader) gatherPools() {
	assignments := r.assignments()
	var sets [][]*resource
	add := func(members []*resource) {
		isSame := func(set []*resource) bool { return len(set) == len(members) && containsAll(set, members) }
		if len(members) > 1 && !slices.ContainsFunc(sets, isSame) {
			sets = append(sets, members)
		}
	}
	for _, a := range assignments {
		if len(sets) < mostPools {
			add(r.eligible(a.ways))
		}
	}
	var unions [][]*resource
	for _, set := range sets {
		union := slices.Clone(set)
		unions = slices.DeleteFunc(unions, func(other []*resource) bool {
			meets := slices.ContainsFunc(other, func(m *resource) bool { return slices.Contains(set, m) })
			if meets {
				union = append(union, slices.DeleteFunc(other, func(m *resource) bool { return slices.Contains(set, m) })...)
			}
			return meets
		})
		unions = append(unions, union)
	}
	for _, union := range unions {
		add(union)
	}
	for _, members := range sets {
		r.addPool(members, assignments)
	}
}

func containsAll(set, members []*resource) bool {
	return !slices.ContainsFunc(members, func(m *resource) bool { return !slices.Contains(set, m) })
}

// assignments sorts all tasks into those. The ways of one have the same start, and hang on one choice, or on the flags that one statement counts.
func (r *reader) assignments() (all []assignment) {
	type key struct {
		start term.Number
		by    term.Var
		cover term.Formula
	}
	places := map[key]int{}
	for _, res := range r.resources {
		for at, t := range res.tasks {
			k := key{start: t.Start, by: r.sole.Of(t.Present.ID())}
			cover := r.coverOf(t.Present)
			if cover != nil {
				k.by, k.cover = term.NoVar, cover[0].formula
			}
			place, known := places[k]
			if !known || cover == nil && (k.by < 0 || !r.isChoice(k.by)) || slices.ContainsFunc(all[place].ways, func(w way) bool { return w.resource == res }) {
				place, places[k], all = len(all), len(all), append(all, assignment{cover: cover})
			}
			all[place].ways = append(all[place].ways, way{res, at})
		}
	}
	for i, a := range all {
		if a.cover != nil && len(a.ways) != len(r.terms.VarsOf(a.cover[0].formula.ID())) {
			all[i].cover = nil
		}
	}
	return all
}

// coverOf finds a statement about a flag and some others that needs at least one of them. It takes the shortest.
func (r *reader) coverOf(flag term.Formula) (cover []Source) {
	node := r.terms.Node(flag.ID())
	place, isRead := 0, false
	if node.Op == term.OpAtom && !flag.Negated() {
		place, isRead = r.choiceOf[node.Var()]
	}
	if !isRead {
		return nil
	}
	fewest := mostValues
	for _, i := range r.quantities[place].rules {
		rule := &r.rules[i]
		isNoFlag := func(q int) bool { return !r.quantities[q].isChoice() || !r.terms.IsAtom(r.quantities[q].choice) }
		if len(rule.reads) >= fewest || slices.ContainsFunc(rule.reads, isNoFlag) {
			continue
		}
		clear(r.tables.assignment)
		if r.tables.evaluation.Reset(r.tables.assignment); !r.tables.evaluation.Holds(rule.source.formula) {
			cover, fewest = []Source{rule.source}, len(rule.reads)
		}
	}
	return cover
}

// eligible lists the resources of some ways, but for those that a statement about the choice alone rules out.
func (r *reader) eligible(ways []way) (members []*resource) {
	for _, w := range ways {
		present := w.task().Present
		v := r.sole.Of(present.ID())
		if place, isRead := r.choiceOf[v]; isRead {
			for _, i := range r.quantities[place].rules {
				if len(r.rules[i].reads) == 1 {
					present = r.terms.And(present, r.rules[i].source.formula)
				}
			}
			if r.valuesFor(present, v) == 0 {
				continue
			}
		}
		members = append(members, w.resource)
	}
	return members
}

// addPool gives each task the least size that it has in any member.
func (r *reader) addPool(members []*resource, assignments []assignment) {
	capacity := r.terms.NewSum()
	for _, member := range members {
		capacity.Add(1, member.capacity.Number)
	}
	total, _ := capacity.Total() // each is small
	pool := &resource{pooled: members, capacity: amount{Number: total}}
	for _, a := range assignments {
		ways := slices.DeleteFunc(slices.Clone(a.ways), func(w way) bool { return !slices.Contains(members, w.resource) })
		if len(ways) == 0 {
			continue
		}
		var durations, needs []term.Number
		var presences []term.Formula
		for _, w := range ways {
			t := w.task()
			durations, needs, presences = append(durations, t.Duration), append(needs, t.Need), append(presences, t.Present)
		}
		if len(ways) < len(a.ways) {
			a.cover = nil
		} else if a.cover != nil {
			presences = []term.Formula{term.True}
		}
		if r.addTask(pool, term.Task{Start: ways[0].task().Start, Duration: r.terms.Min(durations...), Need: r.terms.Min(needs...), Present: r.terms.Or(presences...)}) {
			t := &pool.tasks[len(pool.tasks)-1]
			t.ways, t.cover = ways, a.cover
		}
	}
	r.resources = append(r.resources, pool)
}
