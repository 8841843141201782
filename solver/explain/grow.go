package explain

import (
	"cmp"
	"slices"

	"github.com/thus-lang/thus/solver/sat"
)

// grow extends the model by mending one broken unit after another, and returns
// what brokenUnits would. Mending one may break others, so it ends at the best
// point passed, and gives up when it is far from bettering that.
func (p *probe) grow() []int32 {
	waiting, hopeless := p.brokenUnits()
	if len(waiting) < 2 {
		return waiting
	}
	best, bestTrail := slices.Clone(waiting), len(p.trail)
	failed, waiting := slices.Clone(waiting[:hopeless]), waiting[hopeless:]
	enforced, before := len(p.inForce), len(best)
	tries := p.backoff.tries()
	for stalled := 0; stalled < tries && len(waiting) > 0 && len(failed) < len(best) && len(waiting) <= maxSpread*len(best); stalled++ {
		// Rules tend to be cheap, and mending them first gives the clues a shape to fit.
		unit := slices.MinFunc(waiting, func(a, b int32) int { return cmp.Compare(p.Units[a].Cost, p.Units[b].Cost) })
		at, from := slices.Index(waiting, unit), len(p.trail)
		p.meter.Spent += int64(len(waiting))
		if waiting = slices.Delete(waiting, at, at+1); p.mend(unit) {
			waiting = p.brokenSince(from, waiting)
		} else {
			failed = append(failed, unit)
		}
		if len(failed)+len(waiting) < len(best) {
			best, bestTrail, stalled = append(append(best[:0], failed...), waiting...), len(p.trail), -1
		}
	}
	p.backoff.note(before, len(best))
	p.undo(bestTrail)
	p.enforce(p.inForce[:enforced])
	return best
}

// backoff decides whether to grow. On some problems mending nearly always breaks
// more than it mends, and there it is tried only now and then.
type backoff struct {
	failures int // rises with each growth that gains little, and halves with each that gains much
	skipped  int // models since the last growth
}

// tries is how many units in a row may be mended without any gain.
func (z *backoff) tries() int {
	if z.skipped++; z.skipped < z.failures/maxSkipped {
		return 0
	}
	z.skipped = 0
	return maxStalledMends
}

// note records how many units were broken before and after.
func (z *backoff) note(before, after int) {
	switch {
	case z.skipped > 0:
	case 4*after <= 3*before:
		z.failures /= 2
	default:
		z.failures = min(z.failures+1, maxSkipped*maxSkipped)
	}
}

// mend tries to satisfy one more unit without undoing anything. Only flips may have broken it.
func (p *probe) mend(unit int32) bool {
	p.restart()
	root := len(p.trail)
	p.active[unit] = true
	if p.revisit(unit) && p.search(mendConflicts) == sat.Sat {
		p.inForce = append(p.inForce, unit)
		return true
	}
	p.undo(root)
	p.decisions = p.decisions[:0]
	p.active[unit] = false
	return false
}

// revisit shows a newly active unit what it has missed. It reports false on a conflict.
func (p *probe) revisit(unit int32) bool {
	p.meter.Spent += int64(len(p.trail))
	for _, lit := range p.trail {
		if p.reference[lit] {
			continue
		}
		for _, r := range p.runsOf(lit.Not()) {
			if r.owner == unit && p.visitRun(r) != none {
				return false
			}
		}
	}
	return true
}
