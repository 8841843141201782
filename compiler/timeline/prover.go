package timeline

import (
	"context"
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

func (p *Prover) resume(limit int64) { p.meter.Limit, p.meter.Err, p.fits = limit, nil, false }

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
// The stops of a tour are put in order first of all, since its rules are many and say little.
func (p *Prover) allow(effort int64) {
	p.resume(max(effort, p.meter.Limit))
	if s := p.root; p.plain == nil {
		for len(p.rounds) > 0 && s.goesOn() {
			if s.followArcs(); !s.orderPairs() {
				break
			}
		}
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
		p.resume(p.meter.Spent + effort/mostDeferred)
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
