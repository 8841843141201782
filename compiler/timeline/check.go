package timeline

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// errUnsound is a bug in the prover.
var errUnsound = errors.New("internal error: a step about the schedule does not pass its check")

// Checker proves inferences again. It takes nothing from the prover but what an inference cites and finds, all as
// terms, and none of its reckoning. It assumes the opposite of the finding, and builds the formulas anew over unknowns
// that have only the values that are left to them, whereupon the terms' own constructors must find them false.
type Checker struct {
	*Schedule
	tables *tabulator
	apart  map[term.Formula]bool // the denials that two tasks are kept apart which have been refuted
}

// Checker is one for proofs about this schedule.
func (s *Schedule) Checker() *Checker {
	return &Checker{s, newTabulator(s.terms), map[term.Formula]bool{}}
}

// Check proves that an inference follows from its sources and premises. Of a case, that is that what it supposes and
// what it finds leave nothing out. The steps inside it have their own checks.
func (c *Checker) Check(ctx context.Context, i *Inference) error {
	var holds bool
	switch assumed := c.cited(i.Sources, i.Premises); {
	case i.Kind == Remaining:
		return nil
	case i.Kind == Circular:
		holds = c.checkCircle(ctx, i.hops)
	case i.Supposition != nil:
		holds = c.refutes(ctx, append(c.cited(i.Sources, nil), i.Supposition.Finds.Formula(c.terms).Not(), i.Finds.Formula(c.terms).Not())...)
	case i.Load != nil:
		holds = c.checkLoad(ctx, i)
	case i.Contradicts():
		holds = c.refutes(ctx, assumed...)
	case i.Finds.Values != 0:
		_, others := i.Finds.Cases(c.terms)
		holds = !slices.ContainsFunc(others, func(other term.Formula) bool { return !c.refutes(ctx, append(assumed, other)...) })
	default:
		holds = c.refutes(ctx, append(assumed, i.Finds.Formula(c.terms).Not())...)
	}
	if err := ctx.Err(); err != nil || holds {
		return err
	}
	return errUnsound
}

func (c *Checker) cited(sources []Source, premises []*Inference) (formulas []term.Formula) {
	for _, source := range sources {
		formulas = append(formulas, source.Formula(c.terms))
	}
	for _, premise := range premises {
		formulas = append(formulas, premise.Finds.Formula(c.terms))
	}
	return slices.Clip(formulas)
}

// checkCircle proves each gap, and that they add up to 0 >= k for a positive k.
func (c *Checker) checkCircle(ctx context.Context, hops []*Inference) bool {
	total := c.terms.NewSum()
	for _, hop := range hops {
		gap := Fact{Gap: hop.Along}
		if !c.refutes(ctx, append(c.cited(hop.Sources, hop.Premises[:len(hop.Premises)-1]), gap.Formula(c.terms).Not())...) {
			return false
		}
		total.Add(1, minus(c.terms, gap.First, gap.Then, gap.Least))
	}
	excess, err := total.Total()
	k, isFixed := c.terms.Fixed(excess)
	return err == nil && isFixed && k > 0
}

// checkLoad proves that the tasks are there, that they share the capacity, and that they need more of the stretch than it has.
func (c *Checker) checkLoad(ctx context.Context, i *Inference) bool {
	load, terms := i.Load, c.terms
	members, there := load.resource.pooled, map[*resource][]int{}
	if members == nil {
		members = []*resource{load.resource}
	}
	var need int64
	for _, claim := range load.all() {
		t := &load.resource.tasks[claim.task]
		ways := t.ways
		if ways == nil {
			ways = []way{{load.resource, claim.task}}
		}
		absent := c.cited(claim.Sources, claim.Conditions)
		for _, w := range ways {
			as := w.task()
			if as.Start != t.Start || !slices.Contains(members, w.resource) || slices.Contains(there[w.resource], w.at) {
				return false
			}
			there[w.resource] = append(there[w.resource], w.at)
			absent = append(absent, terms.And(as.Present, terms.AtLeast(as.Duration, claim.Duration), terms.AtLeast(as.Need, claim.Need)).Not())
		}
		if !c.refutes(ctx, absent...) {
			return false
		}
		window := c.cited(nil, claim.Window)
		if load.Squeezed != nil && claim.task == load.Squeezed.task {
			window = append(window, i.Finds.Formula(terms).Not())
		}
		box := c.newBox(window, nil)
		earliest, latest := box.scratch.Bounds(box.number(t.Start))
		if box.isEmpty {
			return true
		}
		overlap := func(start int64) int64 { return max(0, min(start+claim.Duration, load.To)-max(start, load.From)) }
		need += claim.Need * min(overlap(earliest), overlap(latest))
	}
	capacity := terms.NewSum()
	for _, member := range members {
		if capacity.Add(1, member.capacity.Number); !c.isShared(ctx, member, there[member]) {
			return false
		}
	}
	total, err := capacity.Total()
	return err == nil && c.refutes(ctx, append(c.cited(nil, load.Limits), terms.AtLeast(total, load.Capacity+1))...) &&
		load.From < load.To && need > load.Capacity*(load.To-load.From)
}

// isShared proves that the statements of a resource hold some of its tasks within its capacity.
func (c *Checker) isShared(ctx context.Context, r *resource, tasks []int) bool {
	if r.apart == nil {
		node := c.terms.Node(r.source.formula.ID())
		if node.Op != term.OpCumulative || r.source.formula.Negated() {
			return false
		}
		stated := node.Resource()
		for _, t := range tasks {
			at := slices.Index(stated.Tasks, r.tasks[t].Task)
			if at < 0 {
				return false
			}
			stated.Tasks = slices.Delete(stated.Tasks, at, at+1)
		}
		return stated.Capacity == r.capacity.Number
	}
	for i, a := range tasks {
		for _, b := range tasks[:i] {
			overlap := c.terms.And(append(c.cited(r.sourcesFor([]int{a, b}), nil), c.terms.Apart(r.tasks[a].Task, r.tasks[b].Task).Not())...)
			if !c.apart[overlap] && !c.refutes(ctx, overlap) {
				return false
			}
			c.apart[overlap] = true
		}
	}
	return !slices.ContainsFunc(tasks, func(t int) bool { return r.tasks[t].Need != r.capacity.Number })
}

// refutes reports whether some formulas cannot all hold.
func (c *Checker) refutes(ctx context.Context, formulas ...term.Formula) bool {
	return c.refutesWithin(ctx, formulas, nil)
}

// refutesWithin halves the values of an unknown where the constructors do not see the contradiction at once.
func (c *Checker) refutesWithin(ctx context.Context, formulas []term.Formula, halves map[term.ID]term.Domain) bool {
	box := c.newBox(formulas, halves)
	all := term.True
	for _, f := range formulas {
		if all = box.scratch.And(all, box.formula(f)); all == term.False || box.isEmpty {
			return true
		}
	}
	var narrowest term.ID
	for _, v := range c.terms.VarsOf(c.terms.And(formulas...).ID()) {
		if id := c.terms.VarID(v); box.valuesOf(id).Len() > 1 && (narrowest == 0 || box.valuesOf(id).Len() < box.valuesOf(narrowest).Len()) {
			narrowest = id
		}
	}
	if narrowest == 0 || ctx.Err() != nil {
		return false
	}
	values := box.valuesOf(narrowest)
	middle := values.At(values.Len() / 2)
	for _, half := range []term.Domain{within(values, values.Low, middle-1), within(values, middle, values.High)} {
		box.values[narrowest] = half
		if !c.refutesWithin(ctx, formulas, box.values) {
			return false
		}
	}
	return true
}

// box copies terms into a scratch store, in which each number has only the values that some formulas leave to it.
type box struct {
	*Checker
	values      map[term.ID]term.Domain
	differences map[[2]term.Number]term.Number // that have a bound, by what they add and take away
	isEmpty     bool

	scratch  *term.Store
	formulas map[term.ID]term.Formula
	numbers  map[term.Number]term.Number
}

func (c *Checker) newBox(assumed []term.Formula, values map[term.ID]term.Domain) *box {
	b := &box{
		Checker: c, values: map[term.ID]term.Domain{}, differences: map[[2]term.Number]term.Number{},
		scratch: term.NewStore(), formulas: map[term.ID]term.Formula{term.True.ID(): term.True}, numbers: map[term.Number]term.Number{},
	}
	maps.Copy(b.values, values)
	for _, whole := range assumed {
		for _, f := range c.terms.Conjuncts(nil, whole) {
			b.assume(f)
		}
	}
	return b
}

func (b *box) valuesOf(id term.ID) term.Domain {
	if values, isNarrowed := b.values[id]; isNarrowed {
		return values
	}
	if node := b.terms.Node(id); node.Op == term.OpAtom || node.Op == term.OpVariable {
		return b.terms.Domain(node.Var())
	}
	low, high := b.terms.Bounds(term.Number(id))
	return term.Domain{Low: low, High: high}
}

// within keeps the values between two bounds. If there are none, Low is above High.
func within(d term.Domain, low, high int64) term.Domain {
	if len(d.Listed) == 0 {
		return term.Domain{Low: max(d.Low, low), High: min(d.High, high)}
	}
	return listing(slices.DeleteFunc(slices.Clone(d.Listed), func(k int64) bool { return k < low || k > high }))
}

func listing(values []int64) term.Domain {
	if len(values) == 0 {
		return term.Domain{Low: 1}
	}
	return term.Listing(values)
}

// tableOf gives the values of a node for each that is left to its variable, if it has just one and those are few.
func (b *box) tableOf(id term.ID) (variable term.ID, table []int64) {
	v := b.soleVar(id)
	if v < 0 || b.isEmpty || b.valuesOf(b.terms.VarID(v)).Len() > mostValues {
		return 0, nil
	}
	return b.terms.VarID(v), b.tables.tabulate(id, v, b.valuesOf(b.terms.VarID(v)))
}

func (b *box) assume(f term.Formula) {
	narrow := func(id term.ID, values term.Domain) {
		b.values[id], b.isEmpty = values, b.isEmpty || values.Low > values.High
	}
	node := b.terms.Node(f.ID())
	if variable, table := b.tableOf(f.ID()); table != nil {
		var left []int64
		for i, holds := range table {
			if holds == 1 != f.Negated() {
				left = append(left, b.valuesOf(variable).At(int64(i)))
			}
		}
		narrow(variable, listing(left))
	} else if node.Op == term.OpAtMost || node.Op == term.OpEqual && !f.Negated() {
		n, low, high := node.Numbers[0], int64(-term.MaxMagnitude), node.Ints[0]
		if f.Negated() {
			low, high = high+1, term.MaxMagnitude
		} else if node.Op == term.OpEqual {
			low = high
		}
		narrow(n.ID(), within(b.valuesOf(n.ID()), low, high))
		if sum := b.terms.Node(n.ID()); isDifference(sum) {
			b.differences[[2]term.Number(sum.Numbers)] = n
		}
	}
}

func (b *box) formula(f term.Formula) term.Formula {
	copied, done := b.formulas[f.ID()]
	if !done {
		if node, known := b.copy(f.ID()); known == nil {
			copied = b.scratch.BuildFormula(node)
		} else if known.Len() == 1 {
			copied = term.Truth(known.Low == 1)
		} else {
			copied = b.scratch.Atom(b.scratch.NewAtom())
		}
		b.formulas[f.ID()] = copied
	}
	return b.scratch.Xor(copied, term.Truth(f.Negated()))
}

func (b *box) number(n term.Number) term.Number {
	copied, done := b.numbers[n]
	if done {
		return copied
	}
	node, known := b.copy(n.ID())
	if known == nil {
		copied = b.scratch.BuildNumber(node)
		low, high := b.scratch.Bounds(copied)
		known = &term.Domain{Low: low, High: high}
	}
	allowed := b.valuesOf(n.ID())
	switch left := within(*known, allowed.Low, allowed.High); {
	case left.Low > left.High: // unless that is by an assumption, the term is undefined here, and any value will do
		_, isAssumed := b.values[n.ID()]
		b.isEmpty, copied = b.isEmpty || isAssumed, b.scratch.Constant(allowed.Low)
	case left.Len() == 1:
		copied = b.scratch.Constant(left.Low)
	case copied == 0 || left.Len() < known.Len():
		copied = b.scratch.Variable(b.scratch.NewVariable(left))
	}
	b.numbers[n] = copied
	return copied
}

// copy gives the values of a node where those are known as they are, and else the node over copies of its operands.
func (b *box) copy(id term.ID) (term.Node, *term.Domain) {
	node := b.terms.Node(id)
	if node.Op == term.OpAtom || node.Op == term.OpVariable {
		return node, new(b.valuesOf(id))
	}
	if _, table := b.tableOf(id); table != nil {
		return node, new(term.Listing(table))
	}
	if node.Op == term.OpSum {
		node = b.withDifference(id, node)
	}
	copied, spans := term.Node{Op: node.Op, Ints: node.Ints}, []span(nil)
	for _, f := range node.Formulas {
		g := b.formula(f)
		copied.Formulas, spans = append(copied.Formulas, g), append(spans, truth(g == term.True, g == term.False))
	}
	for _, n := range node.Numbers {
		m := b.number(n)
		low, high := b.scratch.Bounds(m)
		copied.Numbers, spans = append(copied.Numbers, m), append(spans, span{low, high})
	}
	if node.Op == term.OpSum || slices.ContainsFunc(spans, func(s span) bool { return !s.isFixed() }) {
		return copied, nil
	}
	k := b.terms.Compute(id, fixed{node, spans})
	return node, &term.Domain{Low: k, High: k}
}

// withDifference writes two parts of a longer sum as their difference, if that has a bound.
func (b *box) withDifference(id term.ID, sum term.Node) term.Node {
	weights := sum.Ints[len(sum.Formulas):]
	for i, x := range sum.Numbers {
		for k, y := range sum.Numbers {
			if difference, isBounded := b.differences[[2]term.Number{x, y}]; isBounded && difference.ID() != id && weights[i] == -weights[k] {
				sum.Numbers, sum.Ints = slices.Clone(sum.Numbers), slices.Clone(sum.Ints)
				sum.Numbers[i], sum.Ints[len(sum.Formulas)+k] = difference, 0
				return sum
			}
		}
	}
	return sum
}
