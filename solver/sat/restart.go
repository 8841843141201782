package sat

import "math/bits"

// restartPolicy alternates between two styles of search within a long call.
// The focused style restarts whenever the recent learnt clauses are worse than
// usual, which suits refutation. The steady style restarts seldom and steers
// back towards the longest assignment that met no conflict, which suits finding
// models. Short calls see only the first.
type restartPolicy struct {
	recentGlue, usualGlue float64 // moving averages over the focused conflicts
	observed              int64
	since                 int64 // conflicts since the last restart

	steady         bool
	switches       int64 // changes of style in this call
	styleLeft      int64 // conflicts until the next one
	steadyRestarts uint
}

func (p *restartPolicy) beginCall() {
	p.steady, p.switches, p.styleLeft, p.since = false, 0, styleLength, 0
}

func (p *restartPolicy) observe(glue int32) {
	p.since++
	p.styleLeft--
	if !p.steady {
		p.observed++
		p.recentGlue += (float64(glue) - p.recentGlue) / float64(min(p.observed, recentWindow))
		p.usualGlue += (float64(glue) - p.usualGlue) / float64(min(p.observed, averageWindow))
	}
}

func (p *restartPolicy) due() bool {
	if p.steady {
		return p.styleLeft <= 0 || p.since >= steadyUnit*luby(p.steadyRestarts+1)
	}
	return p.styleLeft <= 0 || p.since >= focusedLeast && p.recentGlue > glueMargin*p.usualGlue
}

// luby is the i-th term, from 1, of 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
func luby(i uint) int64 {
	for i&(i+1) != 0 {
		i -= 1<<(bits.Len(i)-1) - 1
	}
	return int64(i+1) / 2
}

func (s *Solver) restart() {
	p := &s.restarts
	p.since = 0
	if p.steady {
		p.steadyRestarts++
	}
	if s.ladders.crowded() {
		s.backtrack(len(s.assumed))
		s.recycle()
	}
	if p.styleLeft > 0 {
		s.backtrack(s.reusableLevels())
		return
	}
	p.steady = !p.steady
	p.switches++
	p.styleLeft = styleLength * (p.switches/2 + 1)
	s.target = target{}
	s.backtrack(len(s.assumed))
}

// reusableLevels counts the first levels, whose decisions a restart would only
// make again.
func (s *Solver) reusableLevels() int {
	q := &s.order
	for len(q.heap) > 0 && s.values[q.heap[0].v.Lit()] != unset {
		q.pop()
	}
	keep, next := len(s.assumed), 0.0
	if len(q.heap) > 0 {
		next = q.heap[0].activity
	}
	for keep < len(s.levels) && q.activity[s.trail[s.levels[keep].trail].Var()] > next {
		keep++
	}
	return keep
}
