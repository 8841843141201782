package timeline

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/thus-lang/thus/solver/work"
)

// Prover looks for a proof that a schedule cannot be met, in one go or in several.
type Prover struct {
	*Schedule
	given    []*Inference
	declared []int64 // by side: what is known with no premise
	root     *state
	// plain has the bounds that the root had before any order or load narrowed them.
	plain    []*Inference
	meter    work.Meter
	progress func(cases int)
	cases    int
	scores   map[[2]int]float64 // by the sides of a pair
	// fits is true once times have been found that meet all that was read.
	fits bool

	optionRoom []*estimate
	scales     scales
}

func (p *Prover) stopped() bool {
	if p.meter.Due() {
		p.meter.Poll()
	}
	return p.meter.Err != nil || p.meter.Spent > p.meter.Limit || p.fits
}

// Prover has not started yet. It reports how many cases it has ruled out.
func (s *Schedule) Prover(ctx context.Context, progress func(cases int)) *Prover {
	return s.proverFrom(ctx, progress, nil)
}

func (s *Schedule) proverFrom(ctx context.Context, progress func(cases int), given []*Inference) *Prover {
	p := &Prover{Schedule: s, given: given, meter: work.Meter{Context: ctx, Interval: 1 << 14}, progress: progress, scores: map[[2]int]float64{}}
	p.root = p.start(given)
	return p
}

// Within is a Prover for a case that Divide has left to be worked out.
func (p *Prover) Within(ctx context.Context, open *Inference) *Prover {
	given := slices.Concat(p.given, open.Premises)
	if open.Supposition != nil {
		given = append(given, open.Supposition)
	}
	return p.proverFrom(ctx, p.progress, given)
}

// allow lets the prover go on until it has spent so much effort in all. The first time, it draws the plainest conclusions.
// A resource that is simply too busy is the best reason there is, so it looks for one before it weighs a rule's options.
func (p *Prover) allow(effort int64) {
	p.meter.Limit, p.meter.Err = max(effort, p.meter.Limit), nil
	if s := p.root; p.plain == nil {
		hasOptions := func(rule int) bool { return len(p.rules[rule].options) > 1 }
		later := slices.DeleteFunc(slices.Clone(s.stirred), func(rule int) bool { return !hasOptions(rule) })
		s.stirred = slices.DeleteFunc(s.stirred, hasOptions)
		s.follow()
		s.weighResources(false)
		s.stirred = append(s.stirred, later...)
		s.follow()
		p.plain = slices.Clone(s.bounds)
	}
}

// Refute gives the outline of a proof, if so much effort in all finds one. There is none to find if the part of the model that was read fits.
func (p *Prover) Refute(effort int64) (proof []*Part, fits bool, err error) {
	p.allow(effort)
	p.root.refute()
	if err := p.meter.Context.Err(); err != nil || p.root.absurdity == nil {
		return nil, p.fits, err
	}
	return outline(0, p.root.absurdity), false, nil
}

// refute rules out one case after another, until the rest is absurd.
func (s *state) refute() {
	for s.propagate(); s.goesOn(); s.propagate() {
		split, exists := s.choose(false)
		if s.stopped() || !exists {
			s.fits = s.fits || !s.stopped()
			return
		}
		inner, supposition := s.supposing(split.either[0])
		if inner.refute(); inner.absurdity == nil {
			return
		}
		inside, outside := ancestors(inner.depth, inner.absurdity)
		if !slices.ContainsFunc(inside, func(i *Inference) bool { return slices.Contains(i.Premises, supposition) }) {
			for _, i := range inside { // it is absurd whichever way this goes
				i.depth = s.depth
			}
			s.absurdity = inner.absurdity
			return
		}
		refuted := s.finding(Refuted, split.either[1], split.sources, outside...)
		refuted.Supposition, refuted.Absurdity = supposition, inner.absurdity
		s.take(refuted)
		s.cases++
		s.progress(s.cases)
	}
}

// Divide cuts a proof that is too long into a few cases, without working any out. So they are only
// known to be absurd if the whole is. Each supposes one thing, and that the cases before it fail.
func (p *Prover) Divide(effort int64) (cases []*Part, err error) {
	s := p.start(p.given)
	var found []*Inference
	for len(found) < mostDeferred {
		p.meter.Limit, p.meter.Err = p.meter.Spent+effort/mostDeferred, nil
		if s.propagate(); s.absurdity != nil {
			break
		}
		split, exists := s.choose(true)
		if !exists {
			break
		}
		deferred := s.finding(Deferred, split.either[1], split.sources, slices.Clone(found)...)
		deferred.Supposition = s.finding(Supposed, split.either[0], nil)
		deferred.depth, deferred.Supposition.depth = told, told
		s.take(deferred)
		found, cases = append(found, deferred), append(cases, &Part{Inferences: []*Inference{deferred}, Premises: deferred.Premises, Findings: []*Inference{deferred}})
	}
	if err := p.meter.Context.Err(); err != nil || found == nil {
		return nil, err
	}
	return append(cases, &Part{Inferences: []*Inference{s.infer(Remaining, Fact{}, nil, found...)}, Premises: found}), nil
}

func (s *state) supposing(b bound) (inner *state, supposition *Inference) {
	s.meter.Spent += int64(len(s.bounds)+len(s.isStirred)/8) / 8
	inner = &state{
		Prover: s.Prover, depth: s.depth + 1,
		bounds: slices.Clone(s.bounds), lows: slices.Clone(s.lows), dirty: slices.Clone(s.dirty), stirred: slices.Clone(s.stirred), isStirred: slices.Clone(s.isStirred),
	}
	supposition = inner.finding(Supposed, b, nil)
	inner.take(supposition)
	return inner, supposition
}

// choose tries both sides of some ways to split. It takes the one that leaves least open for the steps that it needs, and
// puts first the side that is nearer to a contradiction. If the split is to be even, a side that is absurd at once counts for nothing.
func (s *state) choose(even bool) (best pair, exists bool) {
	splits := s.splits()
	if len(splits) == 0 {
		return best, false
	}
	best = splits[0]
	open, bestScore, enough := s.openness(), -1.0, s.meter.Spent+probingWork
	for _, split := range splits {
		// The first time round, it pays to learn which splits matter.
		if s.meter.Spent > enough && !even && (s.depth > 0 || s.cases > 0 || s.meter.Spent > s.meter.Limit/4) {
			break
		}
		var gains [2]float64
		steps := 0
		for i, b := range split.either {
			inner, _ := s.supposing(b)
			if inner.propagate(); inner.absurdity == nil {
				gains[i] = open - inner.openness()
			} else if inside, _ := ancestors(inner.depth, inner.absurdity); !even {
				gains[i], steps = open, steps+len(inside)
			}
		}
		if s.stopped() {
			break
		}
		score := (gains[0] + 1) * (gains[1] + 1) / math.Sqrt(math.Sqrt(float64(steps+mostParts)))
		if s.scores[split.key()] = score; gains[1] > gains[0] {
			split.either = [2]bound{split.either[1], split.either[0]}
		}
		if score > bestScore {
			best, bestScore = split, score
		}
	}
	return best, true
}

// key is the same for the ways to split one quantity.
func (p pair) key() [2]int { return [2]int{p.either[0].side, p.either[1].side} }

// promise is the score of a split when it was last tried. One that has not been tried comes first.
func (p *Prover) promise(split pair) float64 {
	if score, tried := p.scores[split.key()]; tried {
		return score
	}
	return math.Inf(1)
}

// openness adds up the widths of the windows and the values that the choices have to spare. The root keeps a few wide ones from drowning the rest.
func (s *state) openness() (total float64) {
	for _, side := range s.times {
		total += math.Sqrt(float64(-s.lows[side] - s.lows[side+1]))
	}
	for _, side := range s.choices {
		total += choiceWeight * math.Sqrt(float64(bits.OnesCount64(s.quantities[side/2].values&^uint64(s.lows[side]))-1))
	}
	return total
}

// splits lists the ways to split that promise most, or else have least slack.
func (s *state) splits() []pair {
	type candidate struct {
		pair
		promise float64
		slack   int64
	}
	var open []candidate
	for i := range s.pairs {
		if p := &s.pairs[i]; !s.isSettled(p) {
			spare := func(b bound) int64 { return s.spanOf(b.side).high - b.low }
			open = append(open, candidate{*p, s.promise(*p), max(spare(p.either[0]), spare(p.either[1]))})
		}
	}
	wanted, lastResort := s.unsettled()
	if len(open)+len(wanted) == 0 {
		wanted = lastResort
	}
	slices.Sort(wanted)
	for _, q := range slices.Compact(wanted) {
		halves, slack := s.halves(q)
		for _, p := range halves {
			open = append(open, candidate{p, s.promise(p), slack})
		}
	}
	slices.SortStableFunc(open, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.promise, a.promise), cmp.Compare(a.slack, b.slack))
	})
	splits := make([]pair, min(len(open), mostProbed))
	for i := range splits {
		splits[i] = open[i].pair
	}
	return splits
}

// unsettled lists the quantities that are worth splitting: what a resource depends on, but for the starts on a machine, which pairs put in
// order, and a rule's choices or else its orders. The other times of a rule are the last resort.
func (s *state) unsettled() (wanted, lastResort []int) {
	add := func(to *[]int, quantities []int, suits func(*quantity) bool) (some bool) {
		for _, q := range quantities {
			if suits(&s.quantities[q]) && s.canSplit(q) {
				*to, some = append(*to, q), true
			}
		}
		return some
	}
	isTime := func(q *quantity) bool { return !q.isChoice() && !q.isDifference() }
	isSingle := func(q *quantity) bool { return !q.isDifference() }
	for _, r := range s.resources {
		add(&lastResort, r.capacity.reads, isSingle)
		for i := range r.tasks {
			if t := &r.tasks[i]; r.pooled == nil && r.capacity.of(s.lows).high > 1 {
				add(&wanted, append(t.reads(), t.side/2), isSingle)
			}
		}
	}
	for i := range s.rules {
		r := &s.rules[i]
		if _, holds := s.openOptions(r); !holds && !add(&wanted, r.reads, (*quantity).isChoice) && !add(&wanted, r.reads, (*quantity).isDifference) {
			add(&lastResort, r.reads, isTime)
		}
	}
	return wanted, lastResort
}

func (s *state) canSplit(q int) bool {
	switch about := &s.quantities[q]; {
	case about.isChoice():
		return bits.OnesCount64(about.values&^uint64(s.lows[2*q])) > 1
	case about.isDifference():
		known := s.spanOf(2 * q)
		return known.low < 0 && known.high >= 0
	}
	return !s.spanOf(2 * q).isFixed()
}

// halves splits a choice by each of its values, a difference by which time comes first, and a window in the middle.
func (s *state) halves(q int) (splits []pair, slack int64) {
	about, side := &s.quantities[q], 2*q
	if about.isChoice() {
		left := about.values &^ uint64(s.lows[side])
		if bits.OnesCount64(left) == 2 {
			left &= -left
		}
		for ; left != 0; left &= left - 1 {
			v := left & -left
			splits = append(splits, pair{either: [2]bound{{side, int64(about.values &^ v)}, {side, int64(v)}}})
		}
		return splits, 0
	}
	known, at := s.spanOf(side), int64(0)
	if !about.isDifference() {
		at = known.low + (known.high-known.low+1)/2
	}
	return []pair{{either: [2]bound{{side, at}, {side + 1, 1 - at}}}}, known.high - known.low
}
