package timeline

import (
	"slices"

	"github.com/thus-lang/thus/compiler/term"
)

// Kind is a way to infer something.
type Kind uint8

// The kinds. The first two need no step.
const (
	Declared Kind = iota // an end of an unknown's range
	Supposed
	Follows    // a bound, from a gap and perhaps another bound
	Ordered    // one order of a pair, since the windows or a case leave no room for the other
	Squeezed   // a bound, since other tasks take too much of a stretch of time
	Refuted    // the opposite of what a case supposes
	Circular   // gaps lead from a time back to itself, and add up to more than nothing
	Crossed    // no time is left in a window
	Overloaded // tasks need more of a stretch of time than there is
)

// Inference finds a gap, or a contradiction, from its sources and premises alone.
type Inference struct {
	Kind     Kind
	Finds    Gap // of a circle, only how long it is
	Sources  []Source
	Premises []*Inference
	// Load is what an Overloaded or Squeezed inference adds up.
	Load *Load
	// Supposition and Absurdity are where the case of a Refuted inference starts and ends.
	Supposition, Absurdity *Inference

	depth   int        // of suppositions, or -1 once it has been told
	side    int        // that it bounds
	low     int64      // of that side
	earlier *Inference // the bound that it improves on
}

// Contradicts reports whether the inference finds a contradiction.
func (i *Inference) Contradicts() bool { return i.Kind >= Circular }

// Load is what some tasks need of a resource in a stretch of time.
type Load struct {
	From, To, Capacity int64
	Claims             []Claim
	// Squeezed is the task that has to keep out of most of the stretch. Its Inside is the most that it can have.
	Squeezed *Claim
}

// Claim is a task whose window puts at least so much of it inside a stretch of time.
type Claim struct {
	Start                  term.Number // Zero if it is fixed
	Window                 []*Inference
	Duration, Need, Inside int64
}

// state is what is known under some suppositions.
type state struct {
	*Prover
	depth  int
	bounds []*Inference // by side; nil for those of Zero
	lows   []int64      // by side
	orders []*Inference // by pair; nil while open
	queue  []int        // sides that have risen
	dirty  []bool       // by resource
	// absurdity is the contradiction, once there is one.
	absurdity *Inference
}

func (p *Prover) start() *state {
	s := &state{Prover: p, orders: make([]*Inference, len(p.pairs)), dirty: slices.Repeat([]bool{true}, len(p.resources))}
	for side := range 2 * len(p.points) {
		low, high := p.terms.Bounds(p.points[side/2])
		if side%2 == 1 {
			low = -high
		}
		s.queue, s.lows, s.bounds = append(s.queue, side), append(s.lows, low), append(s.bounds, &Inference{Finds: p.boundOf(side, low), side: side, low: low})
	}
	s.lows[0], s.lows[1], s.bounds[0], s.bounds[1] = 0, 0, nil, nil
	return s
}

func (s *Schedule) boundOf(side int, low int64) Gap {
	if side%2 == 0 {
		return Gap{Zero, s.points[side/2], low}
	}
	return Gap{s.points[side/2], Zero, low}
}

func (s *state) infer(kind Kind, finds Gap, sources []Source, premises ...*Inference) *Inference {
	s.meter.Spent += inferenceWork
	premises = slices.DeleteFunc(premises, func(i *Inference) bool { return i == nil })
	return &Inference{Kind: kind, Finds: finds, Sources: sources, Premises: premises, depth: s.depth}
}

// atLeast is the first bound on a side that was as high as this, which tends to have the simplest proof.
func (s *state) atLeast(side int, low int64) *Inference {
	bound := s.bounds[side]
	for bound != nil && bound.earlier != nil && bound.earlier.low >= low {
		bound = bound.earlier
	}
	return bound
}

// raise takes an inference that finds a higher bound.
func (s *state) raise(side int, bound *Inference) {
	bound.side, bound.low, bound.earlier = side, bound.Finds.Least, s.bounds[side]
	s.bounds[side], s.lows[side], s.queue = bound, bound.low, append(s.queue, side)
	for _, r := range s.usedBy[side/2] {
		s.dirty[r] = true
	}
	if s.absurdity == nil {
		s.absurdity = s.circle(bound)
	}
	if bound.low+s.lows[side^1] > 0 && s.absurdity == nil {
		s.absurdity = s.infer(Crossed, Gap{}, nil, s.atLeast(side^1, 1-bound.low), bound)
	}
}

// circle is the contradiction if a bound follows from an earlier one of its own side, since it would then creep on for ever.
func (s *state) circle(bound *Inference) *Inference {
	start := bound.from()
	for ; start != nil && start.side != bound.side; start = start.from() {
		s.meter.Spent++
	}
	if start == nil {
		return nil
	}
	circle := s.infer(Circular, Gap{Least: bound.low - start.low}, nil)
	for hop := bound; hop != start; hop = hop.from() {
		circle.Sources, circle.Premises = append(circle.Sources, hop.Sources...), append(circle.Premises, hop.Premises[:len(hop.Premises)-1]...)
	}
	if bound.side%2 == 0 {
		slices.Reverse(circle.Sources)
	}
	return circle
}

// from is the bound that one follows from, if it does.
func (i *Inference) from() *Inference {
	if i.Kind != Follows || len(i.Premises)+len(i.Sources) < 2 {
		return nil
	}
	return i.Premises[len(i.Premises)-1]
}

func (s *state) order(pair, order int, by *Inference) {
	sides := s.pairs[pair].sides[order]
	s.orders[pair], s.queue = by, append(s.queue, sides[0], sides[1])
}

func (s *state) goesOn() bool { return s.absurdity == nil && !s.stopped() }

// propagate draws all the conclusions there are, the plainest first.
func (s *state) propagate() {
	for s.followArcs(); s.goesOn() && (s.orderPairs() || s.weighResources(true)); {
		s.followArcs()
	}
}

func (s *state) followArcs() {
	for ; len(s.queue) > 0 && s.goesOn(); s.queue = s.queue[1:] {
		from := s.queue[0]
		s.meter.Spent += int64(len(s.arcs[from]))
		for _, a := range s.arcs[from] {
			switch low := s.lows[from] + a.least; {
			case low <= s.lows[a.to]:
			case a.pair < 0:
				s.raise(a.to, s.infer(Follows, s.boundOf(a.to, low), []Source{a.source}, s.bounds[from]))
			case s.orders[a.pair] != nil && s.orders[a.pair].Finds == s.pairs[a.pair].orders[a.order]:
				s.raise(a.to, s.infer(Follows, s.boundOf(a.to, low), nil, s.orders[a.pair], s.bounds[from]))
			}
		}
	}
}

// orderPairs settles those of which one order does not fit the windows, and reports whether there were any.
func (s *state) orderPairs() (some bool) {
	s.meter.Spent += int64(len(s.pairs))
	for i := range s.pairs {
		for order, p := 0, &s.pairs[i]; order < 2 && s.orders[i] == nil; order++ {
			if first, then, least := p.sides[order][0], p.sides[order][1], p.orders[order].Least; s.lows[first]+least+s.lows[then] > 0 {
				early := s.atLeast(first, 1-least-s.lows[then])
				late := s.atLeast(then, 1-least-lowOf(early))
				s.order(i, 1-order, s.infer(Ordered, p.orders[1-order], []Source{p.source}, early, late))
				some = true
			}
		}
	}
	return some
}

func lowOf(bound *Inference) int64 {
	if bound == nil {
		return 0
	}
	return bound.low
}
