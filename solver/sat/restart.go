package sat

// restartPolicy restarts when the recent learnt clauses are worse than usual.
type restartPolicy struct {
	recentGlue, usualGlue float64
	observed, since       int64
}

func (p *restartPolicy) observe(glue int32) {
	p.observed++
	p.since++
	p.recentGlue += (float64(glue) - p.recentGlue) / float64(min(p.observed, 32))
	p.usualGlue += (float64(glue) - p.usualGlue) / float64(min(p.observed, 8192))
}

func (p *restartPolicy) due() bool { return p.since >= 50 && p.recentGlue > 1.15*p.usualGlue }

func (s *Solver) restart() {
	s.restarts.since = 0
	s.backtrack(len(s.assumed))
}
