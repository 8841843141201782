package game

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
)

// Scale is the values of an axis in rising order, if they are numbers.
type Scale struct {
	Len int
	// At gives the setting for the i-th value, and the value.
	At func(i int) (setting int, x float64)
}

// Audit looks for jumps. A point is one setting for each of some axes.
type Audit struct {
	Scales []Scale // of each axis
	// Each axis that has a scale is swept from end to end, from each of Points.
	Points [][]int
	// Steps are moves between Points.
	Steps [][2]int
	// Whole is true if Points are all that matter, and not a sample.
	Whole bool
	// Budget is about the most points that are judged.
	Budget int
	// Terms judges a point. It gives nil for one that cannot arise.
	Terms    func(point []int) ([]float64, error)
	Progress func(points int)

	judged    int
	low, high []float64 // of each term
	jumps     []Jump
	findings  Findings
}

// Jump is a step in which a term changes much.
type Jump struct {
	Term          int
	From, To      []int
	Before, After float64
	// Nearby is the larger change in the steps on either side. For a move it is -1.
	Nearby float64
	// Others counts the term's other jumps, none of which is larger.
	Others int
}

func (j Jump) size() float64 { return math.Abs(j.After - j.Before) }

// Findings is the largest jump of each term that has one, largest first.
type Findings struct {
	Jumps []Jump
	Steps int // that were looked at
	Whole bool
}

// Run carries out the audit.
func (s *Audit) Run(ctx context.Context) (Findings, error) {
	s.findings.Whole = s.Whole
	if err := s.moves(ctx); err != nil {
		return Findings{}, err
	}
	swept := map[string]bool{}
	for _, point := range spreadOut(s.Points) {
		for axis, scale := range s.Scales {
			if scale.Len < leastScale {
				continue
			}
			if s.judged >= s.Budget {
				s.findings.Whole = false
				return s.conclude(), nil
			}
			if key := fmt.Sprint(axis, moved(point, axis, 0)); !swept[key] {
				swept[key] = true
				if err := s.sweep(ctx, point, axis); err != nil {
					return Findings{}, err
				}
			}
		}
	}
	return s.conclude(), nil
}

// spreadOut reorders points so that the first few are from all over.
func spreadOut(points [][]int) (spread [][]int) {
	stride := int(math.Sqrt(float64(len(points))))
	for offset := range stride {
		for i := offset; i < len(points); i += stride {
			spread = append(spread, points[i])
		}
	}
	return spread
}

func moved(point []int, axis, setting int) []int {
	point = slices.Clone(point)
	point[axis] = setting
	return point
}

func (s *Audit) judge(ctx context.Context, point []int) ([]float64, error) {
	if s.judged++; s.judged%64 == 0 {
		s.Progress(s.judged)
	}
	terms, err := s.Terms(point)
	if s.low == nil {
		s.low, s.high = slices.Clone(terms), slices.Clone(terms)
	}
	for i, x := range terms {
		s.low[i], s.high[i] = min(s.low[i], x), max(s.high[i], x)
	}
	return terms, cmp.Or(err, ctx.Err())
}

// sweep follows one axis from end to end, in strides if it is very long.
func (s *Audit) sweep(ctx context.Context, point []int, axis int) error {
	scale := s.Scales[axis]
	stride := (scale.Len-1)/(s.Budget/4) + 1
	s.findings.Whole = s.findings.Whole && stride == 1
	var run []sample
	for i := 0; i < scale.Len; i += stride {
		setting, x := scale.At(i)
		terms, err := s.judge(ctx, moved(point, axis, setting))
		if err != nil {
			return err
		}
		if terms != nil {
			run = append(run, sample{setting, x, terms})
		}
	}
	if len(run) < leastScale {
		return nil
	}
	s.findings.Steps += len(run) - 1
	for term := range run[0].terms {
		slopes := make([]float64, len(run)-1)
		for i := range slopes {
			slopes[i] = (run[i+1].terms[term] - run[i].terms[term]) / (run[i+1].x - run[i].x)
		}
		for i, slope := range slopes {
			from, to := run[i], run[i+1]
			if nearby := max(beside(slopes, i, -1), beside(slopes, i, 1)); math.Abs(slope) > steepness*nearby {
				s.jumps = append(s.jumps, Jump{
					Term: term, From: moved(point, axis, from.setting), To: moved(point, axis, to.setting),
					Before: from.terms[term], After: to.terms[term], Nearby: nearby * (to.x - from.x),
				})
			}
		}
	}
	return nil
}

type sample struct {
	setting int
	x       float64
	terms   []float64
}

// beside is the steepness of the two steps on one side of step i. If one goes
// most of the way back, the third takes its place, so that a spike does not excuse itself.
func beside(slopes []float64, i, side int) (steepest float64) {
	skipped := false
	for k, looked := i+side, 0; looked < 2 && 0 <= k && k < len(slopes); k += side {
		if !skipped && -slopes[k]/slopes[i] >= mostOfTheWay {
			skipped = true
			continue
		}
		steepest, looked = max(steepest, math.Abs(slopes[k])), looked+1
	}
	return steepest
}

// moves looks at the small moves along an axis with no scale, where a sweep cannot follow.
func (s *Audit) moves(ctx context.Context) error {
	if len(s.Points) < leastPoints {
		return nil
	}
	terms, byTerm := make([][]float64, len(s.Points)), map[int][]Jump{}
	for _, step := range s.Steps {
		from, to := step[0], step[1]
		if !s.small(s.Points[from], s.Points[to]) {
			continue
		}
		if s.judged >= s.Budget/2 {
			s.findings.Whole = false
			break
		}
		for _, end := range step {
			var err error
			if terms[end] == nil {
				if terms[end], err = s.judge(ctx, s.Points[end]); err != nil {
					return err
				}
			}
		}
		if terms[from] == nil || terms[to] == nil {
			continue
		}
		s.findings.Steps++
		for term, before := range terms[from] {
			byTerm[term] = append(byTerm[term], Jump{Term: term, From: s.Points[from], To: s.Points[to], Before: before, After: terms[to][term], Nearby: -1})
		}
	}
	for term := range len(byTerm) {
		s.jumps = append(s.jumps, unusual(byTerm[term])...)
	}
	return nil
}

// unusual keeps the changes that are far larger than most.
func unusual(changes []Jump) []Jump {
	slices.SortStableFunc(changes, func(a, b Jump) int { return cmp.Compare(a.size(), b.size()) })
	usual := changes[len(changes)*3/4].size()
	return slices.DeleteFunc(changes, func(change Jump) bool { return change.size() <= steepness*usual })
}

func (s *Audit) small(from, to []int) bool {
	changed, unscaled := 0, false
	for axis, scale := range s.Scales {
		if by := to[axis] - from[axis]; by != 0 {
			if scale.Len >= leastScale && by*by > 1 {
				return false
			}
			changed, unscaled = changed+1, unscaled || scale.Len < leastScale
		}
	}
	return unscaled && changed <= mostChanged
}

// stands reports whether a jump is large for its term.
func (s *Audit) stands(jump Jump) bool {
	share, low, high := leastShare, s.low[jump.Term], s.high[jump.Term]
	if jump.Nearby < 0 {
		share = moveShare
	}
	return jump.size() > share*(high-low) && jump.size() > noise*max(high, -low)
}

func (s *Audit) conclude() Findings {
	jumps := slices.DeleteFunc(s.jumps, func(jump Jump) bool { return !s.stands(jump) })
	// Of equal jumps, one along a scale names its cause best.
	slices.SortStableFunc(jumps, func(a, b Jump) int {
		return cmp.Or(cmp.Compare(b.size(), a.size()), cmp.Compare(b.Nearby, a.Nearby))
	})
	found := &s.findings
	for _, jump := range jumps {
		if i := slices.IndexFunc(found.Jumps, func(worst Jump) bool { return worst.Term == jump.Term }); i >= 0 {
			found.Jumps[i].Others++
		} else {
			found.Jumps = append(found.Jumps, jump)
		}
	}
	return *found
}
