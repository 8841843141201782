package timeline

import (
	"context"
	"errors"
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
	// doubted has the rounds that have yet to pass their check.
	doubted []*round
}

// Checker is one for proofs about this schedule.
func (s *Schedule) Checker() *Checker {
	return &Checker{s, newTabulator(s.terms), map[term.Formula]bool{}, slices.Clone(s.rounds)}
}

// Check proves that an inference follows from its sources and premises. Of a case, that is that what it supposes and
// what it finds leave nothing out. The steps inside it have their own checks.
func (c *Checker) Check(ctx context.Context, i *Inference) error {
	var holds bool
	c.doubted = slices.DeleteFunc(c.doubted, func(o *round) bool { return c.checkRound(ctx, o) })
	switch assumed := c.cited(i.Sources, i.Premises); {
	case len(c.doubted) > 0:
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
