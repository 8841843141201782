package timeline

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/thus-lang/thus/solver/work"
)

// Prover looks for a proof that a schedule cannot be met, in one go or in several.
type Prover struct {
	*Schedule
	root     *state
	ruledOut []*Inference // at the root
	meter    work.Meter
	progress func(cases int)
	cases    int
	scores   map[[2]int]float64 // by pair and side
	// fits is true once times have been found that meet all that was read.
	fits bool
}

func (p *Prover) stopped() bool {
	if p.meter.Due() {
		p.meter.Poll()
	}
	return p.meter.Err != nil || p.meter.Spent > p.meter.Limit || p.fits
}

// Proof is the way to a contradiction, or the start of one.
type Proof struct {
	// Ends has the contradiction or, if the effort ran out first, the cases that were ruled out by then.
	Ends     []*Inference
	Finished bool
}

// Prover has not started yet. It reports how many cases it has ruled out.
func (s *Schedule) Prover(ctx context.Context, progress func(cases int)) *Prover {
	p := &Prover{Schedule: s, meter: work.Meter{Context: ctx, Interval: 1 << 14}, progress: progress, scores: map[[2]int]float64{}}
	p.root = p.start()
	return p
}

// Refute goes on until it has spent so much effort in all. There is no proof if the part of the model that was read can be met.
func (p *Prover) Refute(effort int64) (*Proof, error) {
	p.meter.Limit, p.meter.Err = effort, nil
	// A resource that is simply too busy is the best reason there is.
	p.root.followArcs()
	p.root.weighResources(false)
	p.ruledOut = append(p.ruledOut, p.root.refute()...)
	switch err := p.meter.Context.Err(); {
	case err != nil || p.fits:
		return nil, err
	case p.root.absurdity == nil:
		return &Proof{Ends: p.ruledOut}, nil
	}
	return &Proof{Ends: []*Inference{p.root.absurdity}, Finished: true}, nil
}

// Opening is a first step for a proof that is not finished: the narrowest windows that are known so far.
// It is nil if there is nothing to say. Later proofs take what it finds as given.
func (p *Prover) Opening() *Part {
	var sides []int
	for side := 2; side < len(p.root.lows); side += 2 {
		sides = append(sides, side)
	}
	width := func(side int) int64 { return -p.root.lows[side] - p.root.lows[side+1] }
	slices.SortStableFunc(sides, func(a, b int) int { return cmp.Compare(width(a), width(b)) })
	var ends []*Inference
	for _, side := range slices.Backward(sides[:min(len(sides), mostOpening)]) {
		ends = append(ends, p.root.bounds[side], p.root.bounds[side+1])
	}
	o, parts := partsOf(0, ends...)
	if len(parts) == 0 {
		return nil
	}
	for _, part := range parts {
		for _, finding := range part.Findings {
			finding.depth = -1
		}
	}
	return o.gather(nil, parts)[0]
}

// refute rules out one case after another, until the rest is absurd. It gives those cases.
func (s *state) refute() (ruledOut []*Inference) {
	for s.propagate(); s.goesOn(); s.propagate() {
		choice, exists := s.choose()
		if !exists {
			s.fits = !s.stopped()
			break
		}
		inner, supposition := s.supposing(choice)
		if inner.refute(); inner.absurdity == nil {
			break
		}
		refuted := s.infer(Refuted, supposition.Finds.Not(), nil)
		refuted.Supposition, refuted.Absurdity = supposition, inner.absurdity
		_, refuted.Premises = ancestors(inner.depth, inner.absurdity)
		if choice = choice.opposite(); choice.pair >= 0 {
			refuted.Finds, refuted.Sources = s.gapOf(choice), []Source{s.pairs[choice.pair].source}
		}
		s.take(choice, refuted)
		ruledOut, s.cases = append(ruledOut, refuted), s.cases+1
		s.progress(s.cases)
	}
	return ruledOut
}

// choice is an order of a pair, or else a bound on a side.
type choice struct {
	pair, order int
	side        int
	low         int64
}

func (c choice) opposite() choice { return choice{c.pair, 1 - c.order, c.side ^ 1, 1 - c.low} }

func (s *state) gapOf(c choice) Gap {
	if c.pair >= 0 {
		return s.pairs[c.pair].orders[c.order]
	}
	return s.boundOf(c.side, c.low)
}

func (s *state) take(c choice, by *Inference) {
	if c.pair >= 0 {
		s.order(c.pair, c.order, by)
	} else {
		s.raise(c.side, by)
	}
}

func (s *state) supposing(c choice) (inner *state, supposition *Inference) {
	s.meter.Spent += int64(len(s.bounds)+len(s.orders)) / 4
	inner = &state{
		Prover: s.Prover, depth: s.depth + 1,
		bounds: slices.Clone(s.bounds), lows: slices.Clone(s.lows), orders: slices.Clone(s.orders), dirty: slices.Clone(s.dirty),
	}
	supposition = inner.infer(Supposed, s.gapOf(c), nil)
	inner.take(c, supposition)
	return inner, supposition
}

// choose tries both sides of some choices. It takes the one that leaves least open for the
// steps that it needs, and gives the side of it that is nearer to a contradiction.
func (s *state) choose() (best choice, exists bool) {
	open, bestScore, enough := s.openness(), -1.0, s.meter.Spent+probingWork
	for _, c := range s.choices() {
		// The first time round, it pays to learn which choices matter.
		if s.meter.Spent > enough && (s.depth > 0 || s.cases > 0 || s.meter.Spent > s.meter.Limit/4) {
			break
		}
		var gains [2]float64
		steps := 0
		for i, side := range []choice{c, c.opposite()} {
			inner, _ := s.supposing(side)
			if inner.propagate(); inner.absurdity != nil {
				inside, _ := ancestors(inner.depth, inner.absurdity)
				gains[i], steps = open, steps+len(inside)
			} else {
				gains[i] = open - inner.openness()
			}
		}
		if s.stopped() {
			return best, false
		}
		score := (gains[0] + 1) * (gains[1] + 1) / math.Sqrt(math.Sqrt(float64(steps+mostParts)))
		if s.scores[[2]int{c.pair, c.side}] = score; gains[1] > gains[0] {
			c = c.opposite()
		}
		if score > bestScore {
			best, bestScore, exists = c, score, true
		}
	}
	return best, exists
}

// promise is the score of a choice when it was last tried. One that has not been tried comes first.
func (p *Prover) promise(c choice) float64 {
	if score, tried := p.scores[[2]int{c.pair, c.side}]; tried {
		return score
	}
	return math.Inf(1)
}

// openness adds up the widths of the windows. The root keeps a few wide ones from drowning the rest.
func (s *state) openness() (total float64) {
	for side := 2; side < len(s.lows); side += 2 {
		total += math.Sqrt(float64(-s.lows[side] - s.lows[side+1]))
	}
	return total
}

// choices lists the open pairs that promise most or have least slack, and the halves of the windows of tasks that share a resource.
func (s *state) choices() []choice {
	type slack struct {
		choice
		time int64
	}
	var open []slack
	for i, p := range s.pairs {
		spare := func(order int) int64 {
			return -s.lows[p.sides[order][0]] - s.lows[p.sides[order][1]] - p.orders[order].Least
		}
		if s.orders[i] == nil {
			open = append(open, slack{choice{pair: i}, max(spare(0), spare(1))})
		}
	}
	for side := 2; side < len(s.lows); side += 2 {
		shares := slices.ContainsFunc(s.usedBy[side/2], func(r int) bool { return s.resources[r].capacity > 1 })
		if width := -s.lows[side] - s.lows[side+1]; shares && width > 0 {
			open = append(open, slack{choice{pair: -1, side: side, low: s.lows[side] + (width+1)/2}, width})
		}
	}
	slices.SortStableFunc(open, func(a, b slack) int {
		return cmp.Or(cmp.Compare(s.promise(b.choice), s.promise(a.choice)), cmp.Compare(a.time, b.time))
	})
	choices := make([]choice, min(len(open), mostProbed))
	for i := range choices {
		choices[i] = open[i].choice
	}
	return choices
}

// ancestors lists the inferences at a depth that some ends rest on, each after its premises, and what those take from outside.
func ancestors(depth int, ends ...*Inference) (inside, outside []*Inference) {
	seen := map[*Inference]bool{}
	var visit func(*Inference)
	visit = func(i *Inference) {
		switch first := !seen[i]; {
		case !first || i.Kind == Supposed && i.depth == depth:
		case i.depth < depth || i.Kind == Declared:
			seen[i], outside = true, append(outside, i)
		default:
			seen[i] = true
			for _, premise := range i.Premises {
				visit(premise)
			}
			inside = append(inside, i)
		}
	}
	for _, end := range ends {
		visit(end)
	}
	return inside, outside
}
