package timeline

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Kind is a way to infer something.
type Kind uint8

// The kinds. The first three need no step.
const (
	Declared Kind = iota // an end of an unknown's range
	Stated               // a bound that a statement sets outright, and which is cited wherever the bound is used
	Supposed
	Follows    // a bound, from a gap and another bound
	Narrowed   // a bound, a gap or some values, since a statement fails for the rest
	Ordered    // one order of a pair, since the windows or a case leave no room for the other
	Squeezed   // a bound, since other tasks take too much of a stretch of time
	Refuted    // the opposite of what a case supposes
	Deferred   // the same, but the case is still to be worked out
	Circular   // gaps lead from a time back to itself, and add up to more than nothing
	Crossed    // no time is left in a window
	Broken     // a statement fails
	Overloaded // tasks need more of a stretch of time than there is
	Remaining  // the case that the deferred ones leave, which is still to be worked out too
)

// Inference finds a fact, or a contradiction, from its sources and premises alone.
type Inference struct {
	Kind     Kind
	Finds    Fact // of a circle, only how long it is
	Sources  []Source
	Premises []*Inference
	// From is the last premise of a bound that follows from another, and Along the gap between the two.
	From  *Inference
	Along Gap
	// Load is what an Overloaded or Squeezed inference adds up.
	Load *Load
	// Supposition and Absurdity are where the case of a Refuted inference starts and ends.
	Supposition, Absurdity *Inference

	bound                // what it finds, as the prover has it
	earlier *Inference   // the bound that it improves on
	hops    []*Inference // of a circle
	depth   int          // of suppositions, or told
}

// told is the depth of what a proof may take as given.
const told = -1

// Contradicts reports whether the inference finds a contradiction.
func (i *Inference) Contradicts() bool { return i.Kind >= Circular }

// IsOpen reports whether the inference rests on a case that has not been worked out.
func (i *Inference) IsOpen() bool { return i.Kind == Deferred || i.Kind == Remaining }

// isPlainGap reports whether the inference only reads a gap off a statement, and so is best told where it is used.
func (i *Inference) isPlainGap() bool {
	gap := i.Finds.Gap
	isOfEnds := func(premise *Inference) bool {
		ends := []term.Number{premise.Finds.First, premise.Finds.Then}
		return slices.Contains(ends, gap.First) || slices.Contains(ends, gap.Then)
	}
	return i.Kind == Narrowed && gap.First != Zero && gap.Then != Zero && !slices.ContainsFunc(i.Premises, isOfEnds)
}

// grounds is what to cite for an inference.
func (i *Inference) grounds() ([]Source, []*Inference) {
	if i.isPlainGap() {
		return i.Sources, slices.Clip(i.Premises)
	}
	return nil, []*Inference{i}
}

// state is what is known under some suppositions.
type state struct {
	*Prover
	depth  int
	bounds []*Inference // by side; nil where nothing is known, and for Zero
	lows   []int64      // by side

	// What has yet to be looked at, since a bound has risen.
	queue     []int  // sides
	dirty     []bool // by resource
	stirred   []int  // rules
	isStirred []bool

	// absurdity is the contradiction, once there is one.
	absurdity *Inference
}

// start knows the ranges of the unknowns, some facts, and the gaps that are stated.
func (p *Prover) start(given []*Inference) *state {
	s := &state{
		Prover: p, bounds: make([]*Inference, 2*len(p.quantities)), lows: make([]int64, 2*len(p.quantities)),
		dirty: slices.Repeat([]bool{true}, len(p.resources)), isStirred: slices.Repeat([]bool{true}, len(p.rules)),
	}
	for i := range p.rules {
		s.stirred = append(s.stirred, i)
	}
	for i, q := range p.quantities {
		if q.isDifference() {
			s.lows[2*i], s.lows[2*i+1] = unbounded, unbounded
		}
	}
	for _, side := range p.times {
		low, high := p.terms.Bounds(p.quantities[side/2].then)
		for _, b := range []bound{{side, low}, {side + 1, -high}} {
			s.lows[b.side], s.bounds[b.side], s.queue = b.low, &Inference{Finds: p.factOf(b), bound: b}, append(s.queue, b.side)
		}
	}
	p.declared = slices.Clone(s.lows)
	for _, fact := range given {
		s.take(fact)
	}
	for _, gap := range p.gaps {
		kind := Stated
		if p.quantities[gap.side/2].isDifference() {
			kind = Narrowed
		}
		s.conclude(kind, gap.bound, []Source{gap.source})
	}
	return s
}

func (s *state) infer(kind Kind, finds Fact, sources []Source, premises ...*Inference) *Inference {
	s.meter.Spent += inferenceWork
	premises = slices.DeleteFunc(premises, func(i *Inference) bool { return i == nil })
	return &Inference{Kind: kind, Finds: finds, Sources: sources, Premises: premises, depth: s.depth}
}

// finding is an inference of a bound. If that falls between the values of a time, it moves on to the next.
func (s *state) finding(kind Kind, b bound, sources []Source, premises ...*Inference) *Inference {
	if values := s.quantities[b.side/2].listed[b.side%2]; len(values) > 0 {
		if at, _ := slices.BinarySearch(values, b.low); at < len(values) {
			b.low = values[at]
		}
	}
	inference := s.infer(kind, s.factOf(b), sources, premises...)
	inference.bound = b
	return inference
}

func (s *state) conclude(kind Kind, b bound, sources []Source, premises ...*Inference) {
	s.take(s.finding(kind, b, sources, premises...))
}

func (s *state) spanOf(side int) span {
	first, then := s.endsOf(side)
	return spanOf(s.lows, side, first, then)
}

// atLeast is the first bound on a side that was as high as this, which tends to have the simplest proof.
func (s *state) atLeast(side int, low int64) *Inference {
	bound := s.bounds[side]
	for bound != nil && bound.earlier != nil && bound.earlier.low >= low {
		bound = bound.earlier
	}
	return bound
}

// take adds what an inference finds to what is known, if it is new.
func (s *state) take(found *Inference) {
	side, low, q := found.side, found.low, &s.quantities[found.side/2]
	if q.isChoice() {
		low |= s.lows[side]
	}
	if low <= s.lows[side] || s.absurdity != nil {
		return
	}
	found.earlier, s.bounds[side], s.lows[side] = s.bounds[side], found, low
	for _, r := range q.resources {
		s.dirty[r] = true
	}
	s.meter.Spent += int64(len(q.rules))
	for _, r := range q.rules {
		if !s.isStirred[r] {
			s.isStirred[r], s.stirred = true, append(s.stirred, r)
		}
	}
	switch {
	case q.isChoice():
		return
	case q.isDifference():
		first, then := s.endsOf(side)
		s.queue = append(s.queue, first, then)
	default:
		s.queue, s.absurdity = append(s.queue, side), s.circle(found)
	}
	if low+s.lows[side^1] > 0 && s.absurdity == nil {
		s.absurdity = s.infer(Crossed, Fact{}, nil, s.atLeast(side^1, 1-low), found)
	}
}

// circle is the contradiction if a bound follows from an earlier one of its own side, by gaps that would have it creep on for ever.
func (s *state) circle(bound *Inference) *Inference {
	start, length := bound.From, bound.Along.Least
	for ; start != nil && start.side != bound.side; start = start.From {
		s.meter.Spent++
		length += start.Along.Least
	}
	if start == nil || length <= 0 {
		return nil
	}
	circle := s.infer(Circular, Fact{Gap: Gap{Least: length}}, nil)
	for hop := bound; hop != start; hop = hop.From {
		circle.hops = append(circle.hops, hop)
	}
	if bound.side%2 == 0 {
		slices.Reverse(circle.hops)
	}
	for _, hop := range circle.hops {
		circle.Sources, circle.Premises = append(circle.Sources, hop.Sources...), append(circle.Premises, hop.Premises[:len(hop.Premises)-1]...)
	}
	return circle
}

func (s *state) goesOn() bool { return s.absurdity == nil && !s.stopped() }

// propagate draws all the conclusions there are, the plainest first.
func (s *state) propagate() {
	for s.follow(); s.goesOn() && (s.orderPairs() || s.weighResources(true)); {
		s.follow()
	}
}

// follow draws the conclusions that take one statement each.
func (s *state) follow() {
	for s.followArcs(); s.applyRules(); {
		s.followArcs()
	}
}

func (s *state) followArcs() {
	for ; len(s.queue) > 0 && s.goesOn(); s.queue = s.queue[1:] {
		from := s.queue[0]
		s.meter.Spent += int64(len(s.arcs[from]))
		for _, a := range s.arcs[from] {
			if low := s.lows[from] + s.lows[a.by]; low > s.lows[a.to] {
				sources, premises := s.bounds[a.by].grounds()
				hop := s.finding(Follows, bound{a.to, low}, sources, append(premises, s.bounds[from])...)
				hop.From, hop.Along = s.bounds[from], s.bounds[a.by].Finds.Gap
				s.take(hop)
			}
		}
	}
}

func (s *state) isSettled(p *pair) bool {
	return s.lows[p.either[0].side] >= p.either[0].low || s.lows[p.either[1].side] >= p.either[1].low
}

// orderPairs settles those of which one order does not fit what is known, and reports whether there were any.
func (s *state) orderPairs() (some bool) {
	s.meter.Spent += int64(len(s.pairs))
	for i := 0; i < len(s.pairs) && s.absurdity == nil; i++ {
		p := &s.pairs[i]
		if s.isSettled(p) {
			continue
		}
		for order := range 2 {
			b := p.either[order]
			if first, then := s.endsOf(b.side); s.lows[b.side^1]+b.low > 0 {
				s.conclude(Ordered, p.either[1-order], p.sources, s.atLeast(b.side^1, 1-b.low))
			} else if s.lows[first]+b.low+s.lows[then] > 0 {
				early := s.atLeast(first, 1-b.low-s.lows[then])
				s.conclude(Ordered, p.either[1-order], p.sources, early, s.atLeast(then, 1-b.low-early.low))
			} else {
				continue
			}
			some = true
			break
		}
	}
	return some
}
