package global

// pace spares a propagator that is costly and not needed for correctness. Each run
// that finds nothing makes it skip a little more, and each that does a lot less.
type pace struct {
	idle     int // fruitless runs, less a share for each success
	skipping int
}

// due reports whether to run now. One call is skipped for each `patience` fruitless runs.
func (p *pace) due(patience int) bool {
	if p.skipping > 0 {
		p.skipping--
		return false
	}
	p.idle++
	p.skipping = min(p.idle/patience, mostSkipped)
	return true
}

// paid notes that the run found something.
func (p *pace) paid() { p.idle, p.skipping = p.idle/2, 0 }
